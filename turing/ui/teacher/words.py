"""The class's own words for the filter, and the school's help line."""

import streamlit as st

from turing.classroom.filter import filter_of
from turing.classroom.people import conduct
from turing.classroom.people.teacher import Teacher
from turing.classroom.safeguarding.inbox import set_help_line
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
    with Form("help line", border=True) as form:
        line = form.text(
            "Your school's help line, shown to a student in any class who may be in distress",
            filter_of(teacher.school, teacher.class_id).help_line,
            placeholder="Come to the pastoral office at any time, or call Childline on 0800 1111.",
        )
        form.submit("Save the help line", set_help_line, teacher, line, saved="Saved.")
