"""The gradebook's columns for the lessons, the quiz and work on paper."""

from collections.abc import Iterator
from dataclasses import replace

from turing.classroom.people.teacher import Teacher
from turing.classroom.results.gradebook import Cell, Column, Grade, Written, total_of
from turing.features.lessons.markbook import Markbook, markbook
from turing.features.lessons.marking import (
    TOP_MARK,
    asked_in,
    current_mark,
    is_waiting,
    mark_in_words,
)
from turing.features.lessons.paper_marks import paper_marks
from turing.features.lessons.progress import Progress
from turing.features.lessons.quiz import TITLE, class_quiz
from turing.features.lessons.tables import runs_of
from turing.learning.unit.lessons import Lesson, lessons


def columns(teacher: Teacher) -> Iterator[Column]:
    """A mark on paper for a lesson or the quiz takes the place of the student's on screen."""
    book, runs = markbook(teacher), teacher.school.store.recall(runs_of, teacher.class_id)
    on_paper = {
        title: {id: Cell(score, "on paper") for id, score in scores.items()}
        for title, scores in paper_marks(teacher).items()
    }
    for key, lesson in lessons().items():
        paper = on_paper.pop(group := f"Lesson {lesson.number}", {})
        yield from lesson_columns(book, lesson, group, paper, key in runs and runs[key].finished)
    quiz = class_quiz(teacher)
    cells = {id: Cell(sitting.score, sitting.note) for id, sitting in quiz.sittings.items()}
    if cells := cells | on_paper.pop(TITLE, {}):
        missed = {student.id: Cell(missed=not quiz.is_open) for student, _ in book.students}
        yield Column(TITLE, "", missed | cells, counts=True)
    for title, cells in on_paper.items():
        yield Column(title, "", cells, counts=True)


def lesson_columns(
    book: Markbook, lesson: Lesson, group: str, paper: dict[int, Cell], was_led: bool
) -> Iterator[Column]:
    """It counts once it has been led or half of the class has begun it, so racing ahead is free."""
    begun = {s.id: own[lesson.key] for s, own in book.students if own[lesson.key].rows}
    counts = was_led or 2 * len(begun.keys() | paper.keys()) >= len(book.students)
    extras = {task.key for step in lesson.extras for task in step.tasks}
    marked = {
        key for own in begun.values() for key, row in own.rows.items() if row.mark is not None
    }
    missed = {student.id: Cell(missed=True) for student, _ in book.students if counts}
    questions = {id: first_tries(own, extras) for id, own in begun.items()}
    writing = {id: written_work(own, marked - extras) for id, own in begun.items()}
    writing |= {id: replace(writing[id], score=Grade(0, 0)) for id in paper if id in writing}
    yield Column(group, "questions", missed | questions | paper, counts)
    yield Column(group, "writing", writing if lesson.written else {}, counts)


def first_tries(own: Progress, extras: set[str]) -> Cell:
    """A question that was left out scores nothing, unless it is an extra."""
    asked = [q for q in own.lesson.questions if q.answer and (own.tries(q) or q.key not in extras)]
    steps = "finished" if own.is_complete else f"{own.steps.count} of {own.steps.total} steps"
    return Cell(Grade(own.first_tries.count, len(asked)), steps)


def written_work(own: Progress, owed: set[str]) -> Cell:
    """An answer counts once marked. A missing one scores nothing once others' are marked."""
    scores, written, waiting = [], [], 0
    for task in own.lesson.written:
        row = own.rows.get(task.key)
        waiting += bool(row and is_waiting(row))
        if row and row.mark is not None:
            scores.append(Grade(row.mark, TOP_MARK))
        elif task.key in owed and not own.text(task):
            scores.append(Grade(0, TOP_MARK))
        if row and (row.text or row.mark is not None):
            feedback = f"{mark_in_words(task, current_mark(row))} {row.comment}"
            written.append(Written(asked_in(task), row.text, feedback))
    return Cell(total_of(scores), f"{waiting} to mark" if waiting else "", written=written)
