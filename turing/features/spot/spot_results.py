"""How readers did at Spot the bot: over the unit, and beside the judges who were in the room."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from statistics import fmean

from sqlmodel import col, select

from turing.analysis.accuracy import Result, accuracy, calls_in
from turing.analysis.shares import Share
from turing.classroom.people.learner import Learner
from turing.classroom.people.teacher import Teacher
from turing.classroom.school import School
from turing.features.spot.attempts import Series, due_test, score_in
from turing.features.spot.tables import SpotRow, answers_in, answers_of
from turing.learning.spot import TEST_ITEMS, Change
from turing.store.queries import students_of
from turing.store.rooms import played_rooms
from turing.store.tables import RoomRow, RoundRow, Standing


@dataclass(frozen=True)
class Marks:
    """A test's score is empty until it is finished."""

    before: Share
    practice: Result
    after: Share

    @property
    def change(self) -> int | None:
        """None until both tests are finished, and if they were not the same kind of test."""
        alike = self.before.total == self.after.total > 0
        return self.after.count - self.before.count if alike else None


@dataclass(frozen=True)
class TwoJuries:
    """On the same games."""

    games: int
    readers: Result
    live: Result


def result_of(rows: Sequence[SpotRow]) -> Result:
    share = Share(sum(row.right for row in rows), len(rows))
    return Result(share, fmean(row.chance for row in rows) if rows else 0.0)


def marks_of(rows: Sequence[SpotRow]) -> Marks:
    practice = result_of([row for row in rows if row.stage == Series.PRACTICE])
    return Marks(score_in(rows, Series.BEFORE), practice, score_in(rows, Series.AFTER))


def own_marks(learner: Learner) -> tuple[Marks, Series | None]:
    """And the test that they may take now."""
    student = learner.student
    return marks_of(learner.school.store.recall(answers_of, student.id)), due_test(
        learner.school, student
    )


def class_marks(teacher: Teacher) -> tuple[list[tuple[str, Marks]], Change]:
    rows: dict[int, list[SpotRow]] = defaultdict(list)
    with teacher.school.store.read() as session:
        students = sorted(
            students_of(session, teacher.class_id), key=lambda each: each.name.casefold()
        )
        for row in answers_in(session, teacher.class_id):
            rows[row.student_id].append(row)
    named = [
        (student.name, marks_of(rows[student.id]))
        for student in students
        if student.standing is Standing.MEMBER and not student.simulated
    ]
    both = [marks for _, marks in named if marks.change is not None]
    items = max((marks.after.total for marks in both), default=TEST_ITEMS)
    scores = [(m.before.count, m.after.count) for m in both if m.after.total == items]
    return named, Change(scores, items)


def class_juries(teacher: Teacher) -> TwoJuries:
    return juries(teacher.school, teacher.class_id)


def own_juries(learner: Learner, room_id: int | None = None) -> TwoJuries:
    """For the learner's class, or for one game that they have answered."""
    student = learner.student
    read = {row.room_id for row in learner.school.store.recall(answers_of, student.id)}
    return juries(learner.school, student.class_id, read & {room_id} if room_id else None)


def juries(school: School, class_id: int, only: Collection[int | None] | None = None) -> TwoJuries:
    with school.store.read() as session:
        answers = [row for row in answers_in(session, class_id) if row.room_id]
        read = {row.room_id for row in answers if only is None or row.room_id in only}
        rounds = col(RoundRow.id).in_(select(RoomRow.round_id).where(col(RoomRow.id).in_(read)))
        played = played_rooms(session, rounds, school.clock(), chat=False)
    rooms = {key: room for _, key, room in played if key in read and calls_in([room])}
    readers = result_of([row for row in answers if row.room_id in rooms])
    return TwoJuries(len(rooms), readers, accuracy(calls_in(rooms.values())))
