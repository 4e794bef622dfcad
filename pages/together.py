"""One screen for the whole class: question a volunteer and a bot, then vote by a show of hands."""

from collections.abc import Callable

import streamlit as st

from turing.bots.levels import LEVELS
from turing.classroom.experiments.show_of_hands import Hands
from turing.features.projector_game.stage import MOST_HANDS, MOST_QUESTIONS, SECONDS, Screen, Setup
from turing.features.projector_game.ui import stage
from turing.game.formats import MAX_LINE
from turing.ui import visit
from turing.ui.forms import Form, confirm
from turing.ui.lifespan import school
from turing.ui.markup import static
from turing.ui.teacher.shell import teachers_models
from turing.ui.widgets import button, note, polling, show, showing_problems

screen = stage().screen()


def set_up() -> None:
    usual = st.session_state.get("together setup", Setup())
    level = st.selectbox(
        "Kind of bot", LEVELS, list(LEVELS).index(usual.level), lambda number: LEVELS[number].name
    )
    st.caption(LEVELS[level].description)
    seconds = st.select_slider("Seconds for each answer", SECONDS, usual.seconds)
    class_id = visit.teacher().class_id or None
    visible = st.checkbox(
        "Let the volunteer see their typing. I will blank the projector for every answer.",
        not usual.hide_typing,
    )
    if not teachers_models().ready:
        note("No AI model is ready, so rules play the bot. The game still works.", "warning")
    if st.button("Start", type="primary", width="stretch"):
        with showing_problems():
            st.session_state["together setup"] = setup = Setup(
                level, seconds, class_id, not visible
            )
            stage().start(setup)
            st.rerun()


def one_line_form(number: int, label: str, send: str, action: Callable[[str], None]) -> None:
    with Form(label, number) as form, st.container(horizontal=True, vertical_alignment="bottom"):
        form.submit(send, action, form.text(label, max_chars=MAX_LINE), type="primary")


@polling(1)
def countdown() -> None:
    latest = stage().screen()
    if latest != screen:
        st.rerun()
    show("projector_game/question", screen=latest, now=school().clock())


def answer(number: int, hidden: bool) -> None:
    # stage.css knows the hidden field by this label.
    label = "Volunteer's secret answer" if hidden else "Volunteer's answer"
    one_line_form(number, label, "Send", stage().answer)


def vote() -> None:
    with st.popover("Vote and reveal"), Form("hands") as form:
        counts = [
            form.field(st.number_input, f"Hands for: {what}", 0, min_value=0, max_value=MOST_HANDS)
            for what in ("A is the bot", "B is the bot", "not sure")
        ]
        form.submit("Reveal", stage().reveal, Hands(*counts), type="primary", width="stretch")


def play(screen: Screen) -> None:
    number = len(screen.exchanges) + 1
    show("projector_game/chat", screen=screen)
    if screen.question:
        countdown()
        answer(number, screen.setup.hide_typing)
    elif number <= MOST_QUESTIONS:
        one_line_form(number, "The class's question", "Ask", stage().ask)
    with st.container(horizontal=True):
        if screen.exchanges and not screen.question:
            vote()
        confirm("Stop", "Nobody learns which was the bot.", stage().end, sure="End with no reveal")


st.set_page_config(layout="wide")
st.html(f"<style>{static('together.css')}</style>")
with st.container(key="together"):
    if not screen:
        rules, choices = st.columns([3, 2], gap="large")
        with rules:
            show("projector_game/rules")
        with choices:
            set_up()
    elif screen.reveal:
        chat, findings = st.columns([3, 2], gap="large")
        with chat:
            show("projector_game/chat", screen=screen)
        with findings:
            show("projector_game/reveal", reveal=screen.reveal, answers=len(screen.exchanges))
            button("Play again", stage().end, type="primary")
    else:
        play(screen)
