"""A student's first screen."""

import streamlit as st

from turing.classroom.gate import play
from turing.classroom.people.classes import list_classes
from turing.classroom.people.joining import ComeBack, Join
from turing.learning.packs import PACKS, installed
from turing.ui import packs, visit
from turing.ui.lifespan import school
from turing.ui.widgets import show, showing_problems


def enter(move: Join | ComeBack) -> None:
    with showing_problems():
        play(school(), visit.visitor(), move)
        st.rerun()


def offered_code() -> str:
    """From the QR code; or, for the teacher, that of the class they have open."""
    own = list_classes(school(), visit.device()) if visit.identity().teacher else []
    return st.query_params.get("code", own[0].code if own else "")


with st.container(key="teacher-joins" if visit.identity().teacher else "join"):
    st.title("🤖 Turing Classroom")
    with st.form("join", border=False):
        code = st.text_input("Class code", offered_code(), autocomplete="off")
        name = st.text_input(
            "Your name", placeholder="Only your teacher sees it", autocomplete="off"
        )
        show("notice")
        refusal = st.empty()
        if st.form_submit_button("Join", type="primary", width="stretch"):
            with refusal:
                enter(Join(code, name))

    with st.expander("Played before? Use your return code"), st.form("return", border=False):
        return_code = st.text_input("Return code", autocomplete="off")
        if st.form_submit_button("Come back", width="stretch"):
            enter(ComeBack(return_code))

    if visit.identity().teacher:
        st.page_link("pages/alone.py", label="No class? Play alone", icon="🧑‍💻")
        packs.offer()
        if all(map(installed, PACKS)):
            st.caption("📦 The data packs for the lessons are installed.")
