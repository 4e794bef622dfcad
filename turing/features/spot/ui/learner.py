"""Spot the bot, for a learner."""

import streamlit as st

from turing.analysis.passing import HUMAN_OR_NOT_RIGHT
from turing.features.spot import attempts, spot_results
from turing.features.spot.attempts import Spot, Stage
from turing.learning import packs as pack_files
from turing.learning.spot import TEST_ITEMS, Item
from turing.ui import packs, visit
from turing.ui.widgets import button, choice, note, show, start_at_the_top

TEST, PRACTISE, RESULTS = "Test", "Practise", "Results"


def learners_page() -> None:
    marks, due = spot_results.own_marks(visit.learner())
    waits_for_unit = due is Stage.AFTER and visit.identity().teacher
    part = choice(
        "view", [TEST, PRACTISE, RESULTS], TEST if due and not waits_for_unit else PRACTISE
    )
    if part == TEST:
        take_test(marks, due)
    elif part == PRACTISE:
        practise()
    else:
        juries = spot_results.own_juries(visit.learner())
        show("spot/own_results", marks=marks, juries=juries, items=TEST_ITEMS)
        show("spot/published", HUMAN_OR_NOT_RIGHT=HUMAN_OR_NOT_RIGHT)


def take_test(marks: spot_results.Marks, due: Stage | None) -> None:
    item = due and attempts.next_item(visit.learner(), due)
    if not (due and item):
        show("spot/test_marks", marks=marks, items=TEST_ITEMS)
        packs.offer("llmafia")
        if marks.before.total >= TEST_ITEMS > marks.after.total:
            note("Now practise. Your teacher opens the after test at the end of the unit.")
        return
    done = (marks.before if due is Stage.BEFORE else marks.after).total
    if not done and st.session_state.get("spot test") != due:
        show("spot/test_marks", marks=marks, items=TEST_ITEMS)
        st.write(
            "Take this one **before** you practise or start the lessons."
            if due is Stage.BEFORE
            else "Take this one **after** the lessons and some practice. The chats are new."
        )
        label = f"Start the {due} test"
        button(label, st.session_state.update, {"spot test": due}, type="primary")
        return
    st.progress(done / TEST_ITEMS, f"Chat {done + 1} of {TEST_ITEMS}")
    ask(item, due)


def practise() -> None:
    last = attempts.last_practice(visit.learner())
    if last and st.session_state.get("spot feedback"):
        item, answer = last
        live = item.room_id and spot_results.own_juries(visit.learner(), item.room_id)
        show("spot/chat", item=item, revealed=True, credit=pack_files.LLMAFIA.credit)
        show("spot/feedback", item=item, answer=answer, juries=live)
        button("Next chat", st.session_state.pop, "spot feedback", type="primary", width="stretch")
    elif next_item := attempts.next_item(visit.learner(), Stage.PRACTICE):
        ask(next_item, Stage.PRACTICE)
    else:
        note(
            ("You have read every chat. " if last else "There are no chats to read yet. ")
            + (
                "Games that you played yourself do not count: you know the answer."
                if visit.identity().teacher
                else "Your teacher can release your classmates' games after each round."
            )
        )
        packs.offer("llmafia")
        if habits := spot_results.own_habits(visit.learner()):
            show("spot/meanwhile", habits=habits)
        show("spot/published", HUMAN_OR_NOT_RIGHT=HUMAN_OR_NOT_RIGHT)


def ask(item: Item, stage: Stage) -> None:
    def accuse(alias: str | None) -> None:
        visit.learner().play(Spot(stage, item.key, alias))
        st.session_state["spot feedback"] = stage is Stage.PRACTICE

    show("spot/question", item=item)
    show("spot/chat", item=item, revealed=False, credit=pack_files.LLMAFIA.credit)
    st.markdown("**Who is the bot?**")
    with st.container(horizontal=True, key="answers"):
        for alias in item.choices:
            button(alias or "No bots", accuse, alias, key=f"{item.key} {alias}", width="stretch")
    start_at_the_top(item.key)
