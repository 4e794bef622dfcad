"""Which chat the class watches. The choice rests on what was said, never on who the bot was."""

from collections import Counter
from dataclasses import dataclass

from sqlmodel import Session

from turing.classroom.filter import ClassFilter, filter_of
from turing.classroom.results.releases import readable_lines
from turing.classroom.school import School
from turing.game.formats import Role
from turing.game.games import GAMES
from turing.game.room import Line, Room
from turing.store.queries import room_by_id, round_by_id
from turing.store.revisions import within
from turing.store.rooms import StoredRound
from turing.store.tables import RoomRow

MOST_LINES = 10
LINE_SECONDS = 2.2


@dataclass(frozen=True)
class Replay:
    """It holds no secret, so it may go to any screen before the reveal."""

    room_id: int
    lines: tuple[Line, ...]
    """Those with no speaker set the topic."""
    suspects: tuple[str, ...]
    may_have_no_bot: bool

    @property
    def choices(self) -> tuple[str | None, ...]:
        return (*self.suspects, None) if self.may_have_no_bot else self.suspects

    def due(self, seconds: float) -> int:
        """How many lines have appeared by then."""
        return min(len(self.lines), int(seconds / LINE_SECONDS))


def replay_of(school: School, round: StoredRound, room_id: int) -> Replay:
    rules = filter_of(school, round.row.class_id)
    return school.store.recall(edited_replay, room_id, round.id, rules)


@within(RoomRow)
def edited_replay(session: Session, room_id: int, round_id: int, rules: ClassFilter) -> Replay:
    room = room_by_id(session, room_id).during(round_by_id(session, round_id))
    suspects = tuple(s.alias for s in room.seats if s.role in (Role.PLAYER, Role.WITNESS))
    # What may pass between four classmates, under watch, need not go before thirty.
    allowed = {line.number for line in room.lines if rules.allows(line.text)}
    lines = tuple(x for x in readable_lines(session, room_id, rules) if x.number in allowed)
    runs = (lines[at : at + MOST_LINES] for at in range(max(1, len(lines) - MOST_LINES + 1)))
    best = max(runs, key=lambda run: evidence(run, suspects))
    shown = sorted([*best, *topics(room, best)], key=lambda line: line.number)
    return Replay(room_id, tuple(shown), suspects, not room.format.has_sides)


def topics(room: Room, run: tuple[Line, ...]) -> list[Line]:
    """Those that the run talks about. A game that somebody made announces only its rules."""
    if not run or room.game.key not in GAMES:
        return []
    every = [x for x in room.lines if not x.speaker and (x.number == 1 or x.is_new_topic)]
    before = [line for line in every if line.number < run[0].number]
    return before[-1:] + [line for line in every if run[0].number < line.number < run[-1].number]


def evidence(lines: tuple[Line, ...], suspects: tuple[str, ...]) -> tuple[int, int]:
    """The class can judge only those who speak, so the quietest suspect counts first."""
    said = Counter(line.speaker for line in lines)
    return min(2, *(said[alias] for alias in suspects)), len({x.text for x in lines if x.speaker})


def candidates(school: School, round: StoredRound) -> list[Replay]:
    """Best first. A lone room has no audience."""
    if len(round.room_ids) < 2:
        return []
    calm = (room_id for room_id in round.room_ids if is_calm(school, round, room_id))
    replays = (replay_of(school, round, room_id) for room_id in calm)
    heard = (replay for replay in replays if evidence(replay.lines, replay.suspects)[0])
    return sorted(heard, key=lambda replay: evidence(replay.lines, replay.suspects), reverse=True)


def is_calm(school: School, round: StoredRound, room_id: int) -> bool:
    """The lines around a reported, worrying or removed one may be as painful as the line itself."""
    stored = school.store.recall(room_by_id, room_id)
    return not (
        (stored.void and not round.row.practice)
        or any(line.hidden for line in stored.lines)
        or any(
            held.action in ("flag", "report") or held.reason == "distress" for held in stored.held
        )
    )
