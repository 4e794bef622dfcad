"""Questions for a student to tap when they cannot think what to say.

They are drawn from the bots' own small talk. Lines that only people ever sent would show the room
who is a person, and who has support.
"""

from functools import lru_cache
from random import Random

from turing.bots.phrases import data, fill
from turing.game.view import View

AT_ONCE, TRIES = 3, 60


def suggestions(view: View, seed: int) -> list[str]:
    """New ones after each of the student's lines. A game with rules of its own gets none."""
    if view.format.has_game and view.game.key != "free-chat":
        return []
    return questions(seed, sum(line.speaker == view.me for line in view.lines))


@lru_cache(maxsize=256)
def questions(seed: int, lines_sent: int) -> list[str]:
    rng, found = Random(f"{seed} {lines_sent}"), {}
    for phrase in rng.choices(data("small_talk")["say"]["lead"], k=TRIES):
        if (text := fill(phrase, {}, rng)) and text.endswith("?"):
            found[phrase] = text
    return list(found.values())[:AT_ONCE]
