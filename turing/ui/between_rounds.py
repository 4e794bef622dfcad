"""Keeps a student who is on a lesson or in a lab within the teacher's reach."""

import streamlit as st

from turing.classroom.people.conduct import announcement
from turing.classroom.people.learner import may_learn
from turing.classroom.people.presence import note_presence
from turing.classroom.play import exit_question
from turing.ui import visit
from turing.ui.lifespan import school
from turing.ui.widgets import note, polling


@polling(2)
def listen_to_teacher() -> None:
    student = visit.identity().student
    if not student or not may_learn(school(), student):
        st.rerun()
    note_presence(school(), student)
    school_class = school().school_class(student.class_id)
    asked = exit_question.is_open(school(), school_class)
    if school().is_playing(student) or (
        asked and not exit_question.has_answered(school(), school_class, student)
    ):
        st.switch_page("pages/play.py")
    if text := announcement(school_class, school().clock()):
        note(f"📣 Teacher: {text}", "warning")
