"""All that a debrief says about some rooms."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from turing.analysis import accuracy, passing
from turing.analysis.accuracy import Call, Result
from turing.analysis.citations import Cited, most_cited
from turing.analysis.contrast import Contrast, contrasts
from turing.analysis.luck import against
from turing.analysis.shares import Share
from turing.game.room import Room


@dataclass(frozen=True)
class Findings:
    rooms: int
    left_out: int
    """Verdicts that do not count."""
    overall: Result
    habit: float
    by_format: dict[str, Result]
    over_time: dict[str, Result]
    formats: list[passing.Passing]
    eliza_effect: Share
    confederate_effect: Share
    confidence: dict[int, Result]
    reasons: dict[str, Result]
    cited: list[Cited]
    tells: list[Contrast]

    @property
    def baseline(self) -> float:
        """The best that judges could have done without reading."""
        return max(self.habit, self.overall.expected)

    @property
    def headline(self) -> str:
        if not self.eliza_effect.total:
            return "There were no bots to find"
        if against(self.overall.share, self.baseline) > 0:
            return "We really can tell bots from people"
        if self.overall.is_below:
            return "Our clues led us the wrong way"
        if self.overall.share.rate > self.baseline:
            return "We did well, but was it luck?"
        return "Telling bots from people is hard"


def findings(
    rooms: Mapping[int, Room], periods: Mapping[int, str], reported: Collection[tuple[int, int]]
) -> Findings:
    """`rooms` are by id, oldest first, and `periods` says when each was played."""
    calls: list[Call] = []
    by_period: dict[str, list[Call]] = defaultdict(list)
    by_format: dict[str, list[Call]] = defaultdict(list)
    for room_id, room in rooms.items():
        for call in accuracy.calls_in([room]):
            for group in (calls, by_period[periods[room_id]], by_format[room.format.name]):
                group.append(call)
    formats = passing.passing(calls)
    given = sum(bool(seat.verdict and not seat.bot) for r in rooms.values() for seat in r.seats)
    return Findings(
        rooms=sum(not room.void for room in rooms.values()),
        left_out=given - len(calls),
        overall=accuracy.accuracy(calls),
        habit=accuracy.best_habit(calls),
        by_format={name: accuracy.accuracy(made) for name, made in by_format.items()},
        over_time={name: accuracy.accuracy(made) for name, made in by_period.items()},
        formats=formats,
        eliza_effect=passing.eliza_effect(formats),
        confederate_effect=passing.confederate_effect(formats),
        confidence=accuracy.by_confidence(calls),
        reasons=accuracy.by_reason(calls),
        cited=most_cited(rooms, reported),
        tells=contrasts(rooms.values()),
    )
