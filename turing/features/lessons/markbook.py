"""A class's progress through the lessons, for the teacher."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from turing.classroom.people.teacher import Teacher
from turing.classroom.results.gradebook import members
from turing.features.lessons.progress import Progress, by_lesson, first_choices
from turing.features.lessons.tables import ProgressRow, progress_in
from turing.learning.unit.lessons import Lesson
from turing.learning.unit.steps import Question
from turing.store.tables import StudentRow


@dataclass(frozen=True)
class Markbook:
    students: list[tuple[StudentRow, dict[str, Progress]]]
    """By name."""

    def choices(self, lesson: Lesson, question: Question) -> Counter[str]:
        rows = (row for _, own in self.students for row in own[lesson.key].rows.values())
        return first_choices(rows, question.key)


def markbook(teacher: Teacher) -> Markbook:
    rows: dict[int, list[ProgressRow]] = defaultdict(list)
    with teacher.school.store.read() as session:
        for row in progress_in(session, teacher.class_id):
            rows[row.student_id].append(row)
    return Markbook([(student, by_lesson(rows[student.id])) for student in members(teacher)])
