"""The class code and the countdown, large enough for the back row."""

import streamlit as st

from turing.classroom.people import conduct
from turing.ui import visit
from turing.ui.lifespan import school
from turing.ui.teacher import status
from turing.ui.teacher.shell import alert_badge
from turing.ui.widgets import note, polling, show

teacher = visit.teacher()
st.set_page_config(layout="wide")


@polling(1)
def whole_screen() -> None:
    current = teacher.school_class
    if text := conduct.announcement(current, school().clock()):
        note(text, "warning")
    joining, playing = st.columns(2, gap="large", vertical_alignment="center")
    with joining:
        # Between a tournament's rounds, its table takes the place of the code.
        if school().live_rounds(teacher.class_id) or not status.tournament_table(teacher):
            status.join_card(current)
    with playing:
        status.round_status(teacher)
        show("house_rules")


with st.container(key="projector"):
    show("heading", title="", name=teacher.school_class.name)
    whole_screen()
alert_badge(teacher)
