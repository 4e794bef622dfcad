"""Sitting the end-of-unit quiz. It gives nothing away until the teacher has closed it."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from random import Random

from sqlmodel import Session, select

from turing.classroom.moves import Key, Move
from turing.classroom.people.learner import Learner
from turing.classroom.people.teacher import Teacher
from turing.classroom.results.gradebook import Grade
from turing.classroom.school import School
from turing.features.lessons.progress import ACTIONS
from turing.features.lessons.tables import ProgressRow, QuizRow, progress_in, progress_of, quiz_of
from turing.game.moves import Refused
from turing.learning.unit.quiz import Misconception, QuizChoice, QuizQuestion, quiz
from turing.store.tables import ClassKind, StudentRow

TITLE = "Quiz"
LESSON = "end-of-unit-quiz"
"""What its answers are filed under, among the lessons' progress."""
LONGEST_EXTRA_SECONDS = 30 * 60


@dataclass(frozen=True)
class Sitting:
    """One student's answers."""

    rows: dict[str, ProgressRow]

    def chosen(self, question: QuizQuestion) -> QuizChoice | None:
        tries = self.rows[question.key].tries if question.key in self.rows else []
        return next((choice for choice in question.choices if [choice.text] == tries), None)

    @property
    def choices(self) -> list[QuizChoice]:
        return [choice for question in quiz().values() if (choice := self.chosen(question))]

    @property
    def left(self) -> int:
        return len(quiz()) - len(self.choices)

    @property
    def score(self) -> Grade:
        return Grade(sum(choice.right for choice in self.choices), len(quiz()))

    @property
    def note(self) -> str:
        return f"{self.left} unanswered" if self.left else ""


@dataclass(frozen=True)
class ClassQuiz:
    is_open: bool
    sittings: dict[int, Sitting]
    """By student id, for those who have begun."""

    @property
    def misconceptions(self) -> list[tuple[Misconception, int]]:
        """Commonest first, each with the number of students who showed it."""
        held = [
            {c.misconception.key: c.misconception for c in sitting.choices if c.misconception}
            for sitting in self.sittings.values()
        ]
        known = {key: each for theirs in held for key, each in theirs.items()}
        counts = Counter(key for theirs in held for key in theirs)
        return [(known[key], count) for key, count in counts.most_common()]

    def results(self, question: QuizQuestion) -> Grade:
        chosen = [c for sitting in self.sittings.values() if (c := sitting.chosen(question))]
        return Grade(sum(choice.right for choice in chosen), len(chosen))


def sitting_of(rows: Iterable[ProgressRow]) -> Sitting:
    return Sitting({row.task: row for row in rows if row.lesson == LESSON})


def own_sitting(learner: Learner) -> Sitting:
    return sitting_of(learner.school.store.recall(progress_of, learner.student.id))


def class_quiz(teacher: Teacher) -> ClassQuiz:
    rows: dict[int, list[ProgressRow]] = defaultdict(list)
    with teacher.school.store.read() as session:
        for row in progress_in(session, teacher.class_id, LESSON):
            rows[row.student_id].append(row)
    sittings = {student_id: sitting_of(theirs) for student_id, theirs in rows.items()}
    return ClassQuiz(is_open(teacher.school, teacher.class_id), sittings)


def is_open(school: School, class_id: int) -> bool:
    row = school.store.recall(quiz_of, class_id)
    return bool(row and row.closed_at is None)


def set_open(teacher: Teacher, on: bool) -> None:
    now = teacher.school.clock()
    with teacher.writing() as session:
        if on != is_open(teacher.school, teacher.class_id):
            if on:
                session.merge(QuizRow(class_id=teacher.class_id, opened_at=now, closed_at=None))
            else:
                session.get_one(QuizRow, teacher.class_id).closed_at = now


def open_questions(school: School, student: StudentRow) -> list[QuizQuestion]:
    """Those that the student may answer, or answer differently. If none, they see their result.

    Answers from an earlier opening stand, since the student may have seen the right ones.
    """
    sitting = sitting_of(school.store.recall(progress_of, student.id))
    if school.school_class(student.class_id).kind is ClassKind.ALONE:
        return list(quiz().values()) if sitting.left else []
    if not (row := school.store.recall(quiz_of, student.class_id)):
        return []
    if row.closed_at is not None:
        extra = min(row.closed_at - row.opened_at, LONGEST_EXTRA_SECONDS) * student.extra_time
        if school.clock() >= row.closed_at + extra or not (sitting.rows and sitting.left):
            return []
    earlier = {key for key, answer in sitting.rows.items() if answer.at < row.opened_at}
    return [question for question in quiz().values() if question.key not in earlier]


def shuffled(question: QuizQuestion, student: StudentRow) -> list[QuizChoice]:
    """Neighbours see the choices in different orders."""
    return Random(f"{student.id} {question.key}").sample(question.choices, len(question.choices))


@dataclass(frozen=True)
class AnswerQuiz(Move[None]):
    question: Key
    choice: Key

    limit = ACTIONS

    def apply(self, school: School, session: Session, student: StudentRow) -> None:
        asked = {question.key: question for question in open_questions(school, student)}
        if self.question not in asked:
            raise Refused("The quiz is closed.")
        if self.choice not in [choice.text for choice in asked[self.question].choices]:
            raise Refused("Choose one of the answers.")
        theirs = select(ProgressRow).filter_by(student_id=student.id, lesson=LESSON)
        row = session.exec(theirs.filter_by(task=self.question)).first() or ProgressRow(
            student_id=student.id, lesson=LESSON, task=self.question, at=0
        )
        row.tries, row.done, row.at = [self.choice], True, school.clock()
        session.add(row)
