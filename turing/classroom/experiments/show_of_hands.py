"""What the class learns at the end of the projector game."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from turing.analysis.tells import TELLS, line_tells, tells_of
from turing.bots.persona import Persona
from turing.classroom.screen.reveal import authorship
from turing.game.room import Line

SIDES = ("A", "B")
JUDGE = "Judge"
# Both sides answer once and at the same moment, so speed and share of the talk say nothing.
FAIR_TELLS = ("words", "full_stops", "questions")


@dataclass(frozen=True)
class Exchange:
    question: str
    answers: dict[str, str]
    """By side."""
    seconds: float
    """How long both sides had."""


@dataclass(frozen=True)
class Hands:
    """How many say that A is the bot, that B is, or that they cannot tell."""

    a: int
    b: int
    unsure: int = 0


@dataclass(frozen=True)
class Reveal:
    bot_side: str
    title: str
    about: str
    authorship: str
    right: int
    wrong: int
    unsure: int
    tells: dict[str, dict[str, str]]
    """For each tell's label, each side's figure."""
    signs: list[list[str]]
    """What stands out in each of the bot's answers."""

    @property
    def outcome(self) -> Literal["caught", "fooled", "split"]:
        if self.right == self.wrong:
            return "split"
        return "caught" if self.right > self.wrong else "fooled"


def reveal_of(
    exchanges: Sequence[Exchange],
    bot_side: str,
    persona: Persona,
    sources: Sequence[str],
    hands: Hands,
) -> Reveal:
    lines = transcript(exchanges)
    measured = {side: tells_of(lines, side) for side in SIDES}
    tells = {
        label: {side: shape.format(getattr(measured[side], tell)) for side in SIDES}
        for tell, (label, shape) in TELLS.items()
        if tell in FAIR_TELLS
    }
    marked = line_tells(lines, bot_side)
    signs = [marked.get(line.number, []) for line in lines if line.speaker == bot_side]
    right, wrong = (hands.a, hands.b) if bot_side == "A" else (hands.b, hands.a)
    described = persona.title, persona.about, authorship(sources)
    return Reveal(bot_side, *described, right, wrong, hands.unsure, tells, signs)


def transcript(exchanges: Sequence[Exchange]) -> list[Line]:
    """As in an imitation game, where each side has its own chat with the judge."""
    lines: list[Line] = []
    at = 0.0
    for each in exchanges:
        for side in SIDES:
            lines.append(Line(len(lines) + 1, JUDGE, each.question, at, side))
            lines.append(Line(len(lines) + 1, side, each.answers[side], at + each.seconds, side))
        at += each.seconds
    return lines
