"""How often bots and people were judged human, and what published tests found."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from turing.analysis.accuracy import Call
from turing.analysis.shares import Share, grouped, pooled
from turing.analysis.standings import FIELD_2014
from turing.game.formats import CLASS_FORMATS, Format
from turing.game.scoring import called_bot


@dataclass(frozen=True)
class Study:
    source: str
    setting: str
    judged_human: dict[str, float]


JONES_2024 = Study(
    "Jones and Bergen, 2024",
    "One to one, for five minutes",
    {"People": 0.67, "GPT-4": 0.54, "GPT-3.5": 0.50, "ELIZA": 0.22},
)
HUMAN_OR_NOT = Study(
    "Human or Not, 2023", "One to one, for two minutes", {"People": 0.73, "Bots": 0.40}
)
HUMAN_OR_NOT_RIGHT = 0.68
ROYAL_SOCIETY = Study("Royal Society, 2014", "Two chats at once, 30 judges", FIELD_2014)
JONES_2025 = Study(
    "Jones and Bergen, 2025",
    "Two chats at once",
    {"GPT-4.5 in a role": 0.73, "Llama 3.1 in a role": 0.56, "ELIZA": 0.23, "GPT-4o": 0.21},
)
STUDIES = {
    "group": (JONES_2024,),
    "duel": (HUMAN_OR_NOT,),
    "interview": (JONES_2024,),
    "imitation": (ROYAL_SOCIETY, JONES_2025),
}
"""The nearest to each format."""


@dataclass(frozen=True)
class Passing:
    """Each judge counts once for each player whom they judged. "Unsure" counts as human."""

    format: Format
    people: Share
    bots: Share
    each_bot: dict[str, Share]
    """Best first."""
    people_chance: float
    bots_chance: float
    """How often a judge who guesses at random would let them pass."""

    @property
    def studies(self) -> tuple[Study, ...]:
        return STUDIES[self.format.key]


def passing(calls: Sequence[Call]) -> list[Passing]:
    """For each format apart: it is far easier to pass among five than one to one."""
    played = {call.room.format.key for call in calls}
    return [
        passing_in(format, [call for call in calls if call.room.format.key == key])
        for key, format in CLASS_FORMATS.items()
        if key in played
    ]


def passing_in(format: Format, calls: Sequence[Call]) -> Passing:
    judged: dict[str | None, list[tuple[Call, bool]]] = defaultdict(list)
    for call in calls:
        for alias in call.suspects:
            judged[call.room.seat(alias).bot].append((call, not called_bot(call.verdict, alias)))
    people = judged.pop(None, [])
    bots = [each for bot in judged.values() for each in bot]

    def share(outcomes: list[tuple[Call, bool]]) -> Share:
        return grouped((call.chat, passed) for call, passed in outcomes)

    def by_chance(outcomes: list[tuple[Call, bool]]) -> float:
        return sum(1 - call.chance for call, _ in outcomes) / max(1, len(outcomes))

    ranked = sorted(judged, key=lambda bot: (-share(judged[bot]).rate, bot))
    each_bot = {str(bot): share(judged[bot]) for bot in ranked}
    return Passing(format, share(people), share(bots), each_bot, by_chance(people), by_chance(bots))


def eliza_effect(formats: Sequence[Passing]) -> Share:
    """A machine taken for a person."""
    return pooled([each.bots for each in formats])


def confederate_effect(formats: Sequence[Passing]) -> Share:
    """A person taken for a machine."""
    passed = pooled([each.people for each in formats])
    return replace(passed, count=passed.total - passed.count)
