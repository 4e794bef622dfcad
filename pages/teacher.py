"""Today: the lesson in hand, a free round and the debrief. It is safe to project."""

import streamlit as st

from turing.classroom.people import classes
from turing.classroom.people.presence import Presence
from turing.classroom.people.teacher import Teacher
from turing.classroom.play import lobby, tournaments
from turing.features.lessons.ui.leading import lesson_controls
from turing.game.room import Phase
from turing.store.tables import ClassRow
from turing.ui.teacher import console, debrief, model, shell, status
from turing.ui.widgets import button, polling, watch


def play(teacher: Teacher) -> None:
    def situation() -> tuple[set[Phase], bool, bool, ClassRow]:
        """What the controls depend on, which may change on another screen or with the clock."""
        live = teacher.school.live_rounds(teacher.class_id)
        return (
            {round.phase(teacher.school.clock()) for round in live},
            any(round.times.paused_at for round in live),
            bool(classes.present(classes.roster(teacher), Presence.ASLEEP)),
            teacher.school_class,
        )

    phases, paused, sleepers, school_class = watch(1, situation)
    if school_class.lesson_step is not None:
        lesson_controls(teacher)
    joining, playing = st.columns(2, gap="medium")
    with joining:
        status.join_card(school_class)
        with st.container(horizontal=True, vertical_alignment="center"):
            st.link_button("Open the projector", "/projector", icon="📽️")
            st.page_link("pages/together.py", label="Projector only", icon="🙌")
            st.page_link("pages/play.py", label="Take a seat", icon="🎮")
        model.health()
        console.announcement_form(teacher)
        shell.class_switch(
            teacher, "learning_open", "Students may open lessons and labs between rounds"
        )
    with playing:
        polling(1)(status.round_status)(teacher)
        tournament = tournaments.progress(teacher)
        if phases:
            console.live_controls(teacher, phases, paused)
        if school_class.lobby:
            button("Close the lobby", lobby.shut_lobby, teacher, width="stretch")
        elif not phases and school_class.lesson_step is None:
            if tournament and not tournament.finished:
                console.tournament_controls(teacher, tournament)
            else:
                console.start_controls(teacher, sleepers)
                lesson_controls(teacher)
    status.tournament_table(teacher)


shell.page("", {"Play": play, "Debrief": debrief.draw})
