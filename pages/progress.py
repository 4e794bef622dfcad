"""How far each student has got in the lessons, and what the class answered."""

import streamlit as st

from turing.features.lessons.markbook import markbook
from turing.features.lessons.ui.guides import CSS
from turing.learning.unit.lessons import lessons
from turing.ui import teaching, visit
from turing.ui.widgets import note, show

school_class = teaching.chosen_class()
st.set_page_config(layout="wide")
st.html(f"<style>{CSS}</style>")
teaching.heading("Progress", school_class)
if not school_class.learning_open:
    note("The lessons are closed to this class. Open them on the Class page.", "warning")
with st.container(horizontal=True, vertical_alignment="bottom"):
    view = st.segmented_control(
        "Show", ("Students", "Answers", "Writing"), default="Students", required=True
    )
    titles = {key: f"{each.number}. {each.title}" for key, each in lessons().items()}
    key = st.selectbox(
        "Lesson", titles, format_func=titles.__getitem__, disabled=view == "Students", width=340
    )


@st.fragment(run_every=5)
def latest() -> None:
    book = markbook(visit.teacher())
    if book.students:
        show(f"lessons/class_{view.lower()}", book=book, lessons=lessons(), lesson=lessons()[key])
    else:
        note("When students have joined and opened Lessons, their progress shows here.")


latest()
