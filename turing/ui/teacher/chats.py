"""Every room's chat, and the reasons that judges wrote."""

import streamlit as st

from turing.classroom.experiments import bot_chats
from turing.classroom.people import conduct
from turing.classroom.people.teacher import Teacher
from turing.classroom.results import oversight
from turing.game.formats import FORMATS
from turing.ui.forms import confirm, pick
from turing.ui.widgets import button, note, polling, show, watch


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


@polling(2)
def reasons(teacher: Teacher, round_id: int) -> None:
    written = [
        (each, seat, seat.verdict.comment)
        for each in oversight.transcripts(teacher, round_id)
        for seat in each.room.seats
        if seat.verdict and seat.verdict.comment and seat.alias in each.names
    ]
    if written:
        st.subheader("Reasons in their own words")
        st.caption("One may be about a classmate, so no other student reads it until you pass it.")
    for each, seat, comment in written:
        with st.container(horizontal=True, vertical_alignment="center"):
            note(f"{each.names[seat.alias]}: “{comment}”", "good" if seat.reason_passed else "info")
            which = teacher, each.room_id, seat.alias
            label = "Passed" if seat.reason_passed else "Pass"
            button(label, conduct.pass_comment, *which, disabled=seat.reason_passed)
            warning = "This wipes the reason. It cannot be undone."
            confirm("Hide", warning, conduct.hide_comment, *which, sure="Hide it")


def one_room(teacher: Teacher, round_id: int) -> None:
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


def draw(teacher: Teacher) -> None:
    watching = st.toggle("Watch the rooms live, under their aliases")
    unmasked = st.toggle("Show names, bots and reasons (not on the projector)")
    played = {
        row.id: f"{row.name}: {FORMATS[row.format].name}"
        for row in watch(2, lambda: oversight.list_rounds(teacher))
    }
    round_id = None
    if played:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            if round_id := pick("Round", played, teacher, first=next(iter(played)), width=220):
                one_room(teacher, round_id)
    rooms(teacher, round_id, unmasked, watching)
    if unmasked and round_id:
        reasons(teacher, round_id)
    if unmasked:
        with_bots(teacher)
