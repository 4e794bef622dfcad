"""Pieces of the Records page."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

import streamlit as st

from turing.classroom.people.classes import roster
from turing.classroom.records import backup, deletion, retention
from turing.store.tables import ClassRow
from turing.ui import visit
from turing.ui.lifespan import school
from turing.ui.markup import static
from turing.ui.widgets import note, show, showing_problems

CSS = static("records.css")
RESTORED = "Restored. What was here before is kept as a copy, under Backup and restore."


def show_outcome() -> None:
    if st.query_params.pop("restored", None):
        note(RESTORED, "good")
    if done := st.session_state.pop("records done", None):
        note(done, "good")


@st.dialog("Are you sure?")
def confirm(
    warning: str, label: str, done: str, action: Callable[..., None], *arguments: Any
) -> None:
    note(warning, "warning")
    with st.container(horizontal=True):
        sure = st.button(label, type="primary")
        if st.button("Cancel"):
            st.rerun()
    if sure:
        with showing_problems():
            action(visit.teacher(), *arguments)
            st.session_state["records done"] = done
            st.rerun()


def confirm_deletion(what: str, action: Callable[..., None], *arguments: Any) -> None:
    warning = f"This deletes {what}. It cannot be undone."
    if backup.kept_copies(visit.teacher()):
        warning += " The copies kept from before a restore are deleted too."
    done = "Deleted. Backups and exports that you downloaded earlier still hold it."
    confirm(warning, "Delete for good", done, action, *arguments)


def exports(school_class: ClassRow) -> None:
    st.write("Every revealed round. Students appear as numbers, such as S12.")
    names = "?names" if st.toggle("Use real names in the spreadsheets and JSON") else ""
    file = f"/download/class-{school_class.id}"
    links = [
        (f"{file}.html", "Class report", "The debrief in one file, to print. It names nobody."),
        (f"{file}.zip{names}", "Spreadsheets (CSV)", "Seats, messages and verdicts, for Excel."),
        (f"{file}.json{names}", "JSON", "The same tables, for programs."),
    ]
    show("downloads", links=links)


def backups() -> None:
    about = "Every class, with names and return codes. Keep it private."
    show("downloads", links=[("/download/backup.db", "Download a backup", about)])
    with st.container(border=True):
        show("restore_form", megabytes=backup.MAX_MEGABYTES)
    copies = backup.kept_copies(visit.teacher())
    for at in copies:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.text(f"Copy from before the restore of {datetime.fromtimestamp(at):%d %b %Y, %H:%M}")
            if st.button("Go back to it", key=f"copy {at}"):
                warning = "This replaces every class with those in the copy."
                confirm(warning, "Replace them", RESTORED, backup.restore_copy, at)
    if copies and st.button("Delete the copies"):
        warning = "You will no longer be able to undo a restore."
        confirm(warning, "Delete for good", "The copies are deleted.", backup.delete_copies)


def deletion_in(school_class: ClassRow) -> None:
    students = {m.student.id: m.student for m in roster(visit.teacher())}
    # Two students may have one name.
    labels = {id: f"{student.name} (S{id})" for id, student in students.items()}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        chosen = st.selectbox(
            "Student", labels, None, labels.__getitem__, placeholder="Choose a student"
        )
        if st.button("Delete student", disabled=chosen is None) and chosen:
            what = f"{labels[chosen]} and all that they wrote. Their votes stay, with no name"
            confirm_deletion(what, deletion.delete_student, school_class.id, chosen)
    if st.button("Delete this class"):
        what = f"the class {school_class.name}, with its students, chats and results"
        confirm_deletion(what, deletion.delete_class, school_class.id)


def deletion_for_all() -> None:
    games = deletion.count_games_alone(visit.teacher())
    if games and st.button(f"Delete the games played alone ({games})"):
        confirm_deletion("every game played alone on this computer", deletion.delete_games_alone)
    days = retention.keep_days(visit.teacher())
    labels = {0: "Never"} | {n: f"After {period}" for n, period in retention.PERIODS.items()}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        wanted = st.selectbox(
            "Delete automatically, in every class",
            labels,
            list(labels).index(days or 0),
            labels.__getitem__,
        )
        if st.button("Save", disabled=wanted == (days or 0)):
            if not wanted:
                retention.set_keep_days(visit.teacher(), None)
                st.rerun()
            warning = (
                f"Chats, results and answers older than {retention.PERIODS[wanted]} are deleted "
                "now and from now on, and so are students who have been away that long."
            )
            confirm(warning, "Delete automatically", "Saved.", retention.set_keep_days, wanted)
    st.caption("Everything is stored in this folder, on the computer that runs the app:")
    st.text(school().store.path.parent)
