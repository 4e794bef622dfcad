"""What an activity has to work with."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar, cast

import streamlit as st

from turing.classroom.experiments.bot_chats import SayToBot
from turing.features.lessons import progress
from turing.game.formats import MAX_LINE
from turing.learning.unit.lessons import Lesson
from turing.learning.unit.steps import Activity
from turing.ui import visit
from turing.ui.forms import Form
from turing.ui.widgets import button

T = TypeVar("T")

MAX_LINES = 1500
"""Characters."""


@dataclass(frozen=True)
class Desk:
    lesson: Lesson
    activity: Activity

    @property
    def progress(self) -> progress.Progress:
        return progress.own_progress(visit.learner())[self.lesson.key]

    def key(self, name: str) -> str:
        """With the student's id, since a shared computer can change hands without a reload."""
        student = visit.learner().student
        return f"{student.id} {self.lesson.key} {self.activity.key} {name}"

    def state(self, name: str, start: Callable[[], T]) -> T:
        """Something to change in place, which lasts until the page is reloaded."""
        if (key := self.key(name)) not in st.session_state:
            st.session_state[key] = start()
        return cast(T, st.session_state[key])

    def shared(self, name: str) -> list[Any]:
        """Like `state`, but for all of the lesson's activities."""
        first = next(step.activity for step in self.lesson.steps if step.activity)
        return Desk(self.lesson, first).state(name, list)

    @property
    def is_done(self) -> bool:
        return self.progress.has_done(self.activity)

    def finish(self, when: bool = True) -> None:
        if when and not self.is_done:
            visit.learner().play(progress.Finish(self.lesson.key, self.activity.key))

    def kept(self) -> str:
        return self.progress.text(self.activity)

    def keep(self, text: str) -> None:
        visit.learner().play(progress.KeepWork(self.lesson.key, self.activity.key, text))

    def form(self, name: str) -> Form:
        return Form(name, self.lesson.key, self.activity.key)

    def message(self, label: str, send: Callable[[str], object], suggest: bool = True) -> None:
        """A box for one line, and the activity's suggestions for it."""
        with (
            self.form("message") as form,
            st.container(horizontal=True, vertical_alignment="bottom", wrap=False),
        ):
            form.submit("Send", send, form.text(label, max_chars=MAX_LINE), type="primary")
        if suggest and self.activity.lines:
            with st.container(horizontal=True, gap="xsmall", key="suggestions"):
                for line in self.activity.lines:
                    button(line, send, line, key=self.key(line), wrap=True)

    def say_who_reads(self, what: str) -> None:
        if not visit.learner().is_alone:
            st.caption(f"Your teacher can read {what}.")

    def line(self, text: str) -> str:
        """Something said to a bot, if the filter lets it by."""
        return visit.learner().play(SayToBot(text))

    def own_lines(self, label: str, save: str) -> list[str]:
        """A box of lines that is kept with the learner's progress."""
        with self.form("lines") as form:
            text = form.area(label, self.kept(), max_chars=MAX_LINES)
            form.submit(save, self.keep, text, type="primary")
        self.say_who_reads("these lines")
        return self.lines_from(self.activity.key)

    def lines_from(self, key: str) -> list[str]:
        """What the learner wrote in an activity of this lesson."""
        text = self.progress.text(self.lesson.tasks[key])
        return [line for line in text.splitlines() if any(map(str.isalnum, line))]
