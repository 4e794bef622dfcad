"""The teacher's side of the contest and the challenges."""

import streamlit as st
from streamlit_autorefresh import st_autorefresh  # type: ignore[import-untyped]

from turing.classroom.experiments.session import LabSession
from turing.classroom.experiments.wording import own_words, titled_names
from turing.classroom.people.teacher import Teacher
from turing.features.lab import challenges, contest, leaderboard, own_bots, sharing
from turing.features.lab.tables import Status, VersionRow
from turing.features.lab.ui import trying
from turing.features.lab.ui.parts import aside, lab_style
from turing.store.tables import StudentRow
from turing.ui.forms import Form, switch
from turing.ui.widgets import button, choice, key_for, note, show, watch

SHOWN = [Status.WAITING, Status.APPROVED, Status.SENT_BACK]
REFRESH_MS = 3000


def draw(teacher: Teacher) -> None:
    lab_style()
    view = choice("list", ["Entries", "Leaderboard", "Shared bots"])
    if view == "Leaderboard":
        # It runs the whole page again, which would drop a keystroke on any screen with a box.
        st_autorefresh(interval=REFRESH_MS, key="refresh")
        show("lab/leaderboard", found=leaderboard.for_teacher(teacher), me=None)
        return
    with st.container(horizontal=True):
        label, on = (
            "Students may challenge each other",
            teacher.school.store.recall(challenges.is_open, teacher.class_id),
        )
        switch(label, on, challenges.set_open, teacher)
        label, on = "Approved bots play in rounds", not contest.is_paused(teacher)
        switch(label, on, lambda who, on: contest.set_paused(who, not on), teacher)
    (entries if view == "Entries" else shared)(teacher)


def read(version: VersionRow, author: StudentRow, status: str) -> None:
    source = version.source
    own, names = own_words(source), titled_names(source)
    show("lab/entry", author=author, version=version, status=status, own=own, names=names)


def entries(teacher: Teacher) -> None:
    """In the order in which they came, so that no decision or new entry moves the others."""
    watch(3, lambda: [entry.row for entry in contest.class_entries(teacher)])
    listed = [e for e in reversed(contest.class_entries(teacher)) if e.row.status in SHOWN]
    if not listed:
        note("Students make bots in the Bot lab between rounds. Those that they enter come here.")
        return
    counts = " · ".join(f"{sum(e.row.status is s for e in listed)} {s}" for s in SHOWN)
    aside(f"{counts}. Send back any bot that imitates a real classmate or teacher, or is unkind.")
    for entry in listed:
        row, state = entry.row, st.session_state
        with st.container(border=True, gap="xsmall", key=f"entry-{row.id}"):
            read(entry.version, entry.author, row.status)
            with st.container(horizontal=True, gap="xsmall"):
                done = row.status is Status.APPROVED
                button("Approve", contest.approve, teacher, row.id, type="primary", disabled=done)
                with (
                    st.popover("Send back", key=key_for(row.id, row.status, row.reply)),
                    Form("send back", row.id) as form,
                ):
                    reply = form.text("Note to the student", row.reply)
                    form.submit("Send it back", contest.send_back, teacher, row.id, reply)
                is_tried = state.get("trying") == row.id
                button(
                    "Close" if is_tried else "Try it",
                    state.__setitem__,
                    "trying",
                    0 if is_tried else row.id,
                )
            if is_tried:
                persona = own_bots.as_persona(entry.version.source)
                trying.draw(LabSession(teacher), f"entry {row.id}", persona)


def shared(teacher: Teacher) -> None:
    aside(
        "These are shared, or have played in a challenge. Each has passed the message filter, but "
        "not your approval. A version that you send back cannot be shared or play again."
    )
    watch(3, lambda: [version.id for version, _ in sharing.all_shared(teacher)])
    for version, author in reversed(sharing.all_shared(teacher)):
        with st.container(border=True):
            read(version, author, "shared" if version.shared else "played in a challenge")
            button("Send it back", sharing.take_down, teacher, version.id)
