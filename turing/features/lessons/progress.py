"""Working through the lessons."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Any

from limits import parse
from sqlmodel import Session, select

from turing.analysis.shares import Share
from turing.classroom.moves import Key, Move, Text
from turing.classroom.people.attention import open_lessons
from turing.classroom.people.learner import Learner
from turing.classroom.school import School
from turing.features.lessons.tables import ProgressRow, progress_in, progress_of
from turing.game.moves import Refused
from turing.learning.unit.lessons import Lesson, find_lesson, lessons
from turing.learning.unit.steps import Activity, Question, Step, Task
from turing.store.tables import StudentRow

MAX_WRITING, MAX_WORK = 600, 4000
ACTIONS = parse("150/minute")
SIDES = ("I am for the rule", "I am against the rule")
DEBATE = ("me", "me", "them", "me")
"""Who speaks in each part. There can be one debate for each side."""
FEWEST_WORDS = 4
NON_ANSWER = re.compile(r"\b(?:i |idk|dunno|really|do(?:n['’]?t| not) know|(?:have )?no idea)\b")
FEWEST_VOTES = 5
"""With fewer, a tally would show how one classmate voted."""


@dataclass(frozen=True)
class Progress:
    lesson: Lesson
    rows: dict[str, ProgressRow]

    def has_done(self, task: Task) -> bool:
        return task.key in self.rows and self.rows[task.key].done

    def has_finished(self, step: Step) -> bool:
        return all(map(self.has_done, step.tasks))

    def tries(self, task: Task) -> list[str]:
        return self.rows[task.key].tries if task.key in self.rows else []

    def text(self, task: Task) -> str:
        return self.rows[task.key].text if task.key in self.rows else ""

    @property
    def steps(self) -> Share:
        return Share(sum(map(self.has_finished, self.lesson.steps)), len(self.lesson.steps))

    @property
    def is_complete(self) -> bool:
        extras = self.lesson.extras
        return all(self.has_finished(step) or step in extras for step in self.lesson.steps)

    @property
    def first_tries(self) -> Share:
        """Questions right first time, of those tried that have a right answer."""
        tried = [q for q in self.lesson.questions if q.answer and self.tries(q)]
        return Share(sum(q.is_settled_by(self.tries(q)[0]) for q in tried), len(tried))

    @property
    def next_step(self) -> int:
        """The first that is unfinished, counting from 1."""
        steps = enumerate(self.lesson.steps, 1)
        return next((number for number, step in steps if not self.has_finished(step)), 1)


def by_lesson(rows: Iterable[ProgressRow]) -> dict[str, Progress]:
    found = {key: Progress(lesson, {}) for key, lesson in lessons().items()}
    for row in rows:
        if row.lesson in found:
            found[row.lesson].rows[row.task] = row
    return found


def own_progress(learner: Learner) -> dict[str, Progress]:
    return by_lesson(learner.school.store.recall(progress_of, learner.student.id))


def find_task(lesson: str, key: str) -> Task:
    if not (task := find_lesson(lesson).tasks.get(key)):
        raise Refused("There is no such task.")
    return task


@dataclass(frozen=True)
class Work(Move[None]):
    """A move on one task of one lesson."""

    lesson: Key
    task: Key

    limit = ACTIONS

    def apply(self, school: School, session: Session, student: StudentRow) -> None:
        task = find_task(self.lesson, self.task)
        if self.lesson not in open_lessons(school.school_class(student.class_id)):
            raise Refused("Your teacher has not opened this lesson.")
        place: dict[str, Any] = {"student_id": student.id, "lesson": self.lesson, "task": self.task}
        row = session.exec(select(ProgressRow).filter_by(**place)).first() or ProgressRow(**place)
        row.at = school.clock()
        self.change(row, task)
        session.add(row)

    def change(self, row: ProgressRow, task: Task) -> None:
        raise NotImplementedError


@dataclass(frozen=True)
class Choose(Work):
    """A question stays open until it is answered rightly. A vote is cast once."""

    choice: Key

    def change(self, row: ProgressRow, task: Task) -> None:
        if not isinstance(task, Question) or self.choice not in [c.text for c in task.choices]:
            raise Refused("Choose one of the answers.")
        if not row.done and self.choice not in row.tries:
            row.tries, row.done = [*row.tries, self.choice], task.is_settled_by(self.choice)


class Finish(Work):
    def change(self, row: ProgressRow, task: Task) -> None:
        row.done = True


@dataclass(frozen=True)
class KeepWork(Work):
    """Save what a learner is making in an activity, such as rules for ELIZA."""

    text: Annotated[str, Text("This", MAX_WORK, lines=True, may_be_empty=True)]

    def change(self, row: ProgressRow, task: Task) -> None:
        row.text = self.text


@dataclass(frozen=True)
class Reflect(Work):
    text: Annotated[str, Text("Your answer", MAX_WRITING, "private")]

    def change(self, row: ProgressRow, task: Task) -> None:
        row.text, row.done = self.text, is_an_attempt(self.text)


@dataclass(frozen=True)
class Argue(Work):
    """Add the next part of a debate, which is kept a part to a line. Nothing is ever replaced."""

    part: int
    text: Annotated[str, Text("Your answer", MAX_WRITING, "private")]

    def change(self, row: ProgressRow, task: Task) -> None:
        parts = row.text.splitlines()
        if not isinstance(task, Activity) or not len(parts) == self.part < 2 * len(DEBATE):
            raise Refused("The debate has moved on. Reload the page to see it.")
        parts.append(self.text)
        if DEBATE[len(parts) % len(DEBATE)] == "them":
            half = len(task.lines) // 2
            cases = task.lines[:half] if parts[-2] == SIDES[0] else task.lines[half:]
            parts.append(cases[row.student_id % half])
        row.text = "\n".join(parts)


def is_an_attempt(text: str) -> bool:
    """More than "idk", "I really don't know" or a key held down. The teacher judges the rest."""
    said = NON_ANSWER.sub("", text.casefold())
    words = set(re.findall(r"\w+", said))
    # Chinese, Japanese and Thai are written without spaces.
    letters = set(re.findall(r"[\u0e00-\u0eff\u3040-\u9fff]", said))
    return len(words) + len(letters) // 2 >= FEWEST_WORDS


def first_choices(rows: Iterable[ProgressRow], key: str) -> Counter[str]:
    return Counter(row.tries[0] for row in rows if row.task == key and row.tries)


def class_vote(learner: Learner, lesson: str, key: str) -> Counter[str]:
    """Empty until the learner has voted, and enough others too."""
    student, question = learner.student, find_task(lesson, key)
    if not own_progress(learner)[lesson].has_done(question):
        return Counter()
    with learner.school.store.read() as session:
        votes = first_choices(progress_in(session, student.class_id, lesson), key)
    return votes if votes.total() >= FEWEST_VOTES else Counter()
