"""The inbox: alerts and incidents from every class."""

import streamlit as st

from turing.classroom import filter as class_filter
from turing.classroom.people.teacher import Teacher
from turing.classroom.safeguarding import inbox
from turing.classroom.safeguarding.inbox import Alert
from turing.ui.forms import Form, confirm
from turing.ui.widgets import button, note, show, watch


def draw(teacher: Teacher) -> None:
    if trouble := class_filter.trouble():
        note(trouble, "problem")
        button("Try the download again", class_filter.get_model)
        show("filter_files", links=class_filter.LINKS)
    watch(2, lambda: teacher.school.store.recall(inbox.unread_ids))
    count, _ = watch(2, lambda: inbox.waiting(teacher))
    st.write(f"{count or 'Nothing'} to deal with, in all of your classes.")
    if not st.toggle("Show alerts (not on the projector)"):
        return
    note(
        f"On every screen of yours, {inbox.CALM} turns into {inbox.CALLING} while a student may "
        "need your help. The class is not told what that means."
    )
    for alert in inbox.alerts(teacher):
        card(teacher, alert)
    if watched := inbox.alerts(teacher, inbox.WATCHED):
        st.subheader("Sent, but worth a glance")
        st.caption("The filter was unsure of these, so it let them through. Most will be harmless.")
        ids = [alert.row.id for alert in watched]
        button("I have read all of these", inbox.mark_read, teacher, ids, key=f"all {max(ids)}")
        for alert in watched:
            card(teacher, alert)
    if st.toggle("Show those that have been dealt with"):
        for alert in inbox.alerts(teacher, inbox.DEALT_WITH):
            card(teacher, alert)


def card(teacher: Teacher, alert: Alert) -> None:
    row = alert.row
    with st.container(border=True):
        show("alert", alert=alert)
        if not row.id:
            note(
                "The disk is full, so this is not saved. Write it down, and free space.", "problem"
            )
            return
        with st.container(horizontal=True):
            actions(teacher, alert)
        if row.incident and not row.read:
            write_up(teacher, alert)


def actions(teacher: Teacher, alert: Alert) -> None:
    row, line = alert.row, alert.message
    if row.action == "hold" and not row.read:
        button("Approve the story", inbox.decide_story, teacher, row.id, True, type="primary")
        button("Do not show it", inbox.decide_story, teacher, row.id, False)
    elif row.incident or not row.read:
        label = (
            "Open it again" if row.read else "Close the incident" if row.incident else "Dealt with"
        )
        button(label, inbox.mark_read, teacher, [row.id], not row.read, key=f"{label} {row.id}")
    if row.incident:
        st.link_button("Print", f"/incident/{row.id}")
    else:
        button("Make it an incident", inbox.write_up, teacher, row.id, "", "")
    if line and not line.hidden:
        kept = "but this incident" if row.incident else "unless you make it an incident first"
        warning = f"This wipes the line everywhere, {kept}. It cannot be undone."
        confirm("Hide everywhere", warning, inbox.hide, teacher, row.id, sure="Hide it")


def write_up(teacher: Teacher, alert: Alert) -> None:
    row = alert.row
    show("chat_around", chat=inbox.chat_around(teacher.school, row))
    with Form("incident", row.id) as form:
        text = form.area("Your note: what you saw, and what you did", row.note)
        passed_to = form.text("Passed to", row.passed_to, placeholder="Your safeguarding lead")
        form.submit(
            "Save the note", inbox.write_up, teacher, row.id, text, passed_to, saved="Saved."
        )


def offer_incidents(teacher: Teacher, student_id: int | None = None) -> None:
    """Before a student, or else the open class, is deleted."""
    if found := inbox.incidents_of(teacher, student_id):
        whose = "this student" if student_id else "this class"
        show("incidents_to_print", alerts=found, whose=whose)
