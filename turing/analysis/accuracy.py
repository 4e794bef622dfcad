"""How often judges were right, beside what they would have managed without reading the chat."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from statistics import fmean

from turing.analysis.luck import against
from turing.analysis.shares import Share, grouped
from turing.game.formats import Question
from turing.game.room import Room, Seat, Verdict
from turing.game.scoring import counted, is_right
from turing.game.view import suspects

KINDS_OF_BOT = 5


@dataclass(frozen=True)
class Call:
    """A student's verdict that counts."""

    room: Room
    verdict: Verdict
    suspects: tuple[str, ...]
    right: bool
    chance: float
    chat: object = field(compare=False)
    """The same for all the verdicts of one room."""


@dataclass(frozen=True)
class Result:
    share: Share
    expected: float
    """The rate to compare it with, such as that of guessing."""

    @property
    def is_above(self) -> bool:
        return against(self.share, self.expected) > 0

    @property
    def is_below(self) -> bool:
        return against(self.share, self.expected) < 0


def chance(room: Room, judge: Seat) -> float:
    """How often a judge who picks one of the possible answers at random is right."""
    if room.format.question is Question.KIND:
        return 1 / KINDS_OF_BOT
    # "No bots" is one more answer, unless the judge is told that one side is a machine.
    return 1 / (len(suspects(room, judge)) + (room.format.question is Question.WHO))


def calls_in(rooms: Iterable[Room]) -> list[Call]:
    return [
        Call(
            room, verdict, suspects(room, judge), is_right(room, verdict), chance(room, judge), chat
        )
        for room, chat in ((room, object()) for room in rooms)
        for judge, verdict in counted(room)
        if not judge.bot
    ]


def share_right(calls: Sequence[Call]) -> Share:
    """The judges of one room read the same chat, so the interval goes by rooms."""
    return grouped((call.chat, call.right) for call in calls)


def accuracy(calls: Sequence[Call]) -> Result:
    return Result(share_right(calls), fmean(call.chance for call in calls) if calls else 0.0)


def best_habit(calls: Sequence[Call]) -> float:
    """The accuracy of always saying "No bots" or always accusing at random, whichever did better.

    It is chosen for each format and size of room. When bots are rare, it is far above chance.
    """
    habits: dict[tuple[str, int], Counter[str]] = defaultdict(Counter)
    by_luck = 0.0
    for call in calls:
        if call.room.format.question is Question.WHO:
            habits[call.room.format.key, len(call.suspects)][
                "bot" if call.room.bot else "none"
            ] += 1
        else:
            by_luck += call.chance
    by_habit = sum(max(seen["none"], seen["bot"] / size) for (_, size), seen in habits.items())
    return (by_habit + by_luck) / len(calls) if calls else 0.0


def by_confidence(calls: Sequence[Call]) -> dict[int, Result]:
    """Each beside the accuracy that it claims."""
    return {
        stated: Result(
            share_right([call for call in calls if call.verdict.confidence == stated]), stated / 100
        )
        for stated in sorted({call.verdict.confidence for call in calls})
    }


def by_reason(calls: Sequence[Call]) -> dict[str, Result]:
    """First the reason that most surely beat chance, so that one lucky verdict does not lead."""
    given: dict[str, list[Call]] = defaultdict(list)
    for call in calls:
        for reason in call.verdict.reasons:
            given[reason].append(call)
    results = ((reason, accuracy(made)) for reason, made in given.items())
    return dict(sorted(results, key=lambda item: item[1].expected - item[1].share.interval[0]))
