"""How readers did at Spot the bot: over the unit, and beside the judges who were in the room."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from statistics import fmean

from sqlmodel import col, select

from turing.analysis.accuracy import Result, accuracy, calls_in
from turing.analysis.shares import Share
from turing.analysis.tells import has_full_stop
from turing.classroom.people.learner import Learner
from turing.classroom.people.teacher import Teacher
from turing.classroom.school import School
from turing.features.spot.attempts import Stage, due_test
from turing.features.spot.tables import SpotRow, answers_in, answers_of
from turing.learning.spot import TEST_ITEMS, Change
from turing.store.queries import students_of
from turing.store.rooms import played_rooms
from turing.store.tables import RoomRow, RoundRow, SeatRow, Standing


@dataclass(frozen=True)
class Marks:
    before: Share
    practice: Result
    after: Share

    @property
    def change(self) -> int | None:
        """None until both tests are finished."""
        finished = min(self.before.total, self.after.total) >= TEST_ITEMS
        return self.after.count - self.before.count if finished else None


@dataclass(frozen=True)
class TwoJuries:
    """On the same games."""

    games: int
    readers: Result
    live: Result


@dataclass(frozen=True)
class Habits:
    lines: int
    words: float
    full_stops: float


def result_of(rows: Sequence[SpotRow]) -> Result:
    share = Share(sum(row.right for row in rows), len(rows))
    return Result(share, fmean(row.chance for row in rows) if rows else 0.0)


def marks_of(rows: Sequence[SpotRow]) -> Marks:
    before, practice, after = (result_of([r for r in rows if r.stage == s]) for s in Stage)
    return Marks(before.share, practice, after.share)


def own_marks(learner: Learner) -> tuple[Marks, Stage | None]:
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
    both = [(m.before.count, m.after.count) for _, m in named if m.change is not None]
    return named, Change(both)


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


def own_habits(learner: Learner) -> dict[str, Habits]:
    """The learner's lines beside those of the bots that they met. Empty until they meet one."""
    student = learner.student
    own = select(RoomRow.round_id).join(SeatRow).where(SeatRow.student_id == student.id)
    latest = own.order_by(col(RoomRow.id).desc()).limit(10)
    with learner.school.store.read() as session:
        played = played_rooms(session, col(RoundRow.id).in_(latest), learner.school.clock())
    texts: dict[str, list[str]] = {"You": [], "The bots": []}
    for round, room_id, room in played:
        if (seat := round.students[student.id]).room_id == room_id:
            for who, alias in (("You", seat.alias), ("The bots", room.bot or "")):
                texts[who] += [ln.text for ln in room.lines if ln.speaker == alias and ln.text]
    return {
        who: Habits(len(said), fmean(len(t.split()) for t in said), fmean(map(has_full_stop, said)))
        for who, said in texts.items()
        if all(texts.values())
    }
