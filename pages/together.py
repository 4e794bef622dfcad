"""One screen: question a volunteer and a bot, as a class or by passing the device."""

from collections.abc import Callable
from dataclasses import replace

import streamlit as st

from turing.bots.levels import LEVELS
from turing.classroom.experiments.show_of_hands import Hands
from turing.classroom.play.alone import is_just_me
from turing.features.projector_game.stage import MOST_HANDS, MOST_QUESTIONS, SECONDS, Screen, Setup
from turing.features.projector_game.ui import stage
from turing.game.formats import MAX_LINE
from turing.ui import visit
from turing.ui.forms import Form, confirm
from turing.ui.lifespan import school
from turing.ui.markup import static
from turing.ui.teacher.shell import teachers_models
from turing.ui.widgets import (
    MAIN_BUTTON,
    button,
    choice,
    note,
    polling,
    show,
    showing_problems,
    watch,
)

screen = stage().screen()
CLASS, PASSING = "A class", "Two of us"


def set_up(passing: bool) -> None:
    usual = st.session_state.get("together setup", Setup())
    level = st.selectbox(
        "Kind of bot", LEVELS, list(LEVELS).index(usual.level), lambda number: LEVELS[number].name
    )
    st.caption(LEVELS[level].description)
    setup = replace(usual, level=level, class_id=visit.teacher().class_id or None, passing=passing)
    if not passing:
        seconds = st.select_slider("Seconds for each answer", SECONDS, usual.seconds)
        visible = st.checkbox(
            "Let the volunteer see their typing. I will blank the projector for every answer.",
            not usual.hide_typing,
        )
        setup = replace(setup, seconds=seconds, hide_typing=not visible)
    if not teachers_models().ready:
        note("No AI model is ready, so rules play the bot. The game still works.", "warning")
    if st.button("Start", **MAIN_BUTTON):
        with showing_problems():
            st.session_state["together setup"] = setup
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


def accuse() -> None:
    for side, hands in (("A", Hands(1, 0)), ("B", Hands(0, 1))):
        button(f"{side} is the bot", stage().reveal, hands, key=f"accuse {side}")


def pass_round(screen: Screen, number: int) -> None:
    show("projector_game/passing", screen=screen)
    if screen.turn == "answer":
        one_line_form(number, "Your answer", "Send", stage().answer)
    elif screen.turn == "pass back":
        button("I am the judge: show the answers", stage().take_back, **MAIN_BUTTON)
    elif watch(1, stage().screen) != screen:
        st.rerun()


def play(screen: Screen) -> None:
    number, passing = len(screen.exchanges) + 1, screen.setup.passing
    if screen.turn:
        pass_round(screen, number)
    else:
        show("projector_game/chat", screen=screen)
        if screen.question:
            countdown()
            answer(number, screen.setup.hide_typing)
        elif number <= MOST_QUESTIONS:
            label = "The judge's question" if passing else "The class's question"
            one_line_form(number, label, "Ask", stage().ask)
    with st.container(horizontal=True):
        if screen.exchanges and not screen.question:
            (accuse if passing else vote)()
        confirm("Stop", "Nobody learns which was the bot.", stage().end, sure="End with no reveal")


st.set_page_config(layout="wide")
st.html(f"<style>{static('together.css')}</style>")
with st.container(key="together"):
    if not screen:
        passing = is_just_me(visit.teacher()) or choice("way", [CLASS, PASSING]) == PASSING
        rules, choices = st.columns([3, 2], gap="large")
        with rules:
            show("projector_game/rules", passing=passing)
        with choices:
            set_up(passing)
    elif screen.reveal:
        chat, findings = st.columns([3, 2], gap="large")
        with chat:
            show("projector_game/chat", screen=screen)
        with findings:
            show("projector_game/reveal", screen=screen)
            button("Play again", stage().end, type="primary")
    else:
        play(screen)
