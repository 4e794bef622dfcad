"""What happened, as charts and questions for the projector."""

import streamlit as st

from turing.classroom.results.debrief import ALL, debrief, list_spans
from turing.ui import console, report, teaching, visit
from turing.ui.widgets import note

school_class = teaching.chosen_class()
st.set_page_config(layout="wide")
st.html(f"<style>{report.CSS}</style>")
teaching.heading("Debrief", school_class)
if school_class.lesson_step is not None:
    console.lesson_controls(school_class)
spans = list_spans(visit.teacher())


@st.fragment(run_every=3)
def watch_for_reveals() -> None:
    if list_spans(visit.teacher()) != spans:
        st.rerun()


if spans[ALL].round_ids:
    with st.container(horizontal=True, vertical_alignment="center"):
        key = st.selectbox(
            "Rounds",
            spans,
            format_func=lambda key: spans[key].label,
            key=f"debrief {school_class.id}",
            label_visibility="collapsed",
            width=340,
        )
        st.link_button("Printable report", f"/report/{school_class.id}?span={key}")
    shown = debrief(visit.teacher(), key)
    if shown.found.overall.share.total:
        for part, tab in zip(report.PARTS, st.tabs(list(report.PARTS.values())), strict=True):
            tab.html(report.part_html(shown, part))
    else:
        note("No verdicts count here. Practice rounds and voided rooms are left out.")
else:
    note("After the first reveal, this page shows how the class did and what to talk about.")
watch_for_reveals()
