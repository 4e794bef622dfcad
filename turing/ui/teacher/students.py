"""Who is in the class, who may join and speak, and what they answered."""

import streamlit as st

from turing.classroom.people import class_list, conduct
from turing.classroom.people.classes import roster
from turing.classroom.people.joining import TABLES
from turing.classroom.people.teacher import Teacher
from turing.classroom.play import exit_question
from turing.classroom.records.merging import merge_students
from turing.classroom.results.gradebook import Gradebook, gradebook
from turing.store.tables import Standing, StudentRow
from turing.ui.forms import Form, confirm, pick, switch
from turing.ui.teacher import list_form
from turing.ui.teacher.shell import class_switch
from turing.ui.widgets import button, key_for, note, polling, show, styles, watch

SUPPORT = {
    "extra_time": "Twice as long for verdicts and the quiz",
    "suggestions": "Suggested questions to tap in a chat",
}


@polling(2)
def members(teacher: Teacher, show_codes: bool, book: Gradebook) -> None:
    everyone = roster(teacher)
    for student in (each.student for each in everyone):
        if student.standing is Standing.PENDING:
            decide = conduct.set_standing, teacher, student.id
            with st.container(horizontal=True, vertical_alignment="center"):
                note(f"{student.name} asks to join.", "warning")
                button("Let in", *decide, Standing.MEMBER, type="primary")
                button("Refuse", *decide, Standing.REMOVED)
    if everyone:
        show("roster", members=everyone, show_codes=show_codes, book=book)
    else:
        note("Nobody has joined yet. Add a class list, or just show the class code.")
    if answers := exit_question.answers(teacher):
        st.subheader("Answers to the exit question")
        show("answers", answers=answers)


def one_student(teacher: Teacher) -> None:
    labels = watch(2, lambda: {each.student.id: each.student.name for each in roster(teacher)})
    chosen = pick("Student", labels, teacher, placeholder="Choose one to support, mute or change")
    if not chosen:
        return
    student, who = teacher.school.student(chosen), (teacher, chosen)
    removed = student.standing is Standing.REMOVED
    with st.container(horizontal=True):
        button("Unmute" if student.muted else "Mute", conduct.set_muted, *who, not student.muted)
        standing = Standing.MEMBER if removed else Standing.REMOVED
        button("Readmit" if removed else "Remove", conduct.set_standing, *who, standing)
        button("Mark absent", class_list.mark_absent, *who)
    for support, label in SUPPORT.items():
        switch(label, getattr(student, support), class_list.set_support, *who, support)
    with Form("student", chosen, border=True) as form:
        with st.container(horizontal=True):
            name = form.text("Name", student.name)
            limits = {"min_value": TABLES[0], "max_value": TABLES[-1], "value": None}
            table = form.field(st.number_input, "Table", student.table, width=130, **limits)
        form.submit("Save student", conduct.edit_student, *who, name, table, saved="Saved.")
    with st.expander("Login card, merging and record"):
        login_card(teacher, student)
        merge_form(teacher, student, labels)
        safety = "?safety" * st.checkbox("Include safety records, such as held-back lines")
        address = f"/download/record-{teacher.class_id}-{chosen}.html{safety}"
        st.link_button("Download their whole record", address)


def login_card(teacher: Teacher, student: StudentRow) -> None:
    with st.container(horizontal=True):
        st.link_button("Print their card", f"/login-cards/{teacher.class_id}?student={student.id}")
        warning = f"{student.name} gets new pictures and a new return code, and is signed out."
        done = f"{student.name} has a new login card."
        reset = class_list.reset_card, teacher, student.id
        confirm("Reset their card", warning, *reset, sure="Make a new card", done=done)


def merge_form(teacher: Teacher, keeper: StudentRow, labels: dict[int, str]) -> None:
    others = {id: name for id, name in labels.items() if id != keeper.id}
    if double := pick("Also joined as", others, keeper.id, placeholder="Choose a double to merge"):
        warning = (
            f"All the work of {others[double]} becomes that of {keeper.name}, whose name and login "
            "card stay. It cannot be undone."
        )
        merge = merge_students, teacher, keeper.id, double
        confirm("Merge them", warning, *merge, sure="Make them one", done="They are one student.")


def class_settings(teacher: Teacher) -> None:
    has_list = teacher.school_class.has_list
    switch("Students sign in with their login cards", has_list, class_list.use_list, teacher)
    class_switch(teacher, "locked", "Lock the class: nobody new can join")
    if not has_list:
        class_switch(teacher, "needs_approval", "New students need my approval")
    class_switch(teacher, "asks_table", "Ask for table numbers, and deal neighbours apart")
    class_switch(teacher, "extra_time", "Extra time for all: twice as long for turns and verdicts")
    class_switch(teacher, "shows_scores", "Show points and the scoreboard")
    button("Change the class code", conduct.change_code, teacher)
    code = teacher.school_class.code
    st.caption(f"The code is {code}. Students who have joined stay in when it changes.")


def draw(teacher: Teacher) -> None:
    styles("marks.css")
    st.caption("Keep this page off the projector: it shows names, support and logins.")
    listing, acting = st.columns([3, 2], gap="medium")
    with listing:
        with st.expander("Add a class list", key=key_for(teacher, teacher.school_class.has_list)):
            list_form.draw(teacher)
        with st.container(horizontal=True, vertical_alignment="center"):
            st.link_button("Print login cards", f"/login-cards/{teacher.class_id}")
            show_codes = st.toggle("Show logins")
        members(teacher, show_codes, gradebook(teacher))
    with acting:
        one_student(teacher)
        st.subheader("The whole class")
        class_settings(teacher)
