"""The teacher marks written work against its rubric, and may comment."""

from collections.abc import Iterator
from contextlib import contextmanager
from zlib import crc32

from sqlmodel import select

from turing.classroom.people.class_list import student_in
from turing.classroom.people.teacher import Teacher
from turing.features.lessons.tables import ProgressRow
from turing.game.moves import Refused, one_line
from turing.learning.unit.lessons import find_lesson
from turing.learning.unit.steps import Activity, Reflection

TOP_MARK = 2
MAX_COMMENT = 300


def version_of(text: str) -> int:
    """Tells an answer from the student's next one."""
    return crc32(text.encode())


def current_mark(row: ProgressRow) -> int | None:
    """None if the student has answered again since. The old mark counts until there is a new."""
    return row.mark if row.marked_version == version_of(row.text) else None


def is_waiting(row: ProgressRow) -> bool:
    return bool(row.text) and current_mark(row) is None


def asked_in(task: Activity | Reflection) -> str:
    return task.ask if isinstance(task, Reflection) else task.task


def mark_in_words(task: Activity | Reflection, mark: int | None) -> str:
    if mark is None or not task.rubric:
        return "Not marked yet."
    return f"{mark} out of {TOP_MARK}. {task.rubric[mark]}"


@contextmanager
def changing(teacher: Teacher, student_id: int, lesson: str, task: str) -> Iterator[ProgressRow]:
    """A student who answered on paper has no row until now."""
    if task not in [each.key for each in find_lesson(lesson).written]:
        raise Refused("That is not a piece of written work.")
    with teacher.writing() as session:
        student = student_in(teacher, session, student_id)
        theirs = select(ProgressRow).filter_by(student_id=student.id, lesson=lesson, task=task)
        row = session.exec(theirs).first() or ProgressRow(
            student_id=student.id, lesson=lesson, task=task, at=teacher.school.clock()
        )
        session.add(row)
        yield row
        session.flush()
        if not (row.text or row.done or row.comment) and row.mark is None:
            session.delete(row)


def give_mark(
    teacher: Teacher, student_id: int, lesson: str, task: str, version: int, mark: int | None
) -> None:
    """`version` is that of the answer which the teacher read. None takes a mark back."""
    if mark not in (None, *range(TOP_MARK + 1)):
        raise Refused(f"A mark is from 0 to {TOP_MARK}.")
    with changing(teacher, student_id, lesson, task) as row:
        row.mark, row.marked_version = mark, version


def comment_on(teacher: Teacher, student_id: int, lesson: str, task: str, comment: str) -> None:
    comment = one_line(comment, MAX_COMMENT, "A comment")
    with changing(teacher, student_id, lesson, task) as row:
        row.comment = comment
