"""Who is in the class, who may join and speak, and what they answered."""

import streamlit as st

from turing.classroom.people import conduct
from turing.classroom.people.classes import roster
from turing.classroom.people.joining import TABLES
from turing.classroom.people.teacher import Teacher
from turing.classroom.play import exit_question
from turing.store.tables import Standing
from turing.ui.forms import Form, pick
from turing.ui.teacher.shell import class_switch
from turing.ui.widgets import button, note, polling, show, watch


@polling(2)
def members(teacher: Teacher, show_codes: bool) -> None:
    everyone = roster(teacher)
    for student in (each.student for each in everyone):
        if student.standing is Standing.PENDING:
            decide = conduct.set_standing, teacher, student.id
            with st.container(horizontal=True, vertical_alignment="center"):
                note(f"{student.name} asks to join.", "warning")
                button("Let in", *decide, Standing.MEMBER, type="primary")
                button("Refuse", *decide, Standing.REMOVED)
    if everyone:
        show("roster", members=everyone, show_codes=show_codes)
    else:
        note("Nobody has joined yet. Show the class code, and names will appear here.")
    if answers := exit_question.answers(teacher):
        st.subheader("Answers to the exit question")
        show("answers", answers=answers)


def one_student(teacher: Teacher) -> None:
    labels = watch(2, lambda: {each.student.id: each.student.name for each in roster(teacher)})
    chosen = pick("Student", labels, teacher, placeholder="Choose one to mute, remove or rename")
    if not chosen:
        return
    student = teacher.school.student(chosen)
    removed = student.standing is Standing.REMOVED
    with st.container(horizontal=True):
        button(
            "Unmute" if student.muted else "Mute",
            conduct.set_muted,
            teacher,
            chosen,
            not student.muted,
        )
        standing = Standing.MEMBER if removed else Standing.REMOVED
        button("Readmit" if removed else "Remove", conduct.set_standing, teacher, chosen, standing)
    with Form("student", chosen, border=True) as form:
        name = form.text("Name", student.name)
        limits = {"min_value": TABLES[0], "max_value": TABLES[-1], "value": None}
        table = form.field(st.number_input, "Table", student.table, **limits)
        form.submit(
            "Save student", conduct.edit_student, teacher, chosen, name, table, saved="Saved."
        )


def draw(teacher: Teacher) -> None:
    st.caption("Keep this page off the projector: it shows names and return codes.")
    listing, acting = st.columns([3, 2], gap="medium")
    with listing:
        members(teacher, st.toggle("Show return codes"))
    with acting:
        one_student(teacher)
        st.link_button("Print return codes", f"/return-codes/{teacher.class_id}")
        class_switch(teacher, "locked", "Lock the class: nobody new can join")
        class_switch(teacher, "needs_approval", "New students need my approval")
        class_switch(teacher, "asks_table", "Ask for table numbers, and deal neighbours apart")
        class_switch(teacher, "extra_time", "Extra time: twice as long for turns and verdicts")
        class_switch(teacher, "shows_scores", "Show points and the scoreboard")
        button("Change the class code", conduct.change_code, teacher)
        code = teacher.school_class.code
        st.caption(f"The code is {code}. Students who have joined stay in when it changes.")
