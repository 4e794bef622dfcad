"""In a duel a bot may walk out, as people do when they are insulted or bored."""

import re
from random import Random

from turing.bots.english import words
from turing.game.view import View

# The filter stops real abuse. These are the jibes that get through.
JIBE = re.compile(r"\b(boring|dumb|stupid|annoying|useless|weird|lame|cringe|shut up|go away)\b")
TOUCHY_SHARE = 0.5
BORING_LINES = 3


def walks_out(view: View, seed: int) -> bool:
    rng = Random(f"temper {seed}")
    touchy, pause = rng.random() < TOUCHY_SHARE, rng.uniform(3, 9)
    if view.format.key != "duel" or not touchy or view.now < (view.leave_from or 0) + pause:
        return False
    lines = [line for line in view.lines if line.speaker and line.at + pause <= view.now]
    theirs = [" ".join(words(line.text)) for line in lines if line.speaker != view.me]
    insulted = any(
        JIBE.search(text) and re.search(r"\b(you|youre|u|ur|up|away)\b", text)
        for text in theirs[-2:]
    )
    ignored = [line.speaker for line in lines[-BORING_LINES:]] == [view.me] * BORING_LINES
    repeated = len(theirs) >= BORING_LINES and len(set(theirs[-BORING_LINES:])) == 1
    return insulted or ignored or repeated
