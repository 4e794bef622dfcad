"""Trying a bot: chat with it, tap a reply to see why or to teach it, or ask it the tough ones."""

import streamlit as st

from turing.bots.persona import Persona
from turing.classroom.experiments.session import LabSession
from turing.features.lab import experiments, tryouts
from turing.features.lab.tryouts import Exchange, Tryout
from turing.features.lab.ui.parts import aside, warn_if_no_model
from turing.game.formats import MAX_LINE
from turing.game.games import GAMES
from turing.ui import visit
from turing.ui.experiments import progress, wait_for
from turing.ui.forms import Form
from turing.ui.widgets import button, key_for, note, show

HEIGHT = 330


def draw(lab: LabSession, name: str, persona: Persona, bot_id: int | None = None) -> None:
    """With a `bot_id`, the bot is the learner's own, and they can teach it."""
    tryout, state = tryouts.current(lab, name), st.session_state
    tough = f"tough {key_for(name, persona.source)}"
    with st.container():
        show("lab/bot", title=persona.title)
        warn_if_no_model(persona)
    if state.get("showing") == tough:
        button("Back to the chat", state.pop, "showing")
        if (experiment := progress(lab, tough)) and experiment.results:
            show("lab/probes", answers=list(experiment.results))
        return
    chat(lab, tryout, persona)
    with (
        Form("say", name) as form,
        st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"),
    ):
        options = {"placeholder": "Say something", "label_visibility": "collapsed"}
        text = form.text("Your message", max_chars=MAX_LINE, **options)
        form.submit("Send", tryouts.say, lab, name, persona, text, type="primary")

    def ask_the_tough_ones() -> None:
        state["showing"] = tough
        experiments.probe(lab, tough, persona)

    with st.container(horizontal=True, gap="xsmall"):
        button("Ask it the tough ones", ask_the_tough_ones)
        if game := st.menu_button("New chat", GAMES, format_func=lambda key: GAMES[key].name):
            tryouts.keep(lab, name, Tryout.of_game(lab.school, game))
            st.rerun()
    if not visit.identity().teacher:
        aside("Your teacher can read this chat.")
    # Only while the chat still holds it, since what the teacher hides must leave every screen.
    for exchange in filter(None, tryout.exchanges):
        if id(exchange) == state.get("tapped"):
            explain(exchange, None if persona.kind == "eliza" else bot_id)


def chat(lab: LabSession, tryout: Tryout, persona: Persona) -> None:
    talk = tryout.talk
    waiting = talk.is_waiting(lab.school.clock())
    with st.container(height=HEIGHT, autoscroll=True, gap="xsmall", key="lab-log"):
        show("lab/talk", tryout=tryout)
        for exchange in tryout.exchanges:
            if not exchange:
                show("lab/exchange", said="", new=None)
                continue
            with st.container(key=f"lab-reply-{id(exchange)}", gap=None):
                show("lab/exchange", said=exchange[0], new=exchange[1])
                tapped = {"tapped": id(exchange)}
                button("Why?", st.session_state.update, tapped, key=f"why-{id(exchange)}")
        if talk.asked or (talk.answers and tryout.source != persona.source):
            show("lab/exchange", said=talk.asked, new=None)
        if waiting and talk.job:
            wait_for(talk.job, "Use rules instead")
        elif talk.job and talk.job.problem:
            note(f"{talk.job.problem} Rules answered instead.", "warning")


def put_away() -> None:
    st.session_state.pop("tapped", None)


@st.dialog("Why did it say that?", on_dismiss=put_away)
def explain(exchange: Exchange, bot_id: int | None) -> None:
    said, new = exchange
    show("lab/why", new=new)
    if not bot_id:
        return

    def teach(heard: str, answer: str) -> None:
        tryouts.teach(visit.learner(), bot_id, heard, answer)
        put_away()

    with Form("teach", bot_id, said) as form:
        heard = form.text("When someone says", said, max_chars=MAX_LINE)
        answer = form.text("It should say", max_chars=MAX_LINE)
        form.submit("Teach it", teach, heard, answer, type="primary")
