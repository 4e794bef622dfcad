"""Trying a bot: in a test chat, or against the classic probes."""

import streamlit as st

from turing.bots.comparing import summary
from turing.bots.persona import Persona
from turing.classroom.experiments.session import LabSession
from turing.features.lab import experiments
from turing.features.lab.ui.parts import aside, prompt_expander, warn_if_no_model
from turing.game.formats import MAX_LINE
from turing.game.games import GAMES
from turing.ui import visit
from turing.ui.experiments import progress
from turing.ui.widgets import button, choice, note, show, showing_problems


def try_view(lab: LabSession, name: str, persona: Persona) -> None:
    with st.container():
        warn_if_no_model(persona)
        prompt_expander(lab, name, persona)
    if choice("test", ["Test chat", "Classic probes"]) == "Test chat":
        test_chat(lab, f"talk {name}", persona)
    else:
        probes(lab, f"probes {name}", persona)


def test_chat(lab: LabSession, name: str, persona: Persona) -> None:
    lab, above = lab, st.container()
    progress(lab, name)
    talk = experiments.talk_so_far(lab, name)
    with above:
        if talk and talk.branched_at:
            note(f"You carry on this game as {talk.you}. The other players do not see it.")
        show("lab/talk", talk=talk)
    with (
        st.form("say", clear_on_submit=True, border=False),
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        text = st.text_input(
            "Your message",
            max_chars=MAX_LINE,
            placeholder="Say something to it",
            autocomplete="off",
            label_visibility="collapsed",
        )
        sent = st.form_submit_button("Send", type="primary")
    if sent:
        with showing_problems():
            experiments.say(lab, name, persona, text)
            st.rerun()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        game = st.selectbox("Game for a new chat", GAMES, format_func=lambda key: GAMES[key].name)
        button("New chat", experiments.begin_talk, lab, name, game)
    aside(
        "Send nothing to let the bot speak next. Here it answers without its typing delay."
        + " Your teacher can read this chat." * (not visit.identity().teacher)
    )


def probes(lab: LabSession, name: str, persona: Persona) -> None:
    aside("Questions that judges use to catch bots. Two of them are Alan Turing's own.")
    button("Ask them all", experiments.probe, lab, name, persona, type="primary")
    experiment = progress(lab, name)
    if experiment and (answers := list(experiment.results)):
        if experiment.about != persona:
            note("You have changed the bot since these answers. Ask again to see the difference.")
        show("lab/probes", answers=answers, found=summary([new for _, new in answers]))
