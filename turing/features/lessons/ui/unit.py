"""Plans, slides and worksheets, each a click from the projector or the printer."""

import streamlit as st

from turing.classroom.people.teacher import Teacher
from turing.features.lessons import run
from turing.features.lessons.ui.guides import CSS, parts_of
from turing.learning.unit.lessons import every_lesson
from turing.ui.widgets import button, show


def teach(teacher: Teacher, key: str) -> None:
    run.begin(teacher, key)
    st.switch_page("pages/teacher.py", query_params={"part": "Lesson"})


def draw(teacher: Teacher) -> None:
    st.html(f"<style>{CSS}</style>")
    st.write(
        "Each lesson takes 45 minutes and needs no programming. Today runs it for you. "
        "Every part opens in a new tab with a Print button. Students cannot open them."
    )
    st.page_link("pages/lessons.py", label="Work through the lessons", icon="📖")
    runs = run.runs(teacher) if teacher.class_id else {}
    for guide in every_lesson().values():
        with st.container(border=True):
            show("lessons/guides/card", guide=guide, run=runs.get(guide.key))
            with st.container(horizontal=True, gap="xsmall"):
                if teacher.class_id:
                    button("Teach it now", teach, teacher, guide.key, type="primary")
                for part, name in parts_of(guide).items():
                    st.link_button(name, f"/guide/{guide.key}/{part}")
