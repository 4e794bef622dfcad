"""The teacher's Next button."""

import streamlit as st

from turing.classroom.people.teacher import Teacher
from turing.features.lessons import first_lesson
from turing.ui.teacher import debrief
from turing.ui.widgets import button, show


def lesson_controls(teacher: Teacher) -> None:
    """The ready-made first lesson: where it has got to, and its Next button."""
    step, label = teacher.school_class.lesson_step, first_lesson.next_label(teacher)
    with st.container(border=True):
        show("lesson", steps=first_lesson.STEPS, current=step)
        with st.container(horizontal=True):
            kind = "secondary" if step is None else "primary"
            button(label, first_lesson.go_next, teacher, label, type=kind, width="stretch")
            if step is not None:
                button("Leave the lesson", first_lesson.leave_lesson, teacher, type="tertiary")
    if step == first_lesson.DEBRIEF:
        debrief.draw(teacher)
