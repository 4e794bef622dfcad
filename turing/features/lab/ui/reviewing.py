"""The teacher's side of the contest."""

import streamlit as st

from turing.classroom.experiments.session import LabSession
from turing.classroom.experiments.wording import own_words, titled_names
from turing.classroom.results.debrief import list_spans
from turing.features.lab import contest, own_bots, sharing
from turing.features.lab.contest import Entry
from turing.features.lab.tables import Status, VersionRow
from turing.features.lab.ui.parts import (
    aside,
)
from turing.features.lab.ui.trying import try_view
from turing.store.tables import ClassRow, StudentRow
from turing.ui import visit
from turing.ui.widgets import button, note, show

ORDER = [Status.WAITING, Status.APPROVED, Status.SENT_BACK]


def news(school_class: ClassRow) -> object:
    """Changes when an entry or a reveal does."""
    entries = contest.class_entries(visit.teacher())
    return [(entry.row.id, entry.row.status) for entry in entries], list_spans(visit.teacher())


def read(version: VersionRow, author: StudentRow) -> None:
    persona = own_bots.as_persona(version.source)
    show(
        "lab/entry", persona=persona, author=author, version=version, own=own_words(version.source)
    )
    if names := titled_names(version.source):
        note(f"It mentions {', '.join(names)}. Is that someone at your school?", "warning")


def entries_view(school_class: ClassRow, entries: list[Entry]) -> None:
    who = visit.teacher()
    playing = not contest.is_paused(who)
    label = "Approved bots take the bots' seats in rounds"
    if st.toggle(label, playing, key=f"contest {school_class.id} {playing}") != playing:
        contest.set_paused(who, playing)
        st.rerun()
    if not entries:
        note("Students make bots in the Bot lab between rounds. Those that they submit come here.")
        return
    ordered = sorted(entries, key=lambda entry: (ORDER.index(entry.row.status), entry.row.at))
    aside(" · ".join(f"{sum(e.row.status is s for e in entries)} {s}" for s in ORDER))
    # A new entry must not take the place of the one that the teacher is about to approve.
    ids = [entry.row.id for entry in ordered]
    if st.session_state.get("reading") not in ids:
        st.session_state["reading"] = ids[0]
    labels = {
        e.row.id: f"{e.row.status.capitalize()}: {e.version.title}, "
        f"by {e.author.name} (entry {e.row.id})"
        for e in ordered
    }
    index = ids.index(st.session_state["reading"])
    st.session_state["reading"] = st.selectbox("Entry", ids, index, labels.__getitem__)
    review(school_class, ordered[ids.index(st.session_state["reading"])])


def review(school_class: ClassRow, entry: Entry) -> None:
    who, row = visit.teacher(), entry.row

    def approve() -> None:
        contest.approve(who, row.id)
        del st.session_state["reading"]

    def send_back(reply: str) -> None:
        contest.send_back(who, row.id, reply)
        del st.session_state["reading"]

    with st.container(border=True):
        read(entry.version, entry.author)
        note("Send back any bot that imitates a real classmate or teacher, or is unkind.")
        with st.container(horizontal=True, vertical_alignment="bottom"):
            if row.status is not Status.APPROVED:
                button("Approve", approve, type="primary", key=f"approve {row.id}")
            reply = st.text_input("Note to the student", row.reply, key=f"reply {row.id}")
            button("Send back", send_back, reply, key=f"send back {row.id}")
    st.subheader("Try it")
    persona = own_bots.as_persona(entry.version.source)
    try_view(LabSession(who), f"entry {row.id}", persona)


def shared_view(school_class: ClassRow) -> None:
    who = visit.teacher()
    aside(
        "Students can copy these. Each has passed the message filter, but not your approval. "
        "A version that you send back cannot be shared or play in the contest."
    )
    shared = sharing.all_shared(who)
    if not shared:
        note("Nobody has shared a bot.")
    for version, author in shared:
        with st.container(border=True):
            read(version, author)
            button("Send it back", sharing.take_down, who, version.id, key=f"down {version.id}")
