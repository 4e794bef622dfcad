"""Every room's chat, and what was held back or reported."""

import streamlit as st

from turing.classroom.experiments import bot_chats
from turing.classroom.people import conduct
from turing.classroom.people.teacher import Teacher
from turing.classroom.results import oversight
from turing.game.formats import FORMATS
from turing.ui.forms import confirm, pick
from turing.ui.widgets import button, note, polling, show, watch


@polling(2)
def held_back(teacher: Teacher, unmasked: bool) -> None:
    unread = oversight.held_back(teacher, read=False)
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
                    teacher,
                    line.room_id,
                    line.number,
                    key=f"hide {held.row.id}",
                )
            button(
                "Mark as read",
                oversight.mark_read,
                teacher,
                [held.row.id],
                key=f"read {held.row.id}",
            )
    if earlier := oversight.held_back(teacher, read=True):
        with st.expander("Held back earlier"):
            show("held", lines=earlier)


@polling(2)
def rooms(teacher: Teacher, round_id: int | None, unmasked: bool, watching: bool) -> None:
    live = round_id in [round.id for round in teacher.school.live_rounds(teacher.class_id)]
    if live and not (unmasked or watching):
        note("Counting the seats would show how many bots are playing, so live rooms start hidden.")
    elif round_id:
        show("transcripts", transcripts=oversight.transcripts(teacher, round_id), unmasked=unmasked)
    else:
        note("No rounds yet. Once you start one, every room's chat appears here as it happens.")


@polling(3)
def with_bots(teacher: Teacher) -> None:
    if chats := bot_chats.class_chats(teacher):
        st.subheader("Chats with bots in the lab and the lessons")
        show("bot_chats", chats=chats)


def one_room(teacher: Teacher, round_id: int, unmasked: bool) -> None:
    found = {each.room_id: each.room for each in oversight.transcripts(teacher, round_id)}
    labels = {room_id: f"Room {number}" for number, room_id in enumerate(found, 1)}
    room_id = pick("Room", labels, round_id, placeholder="Hide a line, or void a room", width=260)
    if not room_id:
        return
    room = found[room_id]
    label = "Count this room again" if room.void else "Void this room"
    why = "A void room stays out of scores and statistics."
    button(label, conduct.set_void, teacher, room_id, not room.void, help=why)
    lines = {x.number: f"{x.number}. {x.speaker}" for x in room.lines if x.speaker and not x.hidden}
    if number := pick("Line", lines, room_id, width=160):
        warning = f"This wipes “{room.lines[number - 1].text}” everywhere. It cannot be undone."
        confirm(
            "Hide this line", warning, conduct.hide_line, teacher, room_id, number, sure="Hide it"
        )
    for seat in room.seats:
        if unmasked and seat.verdict and seat.verdict.comment:
            button(
                f"Hide {seat.alias}'s reason", conduct.hide_comment, teacher, room_id, seat.alias
            )


def draw(teacher: Teacher) -> None:
    watching = st.toggle("Watch the rooms live, under their aliases")
    unmasked = st.toggle("Show names, bots and held-back messages (not on the projector)")
    played = {
        row.id: f"{row.name}: {FORMATS[row.format].name}"
        for row in watch(2, lambda: oversight.list_rounds(teacher))
    }
    held_back(teacher, unmasked)
    round_id = None
    if played:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            if round_id := pick("Round", played, teacher, first=next(iter(played)), width=220):
                one_room(teacher, round_id, unmasked)
    rooms(teacher, round_id, unmasked, watching)
    if unmasked:
        with_bots(teacher)
