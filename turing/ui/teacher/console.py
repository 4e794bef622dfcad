"""The controls on the teacher's main page."""

from dataclasses import replace

import streamlit as st

from turing.bots.levels import LEVELS
from turing.classroom.people import classes, conduct
from turing.classroom.people.presence import Presence
from turing.classroom.people.teacher import Teacher
from turing.classroom.play import controls, lobby, proposals, rounds, tournaments
from turing.classroom.play.rounds import Setup
from turing.game.formats import CLASS_FORMATS, FORMATS, Format
from turing.game.games import Game
from turing.game.room import Phase
from turing.game.tournament import MACHINES, rounds_a_half
from turing.ui.forms import Form, confirm
from turing.ui.widgets import button, note, show

ONE_ROUND, TOURNAMENT, LOBBY = "One round", "Royal Society tournament", "Open lobby"
EVENTS = {
    ONE_ROUND: "Everyone plays at once.",
    TOURNAMENT: "Rounds of the imitation game against five machines. Half judge, then they swap.",
    LOBBY: "Students start games themselves, whenever they like.",
}


def game_picker(games: dict[str, Game], usual: str) -> str:
    keys = list(games)
    labels = {
        key: f"{game.icon} {game.name} (by {game.creator})"
        if game.creator != Game.creator
        else f"{game.icon} {game.name}"
        for key, game in games.items()
    }
    key = st.selectbox("Game", keys, keys.index(usual) if usual in keys else 0, labels.__getitem__)
    show("aside", text=games[key].rules)
    return key


def setup_options(setup: Setup, format: Format) -> Setup:
    usual_minutes = setup.minutes if setup.format == format.key else None
    minutes = st.slider(
        "Minutes of chat", 1, rounds.MAX_MINUTES, int(usual_minutes or format.minutes)
    )
    percent, guesses = round(setup.bot_chance * 100), False
    if format.has_sides:
        guesses = st.checkbox("Judges guess a person's age group and first language", setup.guesses)
    else:
        percent = st.slider("Chance of a bot in each room", 0, 100, percent, 5, "%d%%")
    covers = st.checkbox("Give students made-up identities, as the bots have", setup.covers)
    st.write("Kinds of bot, easiest first. Tick several for a mix.")
    levels = [
        number
        for number, level in LEVELS.items()
        if st.checkbox(f"**{level.name}.** {level.description}", number in setup.levels)
    ]
    return Setup(format.key, setup.game, minutes, percent / 100, levels, True, guesses, covers)


def start_controls(teacher: Teacher, sleepers: bool) -> None:
    setup = Setup(**teacher.school_class.setup)
    usual, above, more = st.container(), st.container(), st.expander("More")
    event = more.radio("Play", EVENTS, captions=list(EVENTS.values()))
    format, game = FORMATS["imitation" if event == TOURNAMENT else "group"], setup.game
    with usual:
        if event == ONE_ROUND:
            ways = {key: f"{each.icon} {each.name}" for key, each in CLASS_FORMATS.items()}
            first = list(ways).index(setup.format)
            format = FORMATS[st.selectbox("Way to play", ways, first, ways.__getitem__)]
        st.caption(format.about if event == ONE_ROUND else EVENTS[event])
        if event == ONE_ROUND and format.has_game:
            game = game_picker(proposals.playable(teacher), setup.game)
    with more:
        setup = replace(setup_options(setup, format), game=game)
    with above:
        if event == LOBBY:
            listed = st.checkbox("Show who is online, with bots among them, and allow invitations")
            button(
                "Open the lobby",
                lobby.open_lobby,
                teacher,
                setup,
                listed,
                type="primary",
                width="stretch",
            )
            return
        if sleepers and not more.checkbox("Also deal in students whose screen is off", True):
            setup = replace(setup, deal_sleepers=False)
        if event == TOURNAMENT:
            half = st.slider("Rounds that each student judges", 1, MACHINES, 2)
            here = len(classes.present(classes.roster(teacher), Presence.HERE, Presence.ASLEEP))
            if (most := rounds_a_half(here, half)) < half:
                note(f"With {here} here, each can judge {most}, or they would meet somebody twice.")
            button(
                "Start", tournaments.start, teacher, setup, half, type="primary", width="stretch"
            )
        else:
            button("Start", rounds.start_round, teacher, setup, type="primary", width="stretch")


def tournament_controls(teacher: Teacher, progress: tournaments.Progress) -> None:
    label = f"Start round {progress.played + 1} of {progress.rounds}"
    button(label, tournaments.next_round, teacher, type="primary", width="stretch")
    button("Finish the tournament early", tournaments.finish, teacher, width="stretch")


def live_controls(teacher: Teacher, phases: set[Phase], paused: bool) -> None:
    with st.container(horizontal=True, horizontal_alignment="center"):
        button(
            "Resume" if paused else "Pause",
            controls.set_paused,
            teacher,
            not paused,
            type="primary" if paused else "secondary",
        )
        if Phase.CHAT in phases:
            button("Add a minute", controls.add_time, teacher)
            warning = "Every room goes to its verdicts at once."
            confirm("End the chat early", warning, controls.end_chat, teacher, sure="End it now")
        if Phase.VERDICT in phases:
            button("Reveal now", controls.reveal_now, teacher)


def announcement_form(teacher: Teacher) -> None:
    with (
        Form("announce", teacher) as form,
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        text = form.text("Announcement to everyone", placeholder="Shown for five minutes")
        form.submit("Announce", conduct.announce, teacher, text)
    if showing := conduct.announcement(teacher.school_class, teacher.school.clock()):
        with st.container(horizontal=True, vertical_alignment="center"):
            note(f"📣 Every student sees: {showing}")
            button("Take down", conduct.announce, teacher, "")
