"""Trying things on a bot, in the queue that live rounds go ahead of."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from limits import parse
from sqlmodel import Session

from turing.bots.cost import cost
from turing.bots.scene import Today
from turing.bots.what_if import NewLine
from turing.classroom.experiments.wording import shown_cause
from turing.classroom.filter import filter_of
from turing.classroom.moves import Move
from turing.classroom.people.classes import todays_facts
from turing.classroom.people.learner import Learner
from turing.classroom.people.teacher import Teacher
from turing.classroom.school import School
from turing.llm.lab_queue import Experiment
from turing.llm.request import Generate
from turing.store.tables import StudentRow

T = TypeVar("T")


@dataclass(frozen=True)
class TakeTurn(Move[None]):
    """It stores nothing, but the model's time is as limited as the store's."""

    limit = parse("90/minute")

    def apply(self, school: School, session: Session, student: StudentRow) -> None:
        pass


@dataclass(frozen=True)
class LabSession:
    """A learner who experiments, or the teacher trying a student's bot."""

    user: Learner | Teacher

    @property
    def school(self) -> School:
        return self.user.school

    @property
    def owner(self) -> int | str:
        return self.user.student.id if isinstance(self.user, Learner) else "teacher"

    @property
    def today(self) -> Today:
        school_class = self.school.school_class(self.user.class_id)
        return Today(school_class.age, todays_facts(school_class, self.school.clock()))

    def allowed(self, text: str) -> bool:
        return filter_of(self.school, self.user.class_id).allows(text)

    def shown(self, new: NewLine, players: tuple[str, ...]) -> NewLine:
        school, class_id = self.school, self.user.class_id
        line = replace(new.line, text=filter_of(school, class_id).masked(new.line.text, players))
        cause = new.cause and shown_cause(school, class_id, new.cause, players)
        return replace(new, line=line, cause=cause)

    def start(
        self, name: str, work: Callable[[Generate | None], Iterator[T]], steps: int
    ) -> Experiment[T]:
        if isinstance(self.user, Learner):
            self.user.play(TakeTurn())
        return self.school.lab.start(self.owner, name, work, steps, cost)

    def latest(self, name: str) -> Experiment[Any] | None:
        return self.school.lab.latest(self.owner, name)
