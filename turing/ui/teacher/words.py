"""The class's own words for the filter."""

import streamlit as st

from turing.classroom.people import conduct
from turing.classroom.people.teacher import Teacher
from turing.ui.forms import Form


def draw(teacher: Teacher) -> None:
    st.write(
        "The filter is always on. It holds back abuse and contact details, masks classmates' real "
        "names, and alerts you if a student may be in distress. It knows English best."
    )
    stored = teacher.school_class
    with Form("words", teacher, border=True) as form:
        block = form.area(
            "Also block these words or phrases, one a line", "\n".join(stored.block_words)
        )
        allow = form.area("Allow these, one a line", "\n".join(stored.allow_words))
        saved = "Saved. They hold from the next message."
        form.submit("Save words", conduct.set_words, teacher, block, allow, saved=saved)
