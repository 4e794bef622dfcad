"""Plans, slides and worksheets, each a click from the projector or the printer."""

import streamlit as st

from turing.classroom.people.teacher import Teacher
from turing.features.lessons.ui.guides import CSS, parts_of
from turing.learning.unit.lessons import every_lesson
from turing.ui.widgets import show


def draw(_: Teacher) -> None:
    st.html(f"<style>{CSS}</style>")
    st.write(
        "Each lesson takes 45 minutes and needs no programming. Open the plan first. "
        "Every part opens in a new tab with a Print button. Students cannot open them."
    )
    st.page_link("pages/lessons.py", label="Work through the lessons", icon="📖")
    for guide in every_lesson().values():
        with st.container(border=True):
            show("lessons/guides/card", guide=guide)
            with st.container(horizontal=True, gap="xsmall"):
                for part, name in parts_of(guide).items():
                    address = f"/guide/{guide.key}/{part}"
                    st.link_button(name, address, type="primary" if part == "plan" else "secondary")
