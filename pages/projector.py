"""The class code and the countdown, large enough for the back row."""

import streamlit as st

from turing.classroom.people import conduct
from turing.ui import teaching, visit
from turing.ui.lifespan import school
from turing.ui.widgets import note, show

school_class = teaching.chosen_class()
st.set_page_config(layout="wide")


@st.fragment(run_every=1)
def whole_screen() -> None:
    current = visit.teacher().school_class
    if text := conduct.announcement(current, school().clock()):
        note(text, "warning")
    joining, playing = st.columns(2, gap="large", vertical_alignment="center")
    with joining:
        # Between a tournament's rounds, its table takes the place of the code.
        if school().live_rounds(school_class.id) or not teaching.tournament_table(school_class.id):
            teaching.join_card(current)
    with playing:
        teaching.round_status(school_class.id)
        show("house_rules")


with st.container(key="projector"):
    show("heading", title="", name=school_class.name)
    whole_screen()
teaching.alert_badge(school_class.id)
