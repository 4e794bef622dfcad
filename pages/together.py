"""One screen for the whole class: question a volunteer and a bot, then vote by a show of hands."""

import streamlit as st

from turing.bots.levels import LEVELS
from turing.classroom.experiments.show_of_hands import Hands
from turing.classroom.people import classes
from turing.features.projector_game.stage import MOST_HANDS, MOST_QUESTIONS, SECONDS, Screen, Setup
from turing.features.projector_game.ui import stage
from turing.game.formats import MAX_LINE
from turing.ui import teaching, visit
from turing.ui.lifespan import school
from turing.ui.markup import static
from turing.ui.widgets import button, note, show, showing_problems

screen = stage().screen()


def set_up() -> None:
    usual = st.session_state.get("together setup", Setup())
    level = st.selectbox(
        "Kind of bot", LEVELS, list(LEVELS).index(usual.level), lambda number: LEVELS[number].name
    )
    st.caption(LEVELS[level].description)
    seconds = st.select_slider("Seconds for each answer", SECONDS, usual.seconds)
    known = {row.id: row.name for row in classes.list_classes(visit.teacher())}
    class_id = None
    if known:
        chosen = [str(key) == st.session_state.get("class") for key in known]
        class_id = st.selectbox(
            "Class, for its filter words and names",
            known,
            chosen.index(max(chosen)),
            known.__getitem__,
        )
    visible = st.checkbox(
        "Let the volunteer see their typing. I will blank the projector for every answer.",
        not usual.hide_typing,
    )
    if not teaching.teachers_models().ready:
        note("No AI model is ready, so rules play the bot. The game still works.", "warning")
    if st.button("Start", type="primary", width="stretch"):
        with showing_problems():
            st.session_state["together setup"] = setup = Setup(
                level, seconds, class_id, not visible
            )
            stage().start(setup)
            st.rerun()


def one_line_form(key: str, label: str, send: str) -> str | None:
    """What was typed, on the run in which it is sent."""
    with (
        st.form(key, clear_on_submit=True, border=False),
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        text = st.text_input(label, max_chars=MAX_LINE, autocomplete="off")
        return text if st.form_submit_button(send, type="primary") else None


def ask(number: int) -> None:
    text = one_line_form(f"question {number}", "The class's question", "Ask")
    if text is not None:
        with showing_problems():
            stage().ask(text)
            st.rerun()


@st.fragment(run_every=1)
def countdown() -> None:
    latest = stage().screen()
    if latest != screen:
        st.rerun()
    show("projector_game/question", screen=latest, now=school().clock())


def answer(number: int, hidden: bool) -> None:
    # stage.css knows the hidden field by this label.
    label = "Volunteer's secret answer" if hidden else "Volunteer's answer"
    text = one_line_form(f"answer {number}", label, "Send")
    if text is not None:
        with showing_problems():
            stage().answer(text)


def vote() -> None:
    with st.popover("Vote and reveal"), st.form("hands", border=False):
        counts = [
            st.number_input(label, 0, MOST_HANDS)
            for label in (
                "Hands for: A is the bot",
                "Hands for: B is the bot",
                "Hands for: not sure",
            )
        ]
        if st.form_submit_button("Reveal", type="primary", width="stretch"):
            with showing_problems():
                stage().reveal(Hands(*counts))
                st.rerun()


def play(screen: Screen) -> None:
    number = len(screen.exchanges) + 1
    show("projector_game/chat", screen=screen)
    if screen.question:
        countdown()
        answer(number, screen.setup.hide_typing)
    elif number <= MOST_QUESTIONS:
        ask(number)
    with st.container(horizontal=True):
        if screen.exchanges and not screen.question:
            vote()
        with st.popover("Stop"):
            button("End with no reveal", stage().end, type="primary")


def held_back() -> None:
    """The same words for swearing and for distress, because the class can read them."""
    held = stage().held_back()
    if held and st.toggle("Some text was kept back. Turn the projector off, then read it today."):
        show("projector_game/held", held=held)
        button("I have read these", stage().forget_held)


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
    held_back()
