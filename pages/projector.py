"""The class code and the countdown, large enough for the back row."""

import streamlit as st

from turing.classroom.people import classes, conduct
from turing.ui import teaching
from turing.ui.lifespan import school
from turing.ui.visit import device
from turing.ui.widgets import note, show

taught = teaching.chosen_class()
st.set_page_config(layout="wide")


@st.fragment(run_every=1)
def whole_screen() -> None:
    current = classes.teachers_class(school(), device(), taught.id)
    if text := conduct.announcement(current, school().clock()):
        note(text, "warning")
    joining, playing = st.columns(2, gap="large", vertical_alignment="center")
    with joining:
        # Between a tournament's rounds, its table takes the place of the code.
        if school().live_rounds(taught.id) or not teaching.tournament_table(taught.id):
            teaching.join_card(current)
    with playing:
        teaching.round_status(taught.id)
        show("house_rules")


with st.container(key="projector"):
    show("heading", title="", name=taught.name)
    whole_screen()
teaching.alert_badge(taught.id)
