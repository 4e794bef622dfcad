"""Activities that wait their turn for the model: odds, temperature, replays and judging."""

from collections.abc import Callable, Iterator
from functools import partial
from string import punctuation
from typing import Any, TypeVar

import streamlit as st

from turing.bots.comparing import summary
from turing.bots.persona import Persona, Tricks
from turing.classroom.experiments import replays
from turing.classroom.experiments.session import LabSession
from turing.features.lessons.ui.desk import Desk
from turing.game.view import View
from turing.learning import odds
from turing.learning.unit import one_trick, swapping
from turing.llm.lab_queue import Experiment
from turing.llm.request import Generate, ModelError
from turing.ui import visit
from turing.ui.experiments import progress
from turing.ui.lifespan import school
from turing.ui.widgets import note, show

T = TypeVar("T")

TOKENS_SHOWN = 6
MOST_SEED = 999
CLOCK_STEP = 3600
"""The practice chat's clock moves in steps, so that classmates can share the model's replies."""


def start_one(desk: Desk, live: Callable[[Generate], T], recorded: Callable[[], T]) -> None:
    """One result, from the recording if there is no model or it fails."""

    def work(generate: Generate | None) -> Iterator[T]:
        try:
            yield live(generate) if generate else recorded()
        except ModelError:
            yield recorded()

    LabSession(visit.learner()).start(desk.key("run"), work, 1, None)


def latest(desk: Desk) -> Experiment[Any] | None:
    return progress(LabSession(visit.learner()), desk.key("run"))


def beginning(desk: Desk) -> str:
    ready_made: str = st.selectbox("Beginning", odds.recordings()["prompts"])
    if not school().lab.has_model:
        st.caption("No AI model is running, so you will see what a real one said earlier.")
        return ready_made
    return st.text_input("Or type your own", max_chars=100, autocomplete="off") or ready_made


def as_label(token: str) -> str:
    """A button reads its label as Markdown."""
    return "".join(f"\\{c}" if c in punctuation else c for c in odds.visible(token))


def next_odds(desk: Desk) -> None:
    chosen: list[str] = desk.state("chosen", list)

    def ask(prompt: str) -> None:
        start_one(desk, partial(odds.next_odds, prompt), partial(odds.next_odds, prompt, None))

    with st.form(desk.key("form"), border=False):
        prompt = beginning(desk)
        if st.form_submit_button("Show the odds", type="primary") and (text := desk.line(prompt)):
            ask(text)
    if not (run := latest(desk)) or not run.results:
        return
    found: odds.Odds = run.results[0]
    top = dict(list(found.chances.items())[:TOKENS_SHOWN])
    show("lessons/odds", odds=found, top=top, visible=odds.visible)
    onward = list(filter(found.can_follow, top))
    st.write("Choose the next token:" if onward else "We can go no further. Try another beginning.")
    with st.container(horizontal=True, gap="xsmall", key="tokens"):
        for token in onward:
            if st.button(as_label(token), key=desk.key(found.prompt + token)):
                chosen.append(token)
                ask(found.prompt + token)
                st.rerun()
    desk.finish(len(chosen) >= 2)


def temperature(desk: Desk) -> None:
    seen: dict[tuple[str, float], odds.Endings] = desk.state("seen", dict)
    with st.form(desk.key("form"), border=False):
        prompt = beginning(desk)
        heat = st.select_slider("Temperature", odds.TEMPERATURES)
        if st.form_submit_button("Finish it", type="primary") and (text := desk.line(prompt)):
            ask = partial(odds.endings, text, heat, count=3)
            start_one(desk, ask, partial(ask, None))
    if (run := latest(desk)) and run.results:
        found: odds.Endings = run.results[0]
        seen[found.prompt, found.temperature] = found
        same = [seen[key] for key in sorted(seen) if key[0] == found.prompt]
        show(
            "lessons/endings",
            runs=same,
            allowed=LabSession(visit.learner()).allowed,
            withheld=odds.WITHHELD,
        )
    heats = [heat for _, heat in seen]
    desk.finish(bool(heats) and max(heats) - min(heats) >= 1)


def chat_to_replay(desk: Desk) -> View:
    games = (
        replays.replay(visit.learner(), room) for room in list(replays.games(visit.learner()))[:5]
    )
    own = next((game.chat for game in games if game.chat), None)
    sources = ["A practice chat, written by an AI model", "My latest game with a bot"]
    if own and st.radio("Chat to replay", sources) == sources[1]:
        return own
    if not own:
        st.caption("The practice chat's questions were written by an AI model.")
    return one_trick.practice_chat(desk.activity.lines, school().clock() // CLOCK_STEP * CLOCK_STEP)


def replay(desk: Desk, chat: View, runs: dict[str, tuple[Persona, int]]) -> None:
    lab = LabSession(visit.learner())
    today, (control, changed) = lab.today, runs.values()

    def work(generate: Generate | None) -> Iterator[one_trick.Exchange]:
        pairs = one_trick.side_by_side(chat, control, changed, generate, today, lab.allowed)
        for before, first, second in pairs:
            yield before, lab.shown(first, chat.players), lab.shown(second, chat.players)

    lab.start(desk.key("run"), work, one_trick.turns_in(chat), tuple(runs))


def show_replay(desk: Desk) -> tuple[str, str] | None:
    """Returns the names of the two runs, once they are complete."""
    if not (run := latest(desk)) or not (rows := list(run.results)):
        return None
    totals = [summary([row[side] for row in rows]) for side in (1, 2)]
    show("lessons/replay", names=run.about, rows=rows, totals=totals)
    return run.about if len(rows) == run.steps else None


def switch_one_trick(desk: Desk) -> None:
    tried: set[tuple[str, str]] = desk.state("tried", set)
    has_model = school().lab.has_model
    tricks = one_trick.RULE_TRICKS + (one_trick.MODEL_TRICKS if has_model else ())
    titles = {name: str(Tricks.model_fields[name].title) for name in tricks}
    chat = chat_to_replay(desk)
    trick = st.selectbox("Trick", titles, format_func=titles.__getitem__)
    more = " Here it is set to half of the lines." if trick == "typos" else ""
    st.caption(f"{Tricks.model_fields[trick].description}{more}")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        seed = st.number_input("Seed (the luck)", 1, MOST_SEED, width=140)
        if st.button("Replay", type="primary"):
            off, on = (one_trick.bot_with(each, has_model) for each in (None, trick))
            replay(desk, chat, {"No tricks": (off, seed), titles[trick]: (on, seed)})
    if names := show_replay(desk):
        tried.add(names)
    desk.finish(len(tried) >= 2)


def other_luck(desk: Desk) -> None:
    chat = chat_to_replay(desk)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        seed = st.number_input("Second seed", 2, MOST_SEED, width=140)
        if st.button("Replay", type="primary"):
            bot = one_trick.bot_with(None, school().lab.has_model)
            replay(desk, chat, {f"Seed {each}": (bot, each) for each in (1, seed)})
    desk.finish(bool(show_replay(desk)))


def both_orders(desk: Desk) -> None:
    swaps: list[swapping.Swap] = desk.state("swaps", list)
    recorded, models = swapping.recorded_swaps(), school().models
    earlier = recorded[len(swaps) % len(recorded)]
    with st.container(horizontal=True):
        # Writing a fable takes a small computer a long time, so nobody has to wait for it.
        if st.button("Show a recorded pair", type="primary"):
            swaps.append(earlier)
        if models and models.ready and st.button("Ask our model now (slow)"):
            live = partial(swapping.ask_twice, len(swaps), models.health().model or "")
            start_one(desk, live, lambda: earlier)
    if (run := latest(desk)) and run.results and not any(s is run.results[0] for s in swaps):
        swaps.append(run.results[0])
    if swaps:
        show("lessons/swap", swap=swaps[-1], same=swapping.same_number(swaps))
    desk.finish(len(swaps) >= 2)
    if len(swaps) == 1:
        st.caption("Once could be chance. Try another pair.")
    elif swaps:
        overall = swapping.same_number(recorded)
        note(
            "In a longer recorded run, small models gave the same number both times for "
            f"{overall.count} of {overall.total} pairs with clear answers. "
            "Coin tosses would do so for about half."
        )
