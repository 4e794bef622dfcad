"""What happened, as a story, its clues and questions for the projector."""

import streamlit as st

from turing.classroom.people.teacher import Teacher
from turing.classroom.results.debrief import ALL, debrief, latest_day, list_spans
from turing.ui import report
from turing.ui.widgets import note, watch


def draw(teacher: Teacher) -> None:
    st.html(f"<style>{report.CSS}</style>")
    spans = watch(3, lambda: list_spans(teacher))
    if spans[ALL].round_ids:
        with st.container(horizontal=True, vertical_alignment="center"):
            key = st.selectbox(
                "Rounds",
                spans,
                list(spans).index(latest_day(teacher)),
                format_func=lambda key: spans[key].label,
                key=f"debrief {teacher.class_id} {latest_day(teacher)}",
                label_visibility="collapsed",
                width=340,
            )
            st.link_button("Printable report", f"/report/{teacher.class_id}?span={key}")
        shown = debrief(teacher, key)
        if shown.found.overall.share.total:
            tabs = st.tabs([part.title for part in report.PARTS])
            for part, tab in zip(report.PARTS, tabs, strict=True):
                tab.html(report.part_html(shown, part))
        else:
            note("No verdicts count here. Practice rounds and voided rooms are left out.")
    else:
        note("After the first reveal, this page shows how the class did and what to talk about.")
