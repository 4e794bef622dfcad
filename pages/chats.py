"""Every room's chat, and what was held back or reported."""

import streamlit as st

from turing.classroom.experiments import bot_chats
from turing.classroom.people import conduct
from turing.classroom.results import oversight
from turing.game.formats import FORMATS
from turing.ui import teaching, visit
from turing.ui.lifespan import school
from turing.ui.widgets import button, note, show

school_class = teaching.chosen_class()
who = visit.teacher()
st.set_page_config(layout="wide")
teaching.heading("Chats", school_class)
watching = st.toggle("Watch the rooms live, under their aliases")
unmasked = st.toggle("Show names, bots and held-back messages (not on the projector)")
played = {
    row.id: f"{row.number}: {'Lobby game' if row.from_lobby else FORMATS[row.format].name}"
    for row in oversight.list_rounds(who)
}


@st.fragment(run_every=2)
def held_back() -> None:
    unread = oversight.held_back(who, read=False)
    if not unmasked:
        if unread:
            note(f"{len(unread)} to read in private. Use the switch above.")
        return
    if unread:
        st.subheader("Held back or reported")
    for held in unread:
        with st.container(horizontal=True, vertical_alignment="center"):
            show("held", lines=[held])
            if line := held.message:
                button(
                    "Hide everywhere",
                    conduct.hide_line,
                    who,
                    line.room_id,
                    line.number,
                    key=f"hide {held.row.id}",
                )
            button(
                "Mark as read", oversight.mark_read, who, [held.row.id], key=f"read {held.row.id}"
            )
    if earlier := oversight.held_back(who, read=True):
        with st.expander("Held back earlier"):
            show("held", lines=earlier)


@st.fragment(run_every=2)
def rooms(round_id: int | None) -> None:
    if len(oversight.list_rounds(who)) != len(played):
        st.rerun()
    live = round_id in [round.id for round in school().live_rounds(school_class.id)]
    if live and not (unmasked or watching):
        note("Counting the seats would show how many bots are playing, so live rooms start hidden.")
    elif round_id:
        show("transcripts", transcripts=oversight.transcripts(who, round_id), unmasked=unmasked)
    else:
        note("No rounds yet. Once you start one, every room's chat appears here as it happens.")


@st.fragment(run_every=3)
def with_bots() -> None:
    if chats := bot_chats.class_chats(who):
        st.subheader("Chats with bots in the lab and the lessons")
        show("bot_chats", chats=chats)


def one_room(round_id: int) -> None:
    transcripts = oversight.transcripts(who, round_id)
    number = st.selectbox(
        "Room",
        range(1, len(transcripts) + 1),
        None,
        placeholder="Hide a line, or void a room",
        width=260,
    )
    if not number:
        return
    room_id, room = transcripts[number - 1].room_id, transcripts[number - 1].room
    button(
        "Count this room again" if room.void else "Void this room",
        conduct.set_void,
        who,
        room_id,
        not room.void,
        help="A void room stays out of scores and statistics.",
    )
    line = st.number_input("Line number", 1, value=None, width=130)
    if line:
        button("Hide this line", conduct.hide_line, who, room_id, line)
    for seat in room.seats:
        if unmasked and seat.verdict and seat.verdict.comment:
            button(f"Hide {seat.alias}'s reason", conduct.hide_comment, who, room_id, seat.alias)


held_back()
round_id = None
if played:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        round_id = st.selectbox("Round", played, format_func=played.__getitem__, width=220)
        one_room(round_id)
rooms(round_id)
if unmasked:
    with_bots()
