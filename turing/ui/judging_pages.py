"""What Spot the bot and the Mirror share: their look, whose page it is, and making a move."""

from collections.abc import Sequence

import streamlit as st

from turing.classroom.people.classes import list_classes
from turing.store.tables import ClassRow
from turing.ui import report, teaching, visit
from turing.ui.markup import static

CSS = static("judging.css")
OWN = 0


def open_page(title: str) -> ClassRow | None:
    """The class that the teacher has chosen. None for a student, or a teacher on their own."""
    st.html(f"<style>{report.CSS}{CSS}</style>")
    school_class = list_classes(visit.teacher()) if visit.identity().teacher else []
    known = {row.id: row for row in school_class}
    with st.container(horizontal=True, vertical_alignment="center", key="page-title"):
        st.title(title)
        if not known:
            return None
        options = [*known, OWN]
        usual = st.session_state.get("class")
        chosen = st.selectbox(
            "For",
            options,
            options.index(usual) if usual in known else 0,
            lambda key: f"Class: {known[key].name}" if key else "Try it myself",
            label_visibility="collapsed",
            width=220,
        )
        if chosen:
            # The filter may have held back a fable that the teacher should see at once.
            with st.container(width="content"):
                teaching.alert_badge(chosen)
    return known.get(chosen)


def choose_part(parts: Sequence[str], key: str, first: str | None = None) -> str:
    """Unlike tabs, this draws only the part that is chosen."""
    if st.session_state.get(key) not in parts:
        st.session_state[key] = first or parts[0]
    chosen = st.segmented_control(
        "Part", parts, key=key, required=True, label_visibility="collapsed", width="stretch"
    )
    return chosen or parts[0]
