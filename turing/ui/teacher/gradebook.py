"""The gradebook, and the ways in which its marks leave the app."""

import streamlit as st

from turing.classroom.people.teacher import Teacher
from turing.classroom.results.gradebook import gradebook
from turing.ui.widgets import note, show, styles


def draw(teacher: Teacher) -> None:
    styles("marks.css")
    book = gradebook(teacher)
    if not (book.students and book.columns):
        note("Marks show here once students have begun a lesson, or you have typed some in.")
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        st.link_button("Download for Excel", f"/download/marks-{teacher.class_id}.csv")
        st.link_button("Print a page for each student", f"/marks/{teacher.class_id}")
        st.button("Refresh")
    show("gradebook", book=book)
