"""Today: the lesson in hand, a free round and the debrief."""

import streamlit as st

from turing.classroom.people import attention, classes
from turing.classroom.people.presence import Presence
from turing.classroom.people.teacher import Teacher
from turing.classroom.play import lobby, tournaments
from turing.classroom.show.steps import show_in
from turing.features.lab import contest, leaderboard
from turing.features.lab.tables import Status
from turing.features.lab.ui.parts import lab_style
from turing.features.lessons import run
from turing.features.lessons.ui import leading
from turing.features.lessons.ui.guides import CSS
from turing.game.room import Phase
from turing.ui.teacher import console, debrief, model, shell, status
from turing.ui.teacher.show import preview
from turing.ui.widgets import button, polling, show, watch


def watch_the_class(teacher: Teacher) -> tuple[set[Phase], bool]:
    """The live rounds' phases, and whether they are paused."""

    def situation() -> tuple[set[Phase], bool, object]:
        """What the controls depend on, which may change on another screen or with the clock."""
        live, now = teacher.school.live_rounds(teacher.class_id), teacher.school.clock()
        others = (
            teacher.school_class,
            run.next_label(teacher),
            is_show_on(teacher),
            attention.is_eyes_front(teacher.school_class, now),
            has_sleepers(teacher),
        )
        return {each.phase(now) for each in live}, any(r.times.paused_at for r in live), others

    return watch(1, situation)[:2]


def is_show_on(teacher: Teacher) -> bool:
    return bool(show_in(teacher.school, teacher.class_id))


def has_sleepers(teacher: Teacher) -> bool:
    return bool(classes.present(classes.roster(teacher), Presence.ASLEEP))


def state_of_play(teacher: Teacher, phases: set[Phase], paused: bool) -> None:
    polling(1)(status.round_status)(teacher)
    if is_show_on(teacher):
        preview(teacher, with_next=not run.place(teacher))
    elif phases:
        console.live_controls(teacher, phases, paused)
    if teacher.school_class.lobby:
        button("Close the lobby", lobby.shut_lobby, teacher, width="stretch")


def the_room(teacher: Teacher) -> None:
    status.join_card(teacher.school_class)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.link_button("Open the projector", "/projector", icon="📽️")
        leading.eyes_front(teacher)
        st.page_link("pages/together.py", label="Projector only", icon="🙌")
        st.page_link("pages/play.py", label="Take a seat", icon="🎮")
    model.health()
    console.announcement_form(teacher)


def lesson(teacher: Teacher) -> None:
    st.html(f"<style>{CSS}</style>")
    phases, paused = watch_the_class(teacher)
    if at := run.place(teacher):
        led_lesson(teacher, at, phases, paused)
        return
    leading_side, joining = st.columns(2, gap="medium")
    with joining:
        the_room(teacher)
    with leading_side:
        if not phases:
            leading.chooser(teacher)
        state_of_play(teacher, phases, paused)


def led_lesson(teacher: Teacher, at: run.Place, phases: set[Phase], paused: bool) -> None:
    leading.timeline(teacher, at)
    if any(beat.play and beat.play.contest for beat in at.lesson.run[at.number :]):
        entries_waiting(teacher)
    leading_side, showing = st.columns([2, 3], gap="medium")
    with leading_side:
        leading.controls(teacher, at, bool(phases) and not is_show_on(teacher))
        with st.container(horizontal=True, vertical_alignment="center"):
            st.link_button("Open the projector", "/projector", icon="📽️")
            with st.popover("Class code"):
                status.join_card(teacher.school_class)
            with st.popover("Announce"):
                console.announcement_form(teacher)
    with showing:
        if phases or (at.beat.play and at.is_played):
            state_of_play(teacher, phases, paused)
        elif at.beat.shows == "join":
            status.join_card(teacher.school_class)
            state_of_play(teacher, phases, paused)
            model.health()
        elif at.beat.shows == "debrief":
            debrief.draw(teacher)
        elif at.beat.shows == "contest":
            lab_style()
            show("lab/leaderboard", found=leaderboard.for_teacher(teacher), me=None)
        else:
            show("lessons/preview", beat=at.beat)


def entries_waiting(teacher: Teacher) -> None:
    if count := sum(each.row.status is Status.WAITING for each in contest.class_entries(teacher)):
        label = f"**Contest entries that cannot play until you approve them: {count}**"
        shell.link("bots", "Contest", label, "🏆")


def free_round(teacher: Teacher) -> None:
    phases, paused = watch_the_class(teacher)
    playing, joining = st.columns(2, gap="medium")
    with joining:
        the_room(teacher)
    with playing:
        state_of_play(teacher, phases, paused)
        if not phases and not teacher.school_class.lobby:
            if (tournament := tournaments.progress(teacher)) and not tournament.finished:
                console.tournament_controls(teacher, tournament)
            else:
                console.start_controls(teacher, has_sleepers(teacher))
    status.tournament_table(teacher)


shell.page("", {"Lesson": lesson, "Free round": free_round, "Debrief": debrief.draw})
