"""How far each student has got in the lessons, and what the class answered."""

import streamlit as st

from turing.classroom.people.teacher import Teacher
from turing.features.lessons.markbook import markbook
from turing.features.lessons.ui.guides import CSS
from turing.learning.unit.lessons import lessons
from turing.ui.widgets import choice, note, polling, show


def draw(teacher: Teacher) -> None:
    st.html(f"<style>{CSS}</style>")
    if not teacher.school_class.learning_open:
        note("The lessons are closed to this class. Open them on Today.", "warning")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        view = choice("show", ("Students", "Answers", "Writing"))
        titles = {key: f"{each.number}. {each.title}" for key, each in lessons().items()}
        key = st.selectbox(
            "Lesson", titles, format_func=titles.__getitem__, disabled=view == "Students", width=340
        )
    latest(teacher, view, key)


@polling(5)
def latest(teacher: Teacher, view: str, key: str) -> None:
    book = markbook(teacher)
    if book.students:
        show(f"lessons/class_{view.lower()}", book=book, lessons=lessons(), lesson=lessons()[key])
    else:
        note("When students have joined and opened Lessons, their progress shows here.")
