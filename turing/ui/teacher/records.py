"""Exports, backup and deletion."""

from collections.abc import Callable
from datetime import datetime

import streamlit as st

from turing.classroom.people.classes import roster
from turing.classroom.people.teacher import Teacher
from turing.classroom.records import backup, deletion, retention
from turing.store.tables import ClassRow
from turing.ui.forms import confirm, pick
from turing.ui.markup import static
from turing.ui.teacher.alerts import offer_incidents
from turing.ui.widgets import button, note, show

CSS = static("records.css")
RESTORED = "Restored. What was here before is kept as a copy, under Backup and restore."


def confirm_deletion(
    label: str, what: str, action: Callable[..., None], teacher: Teacher, *which: int
) -> None:
    warning = f"This deletes {what}. It cannot be undone."
    if backup.kept_copies(teacher):
        warning += " The copies kept from before a restore are deleted too."
    done = "Deleted. Backups and exports that you downloaded earlier still hold it."
    confirm(label, warning, action, teacher, *which, done=done)


def exports(school_class: ClassRow) -> None:
    st.write(
        "Every revealed round, and students' work. Students appear as numbers, such as S12, and "
        "their private writing is left out, unless you use real names."
    )
    names = "?names" if st.toggle("Use real names in the spreadsheets and JSON") else ""
    file = f"/download/class-{school_class.id}"
    links = [
        (f"{file}.html", "Class report", "The debrief in one file, to print. It names nobody."),
        (f"{file}.zip{names}", "Spreadsheets (CSV)", "Chats, verdicts and work, for Excel."),
        (f"{file}.json{names}", "JSON", "The same tables, for programs."),
    ]
    show("downloads", links=links)


def sharing(teacher: Teacher) -> None:
    if teacher.class_id:
        address, about = f"/download/whole-class-{teacher.class_id}", "One file. Keep it private."
        show("downloads", links=[(address, "Save this class", about)])
    with st.container(border=True):
        show("open_class_form")


def backups(teacher: Teacher) -> None:
    about = "Every class, with names and return codes. Keep it private."
    show("downloads", links=[("/download/backup.db", "Download a backup", about)])
    with st.container(border=True):
        show("restore_form", megabytes=backup.MAX_MEGABYTES)
    copies = backup.kept_copies(teacher)
    for at in copies:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.text(f"Copy from before the restore of {datetime.fromtimestamp(at):%d %b %Y, %H:%M}")
            warning = "This replaces every class with those in the copy."
            confirm(
                "Go back to it",
                warning,
                backup.restore_copy,
                teacher,
                at,
                sure="Replace them",
                done=RESTORED,
            )
    if copies:
        warning = "You will no longer be able to undo a restore."
        confirm(
            "Delete the copies",
            warning,
            backup.delete_copies,
            teacher,
            done="The copies are deleted.",
        )


def deletion_in(teacher: Teacher) -> None:
    labels = {m.student.id: f"{m.student.name} (S{m.student.id})" for m in roster(teacher)}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if chosen := pick("Student to delete", labels, teacher, placeholder="Choose a student"):
            what = f"{labels[chosen]} and all that they wrote. Their votes stay, with no name"
            confirm_deletion("Delete student", what, deletion.delete_student, teacher, chosen)
    if chosen:
        offer_incidents(teacher, chosen)
    what = f"the class {teacher.school_class.name}, with its students, chats and results"
    confirm_deletion("Delete this class", what, deletion.delete_class, teacher)
    if not chosen:
        offer_incidents(teacher)


def deletion_for_all(teacher: Teacher) -> None:
    if games := deletion.count_games_alone(teacher):
        label, what = (
            f"Delete the games played alone ({games})",
            "every game played alone on this computer",
        )
        confirm_deletion(label, what, deletion.delete_games_alone, teacher)
    days = retention.keep_days(teacher) or 0
    labels = {0: "Never"} | {n: f"After {period}" for n, period in retention.PERIODS.items()}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        wanted = pick("Delete automatically, in every class", labels, first=days)
        if wanted and wanted != days:
            warning = (
                f"Chats, results and answers older than {retention.PERIODS[wanted]} are deleted "
                "now and from now on, and so are students who have been away that long."
            )
            confirm(
                "Save",
                warning,
                retention.set_keep_days,
                teacher,
                wanted,
                sure="Delete automatically",
                done="Saved.",
            )
        else:
            button("Save", retention.set_keep_days, teacher, None, disabled=wanted == days)
    st.caption("Everything is stored in this folder, on the computer that runs the app:")
    st.text(teacher.school.store.path.parent)


def draw(teacher: Teacher) -> None:
    """A new computer has no class yet, and must still be able to restore one."""
    teacher.require_own_computer()
    st.html(f"<style>{CSS}</style>")
    if st.query_params.pop("restored", None):
        note(RESTORED, "good")
    if teacher.class_id:
        st.subheader("Export")
        exports(teacher.school_class)
    st.subheader("Share a class with a colleague")
    sharing(teacher)
    st.subheader("Backup and restore")
    backups(teacher)
    st.subheader("Delete")
    if teacher.class_id:
        deletion_in(teacher)
    deletion_for_all(teacher)
