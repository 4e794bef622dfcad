"""Activities that wait their turn for the model: odds, temperature, replays and judging."""

from collections.abc import Callable, Iterator
from functools import partial
from string import punctuation
from typing import Any, TypeVar

import streamlit as st

from turing.bots.comparing import summary
from turing.bots.persona import Tricks
from turing.classroom.experiments import replays
from turing.classroom.experiments.session import LabSession
from turing.errors import Problem
from turing.features.lessons.ui.desk import Desk
from turing.game.view import View
from turing.learning import odds
from turing.learning.unit import one_trick, swapping
from turing.llm.lab_queue import Experiment
from turing.llm.request import Generate, ModelError
from turing.ui import visit
from turing.ui.experiments import progress
from turing.ui.forms import Form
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
        except ModelError as failure:
            try:
                yield recorded()
            except Problem:
                raise failure from None

    LabSession(visit.learner()).start(desk.key("run"), work, 1)


def latest(desk: Desk) -> Experiment[Any] | None:
    return progress(LabSession(visit.learner()), desk.key("run"))


def beginning(desk: Desk, form: Form, send: str, ask: Callable[[str], None]) -> None:
    """The rest of a form. One's own beginning stays in its box, to be tried again."""
    own, typed = desk.state("own", lambda: [""]), ""
    ready_made = st.selectbox("Beginning", odds.recordings()["prompts"], key=desk.key("beginning"))
    if school().lab.has_model:
        typed = form.text("Or type your own", own[0], max_chars=100)
    else:
        st.caption("The AI model is not available, so you will see what a real one said earlier.")

    def submit() -> None:
        ask(desk.line(typed or ready_made))
        own[0] = typed

    form.submit(send, submit, type="primary")


def as_label(token: str) -> str:
    """A button reads its label as Markdown."""
    return "".join(f"\\{c}" if c in punctuation else c for c in odds.visible(token))


def next_odds(desk: Desk) -> None:
    chosen: list[str] = desk.state("chosen", list)

    def ask(prompt: str) -> None:
        start_one(desk, partial(odds.next_odds, prompt), partial(odds.next_odds, prompt, None))

    with desk.form("odds") as form:
        beginning(desk, form, "Show the odds", ask)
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

    def finish_it(heat: float, text: str) -> None:
        ask = partial(odds.endings, text, heat, count=3)
        start_one(desk, ask, partial(ask, None))

    with desk.form("heat") as form:
        heat = st.select_slider("Temperature", odds.TEMPERATURES, key=desk.key("heat"))
        beginning(desk, form, "Finish it", partial(finish_it, heat))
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


def replay(desk: Desk, chat: View, runs: dict[str, one_trick.Run]) -> None:
    lab = LabSession(visit.learner())
    today, (control, changed) = lab.today, runs.values()

    def work(generate: Generate | None) -> Iterator[tuple[tuple[str, ...], one_trick.Exchange]]:
        pairs = one_trick.replayed(chat, control, changed, generate, today, lab.allowed)
        for before, first, second in pairs:
            shown = lab.shown(first, chat.players), lab.shown(second, chat.players)
            yield tuple(runs), (before, *shown)

    lab.start(desk.key("run"), work, one_trick.turns_in(chat))


def show_replay(desk: Desk) -> tuple[str, str] | None:
    """Returns the names of the two runs, once they are complete."""
    if not (run := latest(desk)) or not run.results:
        return None
    names, rows = run.results[0][0], [row for _, row in list(run.results)]
    totals = [summary([row[side] for row in rows]) for side in (1, 2)]
    show("lessons/replay", names=names, rows=rows, totals=totals)
    return names if len(rows) == run.steps else None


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
            replay(desk, chat, {"No tricks": (None, seed), titles[trick]: (trick, seed)})
    if names := show_replay(desk):
        tried.add(names)
    desk.finish(len(tried) >= 2)


def other_luck(desk: Desk) -> None:
    chat = chat_to_replay(desk)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        seed = st.number_input("Second seed", 2, MOST_SEED, width=140)
        if st.button("Replay", type="primary"):
            replay(desk, chat, {f"Seed {each}": (None, each) for each in (1, seed)})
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
