"""The teacher's main page: the class code and the round. It is safe to project."""

import streamlit as st

from turing.classroom.people import classes
from turing.classroom.people.presence import Presence
from turing.classroom.play import lobby, tournaments
from turing.game.room import Phase
from turing.llm.health import State
from turing.ui import console, teaching, visit
from turing.ui.lifespan import school
from turing.ui.widgets import button, note

school_class = teaching.chosen_class()
who = visit.teacher()
st.set_page_config(layout="wide")


def situation() -> tuple[set[Phase], bool, bool, object]:
    """What the controls depend on, which may change on another screen or with the clock."""
    sleepers = classes.present(classes.roster(who), Presence.ASLEEP)
    live = school().live_rounds(school_class.id)
    paused = any(round.times.paused_at for round in live)
    return (
        {round.phase(school().clock()) for round in live},
        paused,
        bool(sleepers),
        school().school_class(school_class.id),
    )


phases, paused, sleepers, _ = drawn_for = situation()


@st.fragment(run_every=1)
def status() -> None:
    if situation() != drawn_for:
        st.rerun()
    teaching.round_status(school_class.id)


@st.fragment(run_every=2)
def model_health() -> None:
    health = teaching.teachers_models().health()
    if health.state in (State.NO_OLLAMA, State.NO_MODEL):
        note(
            "No AI model is set up, so a built-in rule-based bot plays. Rounds still work.",
            "warning",
        )
        st.page_link("pages/bots.py", label="Set up the AI bots", icon="🤖")
    else:
        note(
            health.message,
            "good" if health.state is State.READY and not health.warning else "warning",
        )


teaching.heading("", school_class)
joining, playing = st.columns(2, gap="medium")
with joining:
    teaching.join_card(school_class)
    model_health()
    console.announcement_form(school_class)
    teaching.class_switch(
        school_class, "learning_open", "Students may open lessons and labs between rounds"
    )
with playing:
    if school_class.lesson_step is not None:
        console.lesson_controls(school_class)
    status()
    tournament = tournaments.progress(who)
    if phases:
        console.live_controls(school_class, phases, paused)
    if school_class.lobby:
        button("Close the lobby", lobby.shut_lobby, who, width="stretch")
    elif not phases and school_class.lesson_step is None:
        if tournament and not tournament.finished:
            console.tournament_controls(school_class, tournament)
        else:
            console.start_controls(school_class, sleepers)
            console.lesson_controls(school_class)
teaching.tournament_table(school_class.id)
