"""Watching a finished game again, and asking what another bot would have said in it."""

import time
from collections.abc import Sequence

import streamlit as st

from turing.bots.comparing import beyond_luck, summary
from turing.bots.form import differences, own_copy
from turing.bots.persona import Persona
from turing.bots.what_if import with_new_lines
from turing.classroom.experiments import replays
from turing.classroom.experiments.replays import Played, Replay
from turing.classroom.experiments.session import LabSession
from turing.classroom.results.debrief import day_of
from turing.features.lab import experiments, own_bots
from turing.features.lab.tables import OwnBotRow
from turing.features.lab.ui import parts
from turing.features.lab.ui.choosing import open_bot
from turing.features.lab.ui.parts import aside
from turing.game.room import Line
from turing.ui import visit
from turing.ui.experiments import progress
from turing.ui.widgets import button, choice, go, note, polling, remembered, show


def label(played: Played) -> str:
    round = played.round
    what = round.game.name if round.format.has_game else round.format.name
    who = f"you were {played.me}" if played.me else "your bot played"
    return f"{round.row.name}: {who}, {what}, {day_of(round.row):%d %b}"


def replay_view(bot: OwnBotRow | None) -> None:
    games = {str(room_id): played for room_id, played in replays.games(visit.learner()).items()}
    if not games:
        note("Play a game first. After its reveal, you can watch it again here.")
        return
    if st.session_state.get("lab game") not in games:
        asked = st.query_params.get("game")
        st.session_state["lab game"] = asked if asked in games else next(iter(games))
    key = st.selectbox(
        "Game",
        games,
        format_func=lambda key: label(games[key]),
        key="lab game",
        label_visibility="collapsed",
    )
    again = replays.replay(visit.learner(), int(remembered("game", key)))
    if choice("replay", ["Watch", "What if?"]) == "Watch":
        watch(again, bot)
    elif not again.chat:
        note("No bot spoke in this game, so there is nothing to change. Choose another game.")
    elif not bot:
        note("Make a bot of your own first. Then see what it would have said here.")
        copy_button(again)
    elif persona := parts.working_persona(bot):
        what_if(again, bot, persona)


def copy_button(again: Replay) -> None:
    if again.is_open and (persona := again.persona):
        button(
            "Edit a copy of this game's bot",
            lambda: open_bot(own_bots.create(visit.learner(), own_copy(persona))),
        )


def watch(again: Replay, bot: OwnBotRow | None) -> None:
    room_id, lines = again.played.room_id, again.room.lines
    with st.container(horizontal=True, vertical_alignment="center"):
        pace = st.radio(
            "Pace",
            ["All at once", "Line by line", "Real time"],
            horizontal=True,
            label_visibility="collapsed",
        )
        unmasked = st.toggle("Show who was the bot", True)
    chat = st.container()
    count = len(lines)
    if pace == "Line by line":
        count = step_through(f"step {room_id}", count)
    elif pace == "Real time":
        count = play_in_time(f"clock {room_id}", [x.at - again.room.times.starts_at for x in lines])
    if pace != "Real time":
        st.session_state.pop(f"clock {room_id}", None)
    with chat:
        show(
            "lab/replay",
            again=again,
            lines=lines[:count],
            follow=pace != "All at once",
            unmasked=unmasked,
            causes=replays.causes(visit.learner(), room_id) if unmasked else {},
        )
    if unmasked:
        copy_button(again)
        if bot and again.chat:
            branch_form(again, bot, again.chat.lines)


def step_through(key: str, lines: int) -> int:
    at: int = st.session_state.get(key, min(1, lines))
    with st.container(horizontal=True, vertical_alignment="center"):
        button("Back", st.session_state.__setitem__, key, at - 1, disabled=at <= 1)
        button(
            "Next line",
            st.session_state.__setitem__,
            key,
            at + 1,
            disabled=at >= lines,
            type="primary",
        )
        aside(f"{at} of {lines}")
    return at


def play_in_time(key: str, seconds: list[float]) -> int:
    began = st.session_state.setdefault(key, time.monotonic())

    def due() -> int:
        return sum(began + each <= time.monotonic() for each in seconds)

    @polling(0.5)
    def tick(drawn: int) -> None:
        if due() != drawn:
            st.rerun()
        gone = time.monotonic() - began
        st.progress(min(1, gone / max(1, seconds[-1])), f"{gone // 60:.0f}:{int(gone % 60):02}")

    if (count := due()) < len(seconds):
        tick(count)
    button("From the start", st.session_state.pop, key)
    return count


def branch_form(again: Replay, bot: OwnBotRow, lines: Sequence[Line]) -> None:
    def branch(count: int) -> None:
        experiments.branch(LabSession(visit.learner()), f"talk {bot.id}", again, lines[:count])
        go(view="Try", test="Test chat")

    labels = {n: f"{n}. {x.speaker or 'Host'}: {x.text[:60]}" for n, x in enumerate(lines, 1)}
    if labels:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            question = "Carry on the chat with your bot, after this line"
            count = st.selectbox(question, labels, len(labels) - 1, labels.__getitem__)
            button("Carry on", branch, count)


def what_if(again: Replay, bot: OwnBotRow, persona: Persona) -> None:
    assert again.chat and again.persona
    name = f"what if {bot.id} {again.played.room_id}"
    with st.container():
        note(
            "The people's lines stay, and your bot writes the bot's lines anew. The people never "
            "saw the new lines: they were answering the old ones."
        )
        parts.warn_if_no_model(persona, again.persona)
        if again.is_open:
            with st.expander("How your bot differs from the one that played"):
                show("lab/changes", changes=differences(again.persona.source, persona.source))
                copy_button(again)
    start = experiments.ask_what_if
    button(
        "Replay with my bot",
        start,
        LabSession(visit.learner()),
        name,
        again,
        persona,
        type="primary",
    )
    if not (experiment := progress(LabSession(visit.learner()), name)):
        return
    run = experiment.about[0]
    edited, *controls = experiments.lines_by_run(experiment)
    if run.persona.source != persona.source:
        note("You have changed your bot since this replay. Replay again to see the difference.")
    finished = len(controls[-1]) == run.steps
    show(
        "lab/what_if",
        chat=run.chat,
        was=experiments.as_it_was(run.chat),
        edited=edited,
        controls=controls,
        summary=summary,
        verdict=beyond_luck(edited, controls) if finished else None,
    )
    if not experiment.running:
        branch_form(again, bot, with_new_lines(run.chat, edited))
