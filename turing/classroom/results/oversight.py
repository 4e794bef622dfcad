"""What only the teacher may read: every room with its secrets, and held-back text."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlmodel import col, select, update

from turing.classroom.people.teacher import Teacher
from turing.classroom.play.rounds import current_round
from turing.classroom.results.scores import tally_of
from turing.game.room import Phase, Room
from turing.game.scoring import Tally
from turing.store.queries import class_rounds, reported_lines
from turing.store.tables import HeldRow, MessageRow, RoundRow, SeatRow, StudentRow


@dataclass(frozen=True)
class Transcript:
    room_id: int
    room: Room
    names: dict[str, str]
    """Students' real names by alias."""
    reported: set[int]
    """Line numbers."""


@dataclass(frozen=True)
class Held:
    row: HeldRow
    name: str
    message: MessageRow | None
    """The line that was reported."""
    author: str | None
    """Its writer's real name, or None for a bot."""

    @property
    def worrying(self) -> bool:
        return self.row.action == "flag"


def list_rounds(teacher: Teacher) -> Sequence[RoundRow]:
    """Newest first, games from the lobby included."""
    return teacher.school.store.recall(class_rounds, teacher.class_id)


def transcripts(teacher: Teacher, round_id: int) -> list[Transcript]:
    school = teacher.school
    round = school.round(round_id)
    names: dict[int, dict[str, str]] = {room_id: {} for room_id in round.room_ids}
    for student_id, seat in round.students.items():
        names[seat.room_id][seat.alias] = school.student(student_id).name
    with school.store.read() as session:
        reported = reported_lines(session, round.room_ids)
    return [
        Transcript(
            room_id,
            school.room(round, room_id),
            names[room_id],
            {n for room, n in reported if room == room_id},
        )
        for room_id in names
    ]


def results(teacher: Teacher) -> Tally | None:
    """The latest round's, and only after its reveal: the teacher's screen may be projected."""
    round = current_round(teacher)
    if round and round.phase(teacher.school.clock()) is Phase.REVEAL:
        return tally_of(teacher.school, round)
    return None


def held_back(teacher: Teacher, *, read: bool) -> list[Held]:
    """Worrying lines first, then the newest."""
    query = (
        select(HeldRow, StudentRow.name, MessageRow, SeatRow.student_id)
        .select_from(HeldRow)
        .join(StudentRow)
        .outerjoin(MessageRow, col(HeldRow.message_id) == MessageRow.id)
        .outerjoin(SeatRow, col(MessageRow.seat_id) == SeatRow.id)
        .where(StudentRow.class_id == teacher.class_id, HeldRow.read == read)
        .order_by(col(HeldRow.action) != "flag", col(HeldRow.at).desc())
    )
    with teacher.school.store.read() as session:
        rows = session.exec(query.limit(200)).all()
    return [
        Held(row, name, message, teacher.school.student(by).name if by else None)
        for row, name, message, by in rows
    ]


def mark_read(teacher: Teacher, ids: list[int]) -> None:
    with teacher.writing() as session:
        session.exec(update(HeldRow).where(col(HeldRow.id).in_(ids)).values(read=True))
