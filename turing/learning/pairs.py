"""Person or bot? A few lines of a real chat, then what the person wrote next and what a bot did.

The people's words are read from the chitchat-dataset package, by id. None is stored here.
"""

import json
import re
import tomllib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cache
from importlib.resources import files
from random import Random
from typing import Self

from turing.bots.levels import choose_personas
from turing.bots.persona import Persona
from turing.bots.reply import Allowed, reply
from turing.bots.scene import Scene, Today
from turing.bots.what_if import tells_in
from turing.game.games import GAMES
from turing.game.room import Line
from turing.game.view import View
from turing.llm.request import Generate

CREDIT = (
    "Real chats between university students, under made-up names: the Chit-Chat Challenge, "
    "Brigham Young University (Myers, Etchart and Fulda, 2020). MIT licence."
)
DATA = files(__package__) / "data"
CHOSEN = tomllib.loads((DATA / "excerpts.toml").read_text("utf-8"))
LEVEL_OF = {key: int(level) for level, keys in CHOSEN["levels"].items() for key in keys}
RECORDED_LEVELS = (3, 4, 5)
"""The lower ones need no model, so they write their lines when asked."""
ASKER, WRITER = "Alex", "Sam"
SIDES = ("A", "B")
SHOWN_LINES, ID_LETTERS = 3, 8
# The bots play someone like the people in these chats, on a day when they were held.
THEN, STUDENT = datetime(2018, 5, 2, 14, 30).timestamp(), Today(age=20)


@dataclass(frozen=True)
class Excerpt:
    key: str
    lines: tuple[Line, ...]
    real: str
    """What the person wrote next."""

    def next_line(
        self, persona: Persona, generate: Generate | None, allowed: Allowed, seed: int = 0
    ) -> str:
        """What a bot writes in the person's seat. It is never shown their line."""
        view = View(GAMES["free-chat"], WRITER, (ASKER, WRITER), self.lines, THEN, THEN - 60)
        luck = Random(f"{self.key} {seed}").getrandbits(31)
        said = reply(Scene(persona, luck, STUDENT, view), allowed, generate)
        return said.text if said else ""


@dataclass(frozen=True)
class Pair:
    excerpt: Excerpt
    written: str
    """The bot's line."""
    bot: str = "A"
    """The side that it is shown on."""

    choices, chance, room_id = SIDES, 0.5, None

    @property
    def key(self) -> str:
        return item_key(self.excerpt.key)

    @property
    def level(self) -> int | None:
        """None if the bot is a learner's."""
        return LEVEL_OF.get(self.excerpt.key)

    @property
    def texts(self) -> dict[str, str]:
        return {side: self.written if side == self.bot else self.excerpt.real for side in SIDES}

    @property
    def signs(self) -> tuple[str, ...]:
        """What stands out in the bot's line. It is put a minute later, so that speed does not."""
        line = Line(SHOWN_LINES + 1, WRITER, self.written, THEN + 60)
        return tells_in([*self.excerpt.lines, line], WRITER)[line.number]

    def dealt_to(self, reader: int) -> Self:
        """Each reader has their own sides, so that a neighbour's answer is no help."""
        return replace(self, bot=Random(f"{reader} {self.excerpt.key}").choice(SIDES))

    def reworded(self, change: Callable[[str], str]) -> Self:
        lines = tuple(replace(line, text=change(line.text)) for line in self.excerpt.lines)
        excerpt = replace(self.excerpt, lines=lines, real=change(self.excerpt.real))
        return replace(self, excerpt=excerpt, written=change(self.written))


def item_key(excerpt: str) -> str:
    """What an answer is stored under. It holds the level, which outlasts a change of excerpts."""
    return f"pair {LEVEL_OF.get(excerpt, 0)} {excerpt}"


def level_in(item: str) -> int | None:
    """None for any other kind of puzzle."""
    found = re.match(r"pair (\d) ", item)
    return int(found[1]) if found else None


@cache
def excerpts() -> dict[str, Excerpt]:
    chats = json.loads((files("chitchat_dataset") / "dataset.json").read_bytes())
    turns = {name[:ID_LETTERS]: chat["messages"] for name, chat in chats.items()}

    def excerpt(key: str) -> Excerpt:
        name, index = key.split(":")
        messages = [message for turn in turns[name] for message in turn]
        *before, last = messages[int(index) - SHOWN_LINES : int(index) + 1]
        lines = (
            Line(
                number,
                WRITER if message["sender"] == last["sender"] else ASKER,
                " ".join(message["text"].split()),
                THEN - 10 * (SHOWN_LINES - number),
            )
            for number, message in enumerate(before, 1)
        )
        return Excerpt(key, tuple(lines), " ".join(last["text"].split()))

    return {key: excerpt(key) for key in (*LEVEL_OF, *CHOSEN["spare"])}


def persona_for(key: str) -> Persona:
    [persona] = choose_personas([LEVEL_OF[key]], 1, Random(key))
    return persona


@cache
def recording() -> dict[str, str]:
    """By excerpt. Made by scripts/record_pairs.py."""
    lines: dict[str, str] = json.loads((DATA / "pairs.json").read_bytes())["lines"]
    return lines


@cache
def pair(key: str) -> Pair:
    excerpt, level = excerpts()[key], LEVEL_OF[key]
    if level in RECORDED_LEVELS:
        return Pair(excerpt, recording()[key])
    return Pair(excerpt, excerpt.next_line(persona_for(key), None, lambda _: True))


def practice(level: int) -> list[str]:
    tested = {key for test in CHOSEN["tests"] for key in test}
    return [key for key in CHOSEN["levels"][str(level)] if key not in tested]


RULES: dict[str, Callable[[str], int]] = {
    "words": lambda text: len(text.split()),
    "letters": len,
    "capitals": lambda text: sum(map(str.isupper, text)),
    "a first capital": lambda text: text[0].isupper(),
    "punctuation": lambda text: sum(mark in ".,!?" for mark in text),
    "a question": lambda text: "?" in text,
    "a first no": lambda text: bool(re.match(r"(?i)no\b", text)),
}


def found_by(rule: str, pairs: Iterable[Pair]) -> float:
    """How often the line with more of this is the bot's, or with less if that does better.

    Where the two lines have as much, the reader tosses a coin.
    """
    measured = [(RULES[rule](each.written), RULES[rule](each.excerpt.real)) for each in pairs]
    halves = sum(1 + (bot > person) - (bot < person) for bot, person in measured)
    more = halves / (2 * len(measured))
    return max(more, 1 - more)
