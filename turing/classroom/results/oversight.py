"""What only the teacher may read: every room with its secrets."""

from collections.abc import Sequence
from dataclasses import dataclass

from turing.classroom.people.teacher import Teacher
from turing.classroom.play.rounds import current_round
from turing.classroom.results.scores import tally_of
from turing.classroom.safeguarding.acts import acts_in, touching
from turing.game.room import Phase, Room
from turing.game.scoring import Tally
from turing.store.queries import class_rounds, reported_lines
from turing.store.tables import ActRow, RoundRow


@dataclass(frozen=True)
class Transcript:
    room_id: int
    room: Room
    names: dict[str, str]
    """Students' real names by alias."""
    reported: set[int]
    """Line numbers."""
    acts: list[tuple[ActRow, str]]
    """What the teacher did, each with the name of any student that it was done to."""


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
    acts = school.store.recall(acts_in, round.row.class_id)
    return [
        Transcript(
            room_id,
            school.room(round, room_id),
            names[room_id],
            {n for room, n in reported if room == room_id},
            [
                (act, school.student(act.student_id).name if act.student_id else "")
                for act in touching(acts, round, room_id)
            ],
        )
        for room_id in names
    ]


def results(teacher: Teacher) -> Tally | None:
    """The latest round's, and only after its reveal: the teacher's screen may be projected."""
    round = current_round(teacher)
    if round and round.phase(teacher.school.clock()) is Phase.REVEAL:
        return tally_of(teacher.school, round)
    return None
