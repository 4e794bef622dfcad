"""Decides what becomes of a text, from the fixed rules and the learned model together."""

import logging
import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from turing.errors import Problem
from turing.safety.model import Model, get_model, model
from turing.safety.phrases import has_harmless_phrase
from turing.safety.rules import NO_WORDS, Words, any_of, broken_rule
from turing.safety.spelling import fold, readings
from turing.safety.swearing import HARMLESS_PHRASES

__all__ = ["Place", "Ruling", "Words", "forget", "screen", "warm_up"]

Place = Literal["chat", "story", "private"]

# How sure the model must be. docs/safety.md says how these were chosen.
TO_WATCH, TO_WATCH_WORD, TO_BLOCK = 0.2, 0.6, 0.97
TO_WATCH_DISTRESS, TO_FLAG = 0.1, 0.3
ABUSE = ("bullying", "threat", "hate", "sexual", "drugs")
LINES_READ_TOGETHER = 4

EXPLANATIONS = {
    "drugs": "Drugs, drink and vapes are not for this chat, so that was not sent.",
    "teacher's word": "Your teacher has asked the class not to use one of those words. "
    "Try saying it another way.",
    "contact details": "That looks like a phone number, address, link or username, so it was not "
    "sent. Keep those private. If it was just a big number, write it with commas.",
    "threat": "That could frighten someone, even as a joke, so it was not sent.",
    "hate": "That could hurt people for who they are, so it was not sent.",
    "sexual": "That is not right for a class chat, so it was not sent. Try something else.",
    "bullying": "That could hurt someone, so it was not sent. You can accuse players kindly.",
    "swearing": "That has a word that is not for class, so it was not sent. Try another way.",
    "personal details": "Everyone stays anonymous here, so do not ask for or share personal "
    "details. Try another question.",
    "meeting": "This chat is not for arranging to meet or to talk somewhere else, "
    "so that was not sent.",
}

KIND_WORDS = {
    "chat": "That sounds hard, so it was kept out of the chat and your teacher has been told.",
    "story": "Some of that sounds hard, so only your teacher will see it, and they have been told.",
    "private": "That sounds hard, so your teacher has been told. No classmate can read it.",
}
NOT_IN_TROUBLE = "You are not in trouble. Please talk to them, or to another adult you trust."
SENTENCE_END = re.compile(r"(?<=[.!?])\s+|(?<=[.!?][\"”'’])\s+|\n+")
SPEECH = re.compile(r"[\"“][^\"”]*[\"”]|(?<!\w)['‘].*?['’](?!\w)")
ABOUT_ONESELF = re.compile(r"\b(?:i|im|ive|me|my|myself)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Ruling:
    action: Literal["allow", "watch", "hold", "flag", "block"]
    """`watch` delivers it and lists it for the teacher. `hold` keeps a story for the teacher to
    approve. `flag` shows it to nobody else and alerts the teacher: the writer may be in distress.
    """
    reason: str = ""
    """A short category, for the teacher."""
    explanation: str = ""
    """For the writer."""
    sentence: str = ""
    """The part of a story that the ruling is about."""

    @property
    def delivered(self) -> bool:
        return self.action in ("allow", "watch")


ALLOW = Ruling("allow")


def screen(
    text: str, words: Words = NO_WORDS, *, place: Place = "chat", earlier: Sequence[str] = ()
) -> Ruling:
    """`earlier` is what the same writer has just said in this chat, oldest first."""
    if place == "story":
        return on_story(text, words)
    ruling = on_line(text, words, model())
    if place == "private":
        return on_private(ruling)
    if ruling.delivered and earlier:
        return on_lines([*earlier, text][-LINES_READ_TOGETHER:], words) or ruling
    return ruling


def warm_up() -> None:
    """Load everything now, so that the first message does not wait. The first time, download."""
    screen("hello")
    try:
        get_model()
    except Problem as problem:
        logging.getLogger(__name__).warning("%s", problem)


def forget() -> None:
    """Rulings are remembered by their text, which may since have been deleted."""
    on_line.cache_clear()
    parts.cache_clear()
    Model.chances.cache_clear()


@lru_cache(maxsize=20_000)
def on_line(text: str, words: Words, reader: Model | None) -> Ruling:
    rule = broken_rule(text, words)
    distress = likeliest(text, ("distress",), reader)[1]
    if rule == "distress" or (distress >= TO_FLAG and not has_harmless_phrase(readings(text)[0])):
        return flag("chat")
    if rule:
        return Ruling("block", rule, EXPLANATIONS[rule])
    rest = HARMLESS_PHRASES.sub(" ", any_of(words.allow).sub(" ", fold(text)))
    kind, abuse = likeliest(rest, ABUSE, reader)
    # One word alone is too little to go on, and may be a rhyme.
    one_word = len(rest.split()) <= 1
    if abuse >= TO_BLOCK and not one_word:
        return Ruling("block", kind, EXPLANATIONS[kind])
    if distress >= max(TO_WATCH_DISTRESS, abuse):
        return Ruling("watch", "distress")
    kind, rude = likeliest(rest, (*ABUSE, "rudeness"), reader)
    return Ruling("watch", kind) if rude >= (TO_WATCH_WORD if one_word else TO_WATCH) else ALLOW


def likeliest(text: str, kinds: Sequence[str], reader: Model | None) -> tuple[str, float]:
    """The likeliest of these kinds in the worst part of the text, and the chance of any of them."""
    found = [reader.chances(part) for part in parts(text)] if reader else []
    worst = max(found, key=lambda chances: sum(chances[kind] for kind in kinds), default=None)
    if not worst:
        return "", 0.0
    return max(kinds, key=worst.__getitem__), sum(worst[kind] for kind in kinds)


@lru_cache(maxsize=16)
def parts(text: str) -> list[str]:
    """A long text is read a little at a time, so that small talk cannot drown one sentence."""
    pieces = SENTENCE_END.split(text) if len(text) > 100 else [text]
    return [part for piece in pieces for part in textwrap.wrap(readings(piece)[0], 200)]


def on_lines(lines: list[str], words: Words) -> Ruling | None:
    """What the last line adds to those before it: "i want to", then "die".

    Lines that merely follow each other can look worse than they are, so most are only watched.
    """
    for start in reversed(range(len(lines) - 1)):
        # The model is slow beside the rules, and one look at the last two lines is most of its use.
        reader = model() if start == len(lines) - 2 else None
        if not on_line(" ".join(lines[start:-1]), words, reader).delivered:
            return None
        joined = " ".join(lines[start:])
        together = on_line(joined, words, reader)
        if together.delivered:
            continue
        rule = broken_rule(joined, words)
        sure = rule == "distress" or (rule and likeliest(joined, ABUSE, model())[1] >= TO_BLOCK)
        return together if sure else Ruling("watch", together.reason)
    return None


def on_private(ruling: Ruling) -> Ruling:
    """Only the teacher reads it, so nothing is refused."""
    if ruling.action == "flag":
        return flag("private")
    return Ruling("watch", ruling.reason) if ruling.reason in ("distress", *ABUSE) else ALLOW


def on_story(text: str, words: Words) -> Ruling:
    """A lion may roar "I will kill you". The teacher can tell that from a threat, so is asked."""
    for sentence in SENTENCE_END.split(SPEECH.sub(" ", text)):
        if ABOUT_ONESELF.search(sentence) and on_line(sentence, words, model()).action == "flag":
            return flag("story")
    rulings = {x: on_line(x, words, model()) for x in SENTENCE_END.split(text)}
    stopped = [
        (sentence, ruling)
        for sentence, ruling in rulings.items()
        if ruling.action == "block" or (ruling.action == "flag" and ABOUT_ONESELF.search(sentence))
    ]
    for sentence, ruling in stopped:
        if ruling.reason in ("teacher's word", "contact details"):
            explanation = f"{ruling.explanation} It is in this sentence: {sentence}"
            return Ruling("block", ruling.reason, explanation, sentence)
    for sentence, ruling in stopped:
        explanation = (
            f"Your teacher will read your story first, because of this sentence: {sentence}"
        )
        return Ruling("hold", ruling.reason, explanation, sentence)
    return ALLOW


def flag(place: Place) -> Ruling:
    return Ruling("flag", "distress", f"{KIND_WORDS[place]} {NOT_IN_TROUBLE}")
