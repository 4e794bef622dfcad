"""Watching a finished game again, and asking what another bot would have said in it."""

import streamlit as st

from turing.bots.comparing import beyond_luck, summary
from turing.bots.form import differences, own_copy
from turing.bots.persona import Persona
from turing.bots.what_if import with_new_lines
from turing.classroom.experiments import replays
from turing.classroom.experiments.replays import Played, Replay
from turing.classroom.experiments.session import LabSession
from turing.classroom.results.debrief import day_of
from turing.features.lab import experiments, own_bots, tryouts
from turing.features.lab.tables import OwnBotRow
from turing.features.lab.ui.parts import aside, open_bot, warn_if_no_model, working_persona
from turing.game.room import Line
from turing.ui import visit
from turing.ui.experiments import progress
from turing.ui.forms import pick
from turing.ui.widgets import button, choice, go, key_for, note, show


def label(played: Played) -> str:
    round = played.round
    what = round.game.name if round.format.has_game else round.format.name
    who = f"You were {played.me}" if played.me else "Your bot played"
    return f"{who}: {what}, {day_of(round.row):%d %b} (game {round.row.number})"


def draw(bot: OwnBotRow) -> None:
    games = replays.games(visit.learner())
    if not games:
        note("Play a game first. After its reveal, you can watch it again here.")
        return
    # In a challenge the newest is two games at once, and an author wants their bot's.
    newest = max(games.values(), key=lambda game: (game.round.id, not game.me)).room_id
    labels = {room_id: label(played) for room_id, played in games.items()}
    room_id = pick("Game", labels, newest, first=newest, label_visibility="collapsed")
    again = replays.replay(visit.learner(), room_id or newest)
    if choice("replay", ["Watch", "What if?"]) == "Watch":
        watch(again, bot)
    elif not again.chat:
        note("No bot spoke in this game, so there is nothing to change. Choose another game.")
    elif persona := working_persona(bot):
        what_if(again, bot, persona)
    if again.is_open and (played := again.persona):
        button(
            "Edit a copy of this game's bot",
            lambda: open_bot(own_bots.create(visit.learner(), own_copy(played))),
        )


def watch(again: Replay, bot: OwnBotRow) -> None:
    room_id, lines = again.played.room_id, again.room.lines
    with st.container(horizontal=True, vertical_alignment="center"):
        if len(lines) > 1:
            key = f"lines {room_id}"
            lines = lines[: st.slider("Up to line", 1, len(lines), len(lines), key=key)]
        unmasked = st.toggle("Show who was the bot", True)
    causes = replays.causes(visit.learner(), room_id) if unmasked else {}
    show("lab/replay", again=again, lines=lines, unmasked=unmasked, causes=causes)
    if unmasked and again.chat:
        carry_on(again, bot, tuple(x for x in again.chat.lines if x.at <= lines[-1].at))


def carry_on(again: Replay, bot: OwnBotRow, lines: tuple[Line, ...]) -> None:
    def branch() -> None:
        tryout = tryouts.Tryout.carrying_on(again, lines)
        tryouts.keep(LabSession(visit.learner()), str(bot.id), tryout)
        st.session_state.update(chatting=True, showing=None)
        go(view="Build")

    button("Carry on from here with my bot", branch)


def what_if(again: Replay, bot: OwnBotRow, persona: Persona) -> None:
    assert again.chat and again.persona
    lab, name = LabSession(visit.learner()), key_for("what if", again.played.room_id, bot.draft)
    with st.container():
        aside(
            "The people's lines stay, and your bot writes the bot's lines anew. The people never "
            "saw the new lines: they were answering the old ones."
        )
        warn_if_no_model(persona, again.persona)
        if again.is_open:
            with st.expander("How your bot differs from the one that played"):
                show("lab/changes", changes=differences(again.persona.source, persona.source))
    button("Replay with my bot", experiments.ask_what_if, lab, name, again, persona, type="primary")
    if not (experiment := progress(lab, name)) or not experiment.results:
        return
    finished = len(experiment.results) == experiment.steps
    edited, *controls = experiments.lines_by_run(experiment).values()
    show(
        "lab/what_if",
        chat=again.chat,
        was=experiments.as_it_was(again.chat),
        edited=edited,
        controls=controls,
        summary=summary,
        verdict=beyond_luck(edited, controls) if finished else None,
    )
    if not experiment.running:
        carry_on(again, bot, with_new_lines(again.chat, edited))
