"""Spot the bot, for a learner."""

from collections.abc import Callable, Mapping

import streamlit as st

from turing.analysis.passing import HUMAN_OR_NOT_RIGHT
from turing.bots.levels import LEVELS
from turing.bots.persona import Persona
from turing.classroom.people.learner import Learner
from turing.features.spot import attempts, fooling, spot_results
from turing.features.spot.attempts import Series, Spot
from turing.features.spot.ui import pairs
from turing.learning.spot import Item
from turing.ui.widgets import MAIN_BUTTON, button, choice, go, note, show, start_at_the_top, watch

TEST, PRACTISE, GAMES, OWN_BOT, RESULTS = "Test", "Practise", "Games", "My bot", "Results"


def learners_page(learner: Learner, own_bots: Callable[[], Mapping[int, Persona]]) -> None:
    marks, due = spot_results.own_marks(learner)
    is_open = watch(3, lambda: attempts.after_test_is_open(learner.school, learner.class_id))
    if is_open and due and not st.session_state.get("after test was open", True):
        go(view=TEST)
    st.session_state["after test was open"] = is_open
    waits_for_unit = due is Series.AFTER and learner.is_alone
    parts = [TEST, PRACTISE, *[GAMES] * (not learner.is_alone), OWN_BOT, RESULTS]
    part = choice("view", parts, TEST if due and not waits_for_unit else PRACTISE)
    if part == TEST:
        pairs.take_test(learner, marks, due)
    elif part == PRACTISE:
        pairs.practise(learner)
    elif part == GAMES:
        read_games(learner)
    elif part == OWN_BOT:
        pairs.try_own_bot(learner, own_bots())
    else:
        show("spot/own_results", marks=marks, juries=spot_results.own_juries(learner))
        show("spot/fooling", levels=LEVELS, in_pairs=fooling.in_pairs(learner), in_games=None)
        show("spot/published", HUMAN_OR_NOT_RIGHT=HUMAN_OR_NOT_RIGHT)


def read_games(learner: Learner) -> None:
    last = attempts.last_game(learner)
    if last and st.session_state.get("spot feedback"):
        item, answer = last
        show("spot/chat", item=item, revealed=True)
        live = spot_results.own_juries(learner, item.room_id)
        show("spot/feedback", item=item, answer=answer, juries=live)
        button("Next chat", st.session_state.pop, "spot feedback", None, **MAIN_BUTTON)
    elif unread := attempts.next_game(learner):
        ask(learner, unread)
    else:
        note(
            ("You have read every game. " if last else "There are no games to read yet. ")
            + "Your teacher can release your classmates' games after each round."
        )
        watch(3, lambda: bool(attempts.next_game(learner)))


def ask(learner: Learner, item: Item) -> None:
    def accuse(alias: str | None) -> None:
        learner.play(Spot(Series.PRACTICE, item.key, alias))
        st.session_state["spot feedback"] = True

    show("spot/question", item=item)
    show("spot/chat", item=item, revealed=False)
    st.markdown("**Who is the bot?**")
    with st.container(horizontal=True, key="answers"):
        for alias in item.choices:
            button(alias or "No bots", accuse, alias, key=f"{item.key} {alias}", width="stretch")
    start_at_the_top(item.key)
