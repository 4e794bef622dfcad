"""Working through the lessons. `device` is the browser's own, and is checked on every call."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from limits import parse
from sqlmodel import select

from turing.analysis.shares import Share
from turing.classroom.experiments.wording import passed
from turing.classroom.filter import ruling_on
from turing.classroom.people import devices
from turing.classroom.people.learners import learner
from turing.classroom.school import School
from turing.features.lessons.tables import ProgressRow, progress_in, progress_of
from turing.game.moves import Refused, one_line
from turing.learning.unit.lessons import Lesson, find_lesson, lessons
from turing.learning.unit.steps import Question, Step, Task
from turing.store.tables import StudentRow

MAX_WRITING, MAX_WORK = 600, 4000
ACTIONS = parse("150/minute")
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
        return self.steps.rate == 1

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


def require_learner(school: School, device: str) -> StudentRow:
    return devices.require_member(school, learner(school, device))


def acting_learner(school: School, device: str) -> StudentRow:
    """For whatever costs the teacher's computer a write or a model's time."""
    student = require_learner(school, device)
    if not school.limiter.hit(ACTIONS, "lessons", str(student.id)):
        raise Refused("Slow down, and try again in a minute.")
    return student


def own_progress(school: School, device: str) -> dict[str, Progress]:
    return by_lesson(school.store.recall(progress_of, require_learner(school, device).id))


def find_task(lesson: str, key: str) -> Task:
    if not (task := find_lesson(lesson).tasks.get(key)):
        raise Refused("There is no such task.")
    return task


@contextmanager
def working_on(school: School, device: str, lesson: str, key: str) -> Iterator[ProgressRow]:
    find_task(lesson, key)
    with school.store.write() as session:
        student = acting_learner(school, device)
        theirs = select(ProgressRow).filter_by(student_id=student.id, lesson=lesson, task=key)
        row = session.exec(theirs).first() or ProgressRow(
            student_id=student.id, lesson=lesson, task=key, at=0
        )
        row.at = school.clock()
        yield row
        session.add(row)


def choose(school: School, device: str, lesson: str, key: str, text: str) -> None:
    """A question stays open until it is answered rightly. A vote is cast once."""
    question = find_task(lesson, key)
    if not isinstance(question, Question) or text not in [c.text for c in question.choices]:
        raise Refused("Choose one of the answers.")
    with working_on(school, device, lesson, key) as row:
        if not row.done and text not in row.tries:
            row.tries, row.done = [*row.tries, text], question.is_settled_by(text)


def finish(school: School, device: str, lesson: str, key: str) -> None:
    with working_on(school, device, lesson, key) as row:
        row.done = True


def keep_work(school: School, device: str, lesson: str, key: str, text: str) -> None:
    """Save what a learner is making in an activity, such as rules for ELIZA."""
    if len(text) > MAX_WORK:
        raise Refused(f"This can be at most {MAX_WORK:,} characters long.")
    for line in text.splitlines():
        check_text(school, device, line)
    with working_on(school, device, lesson, key) as row:
        row.text = text


def reflect(school: School, device: str, lesson: str, key: str, text: str) -> None:
    text = written(school, device, text)
    with working_on(school, device, lesson, key) as row:
        row.text, row.done = text, True


def argue(school: School, device: str, lesson: str, key: str, part: int, text: str) -> None:
    """Add the next part of a debate, which is kept a part to a line. Part 0 starts afresh."""
    text = written(school, device, text)
    with working_on(school, device, lesson, key) as row:
        row.text = "\n".join([*row.text.splitlines()[:part], text])


def written(school: School, device: str, text: str) -> str:
    if not (text := one_line(text, MAX_WRITING, "An answer")):
        raise Refused("Type your answer first.")
    # An essay on scams may well name what the chat forbids, so only distress is held back.
    if ruling_on(school, require_learner(school, device).class_id, text).action == "flag":
        check_text(school, device, text)
    return text


def check_text(school: School, device: str, text: str) -> None:
    """A child may confide in a bot what they would tell nobody else: the teacher must hear it."""
    passed(school, require_learner(school, device), text)


def first_choices(rows: Iterable[ProgressRow], key: str) -> Counter[str]:
    return Counter(row.tries[0] for row in rows if row.task == key and row.tries)


def class_vote(school: School, device: str, lesson: str, key: str) -> Counter[str]:
    """Empty until the learner has voted, and enough others too."""
    student, question = require_learner(school, device), find_task(lesson, key)
    if not own_progress(school, device)[lesson].has_done(question):
        return Counter()
    with school.store.read() as session:
        votes = first_choices(progress_in(session, student.class_id, lesson), key)
    return votes if votes.total() >= FEWEST_VOTES else Counter()
