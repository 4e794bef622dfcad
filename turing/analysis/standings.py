"""How each machine did in three-party tests, read as Warwick and Shah read theirs in 2015."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from turing.analysis.luck import against
from turing.analysis.shares import Share, grouped
from turing.game.room import Room
from turing.game.scoring import called_bot, counted, is_right

PASS_MARK = 0.30
FIELD_2014 = {
    "Eugene Goostman": 0.33,
    "Elbot": 0.27,
    "JFred": 0.20,
    "Ultra Hal": 0.13,
    "Cleverbot": 0.07,
}
"""The strict reading at the Royal Society, from 30 judges each."""


@dataclass(frozen=True)
class MachineResult:
    machine: str
    strict: Share
    """Judges who did not call it a machine."""
    lenient: Share
    """Judges who got either side wrong, or were unsure of one."""

    @property
    def outcome(self) -> str:
        if against(self.strict, PASS_MARK) > 0:
            return "passed"
        return (
            "over the mark, but it may be luck" if self.strict.rate > PASS_MARK else "did not pass"
        )


def standings(rooms: Iterable[Room]) -> list[MachineResult]:
    """Best first."""
    calls: dict[str, list[tuple[int, bool, bool]]] = defaultdict(list)
    for number, room in enumerate(rooms):
        (machine,) = (seat for seat in room.seats if seat.bot)
        calls[machine.bot or ""] += [
            (number, not called_bot(verdict, machine.alias), not is_right(room, verdict))
            for _, verdict in counted(room)
        ]
    results = (
        MachineResult(
            machine,
            grouped((room, missed) for room, missed, _ in made),
            grouped((room, wrong) for room, _, wrong in made),
        )
        for machine, made in calls.items()
    )
    return sorted(results, key=lambda result: result.strict.rate, reverse=True)
