"""Who is in the class, who may join and speak, and what they answered."""

import streamlit as st

from turing.classroom.people import conduct
from turing.classroom.people.classes import roster
from turing.classroom.people.joining import TABLES
from turing.classroom.play import exit_question
from turing.store.tables import Standing, StudentRow
from turing.ui import teaching, visit
from turing.ui.widgets import button, note, show, showing_problems

school_class = teaching.chosen_class()
who = visit.teacher()
st.set_page_config(layout="wide")


def students() -> dict[int, StudentRow]:
    return {member.student.id: member.student for member in roster(who)}


known = students()


@st.fragment(run_every=2)
def members(show_codes: bool) -> None:
    if students().keys() != known.keys():
        st.rerun()
    for student in students().values():
        if student.standing is Standing.PENDING:
            with st.container(
                horizontal=True, vertical_alignment="center", key=f"pending-{student.id}"
            ):
                note(f"{student.name} asks to join.", "warning")
                button(
                    "Let in",
                    conduct.set_standing,
                    who,
                    student.id,
                    Standing.MEMBER,
                    key=f"in {student.id}",
                    type="primary",
                )
                button(
                    "Refuse",
                    conduct.set_standing,
                    who,
                    student.id,
                    Standing.REMOVED,
                    key=f"out {student.id}",
                )
    if known:
        show("roster", members=roster(who), show_codes=show_codes)
    else:
        note("Nobody has joined yet. Show the class code, and names will appear here.")
    if answers := exit_question.answers(who):
        st.subheader("Answers to the exit question")
        show("answers", answers=answers)


def one_student() -> None:
    labels = {id: f"{student.name} ({student.return_code[:2]}…)" for id, student in known.items()}
    chosen = st.selectbox(
        "Student",
        labels,
        None,
        labels.__getitem__,
        key="student",
        placeholder="Choose one to mute, remove or rename",
    )
    if not chosen:
        return
    student = known[chosen]
    removed = student.standing is Standing.REMOVED
    with st.container(horizontal=True):
        button(
            "Unmute" if student.muted else "Mute",
            conduct.set_muted,
            who,
            chosen,
            not student.muted,
        )
        button(
            "Readmit" if removed else "Remove",
            conduct.set_standing,
            who,
            chosen,
            Standing.MEMBER if removed else Standing.REMOVED,
        )
    with st.form(f"student {chosen}"):
        name = st.text_input("Name", student.name, autocomplete="off")
        table = st.number_input("Table", TABLES[0], TABLES[-1], student.table)
        if st.form_submit_button("Save student"):
            with showing_problems():
                conduct.edit_student(who, chosen, name, table)
                st.rerun()


teaching.heading("Students", school_class)
st.caption("Keep this page off the projector: it shows names and return codes.")
listing, acting = st.columns([3, 2], gap="medium")
with listing:
    members(st.toggle("Show return codes"))
with acting:
    one_student()
    st.link_button("Print return codes", f"/return-codes/{school_class.id}")
    teaching.class_switch(school_class, "locked", "Lock the class: nobody new can join")
    teaching.class_switch(school_class, "needs_approval", "New students need my approval")
    teaching.class_switch(
        school_class, "asks_table", "Ask for table numbers, and deal neighbours apart"
    )
    teaching.class_switch(
        school_class, "extra_time", "Extra time: twice as long for turns and verdicts"
    )
    button("Change the class code", conduct.change_code, who)
    st.caption(
        f"The code is {school_class.code}. Students who have joined stay in when it changes."
    )
