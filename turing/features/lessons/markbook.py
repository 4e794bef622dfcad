"""A class's progress through the lessons, for the teacher."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from turing.classroom.people.classes import roster
from turing.classroom.people.teacher import Teacher
from turing.features.lessons.progress import Progress, by_lesson, first_choices
from turing.features.lessons.tables import ProgressRow, progress_in
from turing.learning.unit.lessons import Lesson
from turing.learning.unit.steps import Question, Task
from turing.store.tables import Standing


@dataclass(frozen=True)
class Markbook:
    students: list[tuple[str, dict[str, Progress]]]
    """By name."""

    def choices(self, lesson: Lesson, question: Question) -> Counter[str]:
        rows = (row for _, own in self.students for row in own[lesson.key].rows.values())
        return first_choices(rows, question.key)

    def writing(self, lesson: Lesson, task: Task) -> list[tuple[str, str]]:
        return [(name, text) for name, own in self.students if (text := own[lesson.key].text(task))]


def markbook(teacher: Teacher) -> Markbook:
    members = [m.student for m in roster(teacher)]
    rows: dict[int, list[ProgressRow]] = defaultdict(list)
    with teacher.school.store.read() as session:
        for row in progress_in(session, teacher.class_id):
            rows[row.student_id].append(row)
    return Markbook(
        [(s.name, by_lesson(rows[s.id])) for s in members if s.standing is Standing.MEMBER]
    )
