"""Pieces of the teacher's pages."""

import streamlit as st

from turing.analysis.standings import FIELD_2014, PASS_MARK
from turing.classroom.people import classes, conduct
from turing.classroom.people.presence import Presence
from turing.classroom.play import exit_question, rehearsal, tournaments
from turing.classroom.results import oversight, scores
from turing.classroom.screen.student_screen import REVEAL_SECONDS
from turing.llm.models import Models
from turing.store.tables import ClassKind, ClassRow, Standing
from turing.ui import packs, visit
from turing.ui.lifespan import join_addresses, school
from turing.ui.widgets import note, show, showing_problems


def chosen_class() -> ClassRow:
    """The class that this tab works on. With none yet, the page stops at the form for one."""
    known = {row.id: row for row in classes.list_classes(visit.teacher())}
    if not known:
        st.title("Welcome, teacher")
        st.write("Make a class. You get a code that students join with, and it lasts all year.")
        new_class_form()
        st.subheader("No class today?")
        st.page_link("pages/alone.py", label="Play alone against the bots", icon="🧑‍💻")
        st.page_link("pages/lessons.py", label="Work through the lessons", icon="📖")
        rehearse_form()
        packs.offer()
        st.stop()
    if st.session_state.get("class") not in known:
        st.session_state["class"] = next(iter(known))
    return known[st.session_state["class"]]


def choose_class(class_id: int) -> None:
    classes.open_class(visit.teacher().of(class_id))
    st.session_state["class"] = class_id
    st.rerun()


def rehearse_form() -> None:
    with st.form("rehearse"):
        st.write("Try a whole lesson with simulated students, in a class of their own.")
        students = st.number_input("Simulated students", 1, 100, 8)
        if st.form_submit_button("Rehearse"):
            with showing_problems():
                choose_class(rehearsal.create_rehearsal(visit.teacher(), students).id)


def new_class_form() -> None:
    with st.form("new class"):
        name = st.text_input("Class name", placeholder="9B Computing", autocomplete="off")
        age = age_input(14)
        if st.form_submit_button("Make class", type="primary"):
            with showing_problems():
                choose_class(classes.create_class(visit.teacher(), name, age).id)


def age_input(value: int) -> int:
    ages = classes.AGES
    why = "Bots pretend to be about this age."
    return st.number_input("Students' age", ages[0], ages[-1], value, help=why)


def heading(title: str, school_class: ClassRow) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        show("heading", title=title, name=school_class.name)
        with st.container(width="content"):
            alert_badge(school_class.id)
        with st.popover("Change class"):
            rows = classes.list_classes(visit.teacher())
            labels = {row.id: f"{row.name} ({row.code})" for row in rows}
            picked = st.selectbox(
                "Class", labels, list(labels).index(school_class.id), labels.__getitem__
            )
            if picked != school_class.id:
                choose_class(picked)
            new_class_form()
            rehearse_form()
    if school_class.kind is ClassKind.REHEARSAL:
        note(
            "These students are simulated, and nothing here enters a real class's results. "
            "To join them, choose Play, then Take a seat."
        )


@st.fragment(run_every=2)
def alert_badge(class_id: int) -> None:
    """Says only where to look, because the screen may be projected."""
    held = oversight.held_back(visit.teacher().of(class_id), read=False)
    members = classes.roster(visit.teacher().of(class_id))
    pending = sum(member.student.standing is Standing.PENDING for member in members)
    show("badge", held=len(held), urgent=bool(held and held[0].worrying), pending=pending)


def join_card(school_class: ClassRow) -> None:
    addresses = join_addresses()
    show(
        "join_card",
        school_class=school_class,
        address=next(iter(addresses), None),
        others=addresses[1:],
    )
    if not addresses:
        note(
            "Other devices cannot reach this computer. Connect it to the same Wi-Fi as the "
            "students, then reload.",
            "warning",
        )


def round_status(class_id: int) -> None:
    """Safe to project: nothing here depends on where the bots are until the reveal."""
    members, school_class = (
        classes.roster(visit.teacher().of(class_id)),
        school().school_class(class_id),
    )
    round, tally = school().latest_round(class_id), oversight.results(visit.teacher().of(class_id))
    now = round.times.clock(school().clock()) if round else 0
    if round and tally and (school_class.lobby or now > round.times.reveal_at + REVEAL_SECONDS):
        round = None
    show(
        "round_status",
        here=len(classes.present(members, Presence.HERE)),
        asleep=len(classes.present(members, Presence.ASLEEP)),
        lobby=school_class.lobby,
        question=school_class.exit_question
        if exit_question.is_open(school(), school_class)
        else "",
        round=round,
        phase=round and round.times.phase(now),
        now=now,
        tally=tally,
        board=scores.board(school(), round)
        if round and tally and school_class.shows_scores
        else [],
    )


def tournament_table(class_id: int) -> bool:
    """Shown while the tournament is the last thing that the class played. Returns whether it is."""
    progress = tournaments.progress(visit.teacher().of(class_id))
    round = school().latest_round(class_id)
    if not (progress and round and round.row.tournament_id):
        return False
    if (
        round.times.clock(school().clock()) > round.times.reveal_at + REVEAL_SECONDS
        and progress.finished
    ):
        return False
    live = bool(school().live_rounds(class_id))
    show("standings", progress=progress, live=live, field=FIELD_2014, mark=PASS_MARK)
    return True


def teachers_models() -> Models:
    models = visit.teacher().school.models
    assert models, "The app always opens its school with models."
    return models


def class_switch(school_class: ClassRow, switch: conduct.Switch, label: str) -> None:
    was = getattr(school_class, switch)
    if st.toggle(label, was, key=f"{switch} {school_class.id} {was}") != was:
        conduct.set_switch(visit.teacher(), switch, not was)
        st.rerun()
