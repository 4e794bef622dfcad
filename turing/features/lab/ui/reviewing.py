"""The teacher's side of the contest."""

import streamlit as st

from turing.classroom.experiments.session import LabSession
from turing.classroom.experiments.wording import own_words, titled_names
from turing.classroom.people.teacher import Teacher
from turing.classroom.results.debrief import list_spans
from turing.features.lab import contest, leaderboard, own_bots, sharing
from turing.features.lab.contest import Entry
from turing.features.lab.tables import Status, VersionRow
from turing.features.lab.ui.parts import aside, lab_style
from turing.features.lab.ui.trying import try_view
from turing.store.tables import StudentRow
from turing.ui.forms import Form, pick, switch
from turing.ui.widgets import button, choice, note, show, watch

ORDER = [Status.WAITING, Status.APPROVED, Status.SENT_BACK]


def news(teacher: Teacher) -> object:
    """Changes when an entry or a reveal does."""
    entries = contest.class_entries(teacher)
    return [(entry.row.id, entry.row.status) for entry in entries], list_spans(teacher)


def read(version: VersionRow, author: StudentRow) -> None:
    persona = own_bots.as_persona(version.source)
    show(
        "lab/entry", persona=persona, author=author, version=version, own=own_words(version.source)
    )
    if names := titled_names(version.source):
        note(f"It mentions {', '.join(names)}. Is that someone at your school?", "warning")


def entries_view(teacher: Teacher, entries: list[Entry]) -> None:
    label = "Approved bots take the bots' seats in rounds"
    switch(
        label,
        not contest.is_paused(teacher),
        lambda who, on: contest.set_paused(who, not on),
        teacher,
    )
    if not entries:
        note("Students make bots in the Bot lab between rounds. Those that they submit come here.")
        return
    ordered = sorted(entries, key=lambda entry: (ORDER.index(entry.row.status), entry.row.at))
    aside(" · ".join(f"{sum(e.row.status is s for e in entries)} {s}" for s in ORDER))
    labels = {
        e.row.id: f"{e.row.status.capitalize()}: {e.version.title}, "
        f"by {e.author.name} (entry {e.row.id})"
        for e in ordered
    }
    # A new entry must not take the place of the one that the teacher is about to approve.
    by_id = {entry.row.id: entry for entry in ordered}
    decided = sum(entry.row.status is not Status.WAITING for entry in ordered)
    review(teacher, by_id[pick("Entry", labels, teacher, decided, first=ordered[0].row.id) or 0])


def review(teacher: Teacher, entry: Entry) -> None:
    row = entry.row

    with st.container(border=True):
        read(entry.version, entry.author)
        note("Send back any bot that imitates a real classmate or teacher, or is unkind.")
        if row.status is not Status.APPROVED:
            button("Approve", contest.approve, teacher, row.id, type="primary")
        with Form("send back", row.id) as form:
            reply = form.text("Note to the student", row.reply)
            form.submit("Send back", contest.send_back, teacher, row.id, reply)
    st.subheader("Try it")
    persona = own_bots.as_persona(entry.version.source)
    try_view(LabSession(teacher), f"entry {row.id}", persona)


def shared_view(teacher: Teacher) -> None:
    aside(
        "Students can copy these. Each has passed the message filter, but not your approval. "
        "A version that you send back cannot be shared or play in the contest."
    )
    shared = sharing.all_shared(teacher)
    if not shared:
        note("Nobody has shared a bot.")
    for version, author in shared:
        with st.container(border=True):
            read(version, author)
            button("Send it back", sharing.take_down, teacher, version.id, key=f"down {version.id}")


def draw(teacher: Teacher) -> None:
    lab_style()
    watch(3, lambda: news(teacher))
    match choice("view", ["Entries", "Leaderboard", "Shared bots"]):
        case "Entries":
            entries = contest.class_entries(teacher)
            entries_view(teacher, [e for e in entries if e.row.status is not Status.RETIRED])
        case "Leaderboard":
            show("lab/leaderboard", found=leaderboard.for_teacher(teacher), me=None)
        case _:
            shared_view(teacher)
