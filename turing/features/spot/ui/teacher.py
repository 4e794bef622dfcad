"""Spot the bot, for the teacher of a class."""

from itertools import islice

import streamlit as st

from turing.classroom.results import releases
from turing.classroom.results.debrief import ALL, list_spans
from turing.features.spot import attempts, spot_results
from turing.learning.spot import TEST_ITEMS
from turing.store.tables import ClassRow
from turing.ui import packs, visit
from turing.ui.judging_pages import choose_part
from turing.ui.lifespan import school
from turing.ui.widgets import button, note, show

MOST_SHOWN = 30


def teachers_page(school_class: ClassRow) -> None:
    parts = {"Release games": release_games, "The tests": tests, "Readers": readers}
    if not school_class.learning_open:
        note("Students cannot open this page: you have closed the lessons and labs.", "warning")
    parts[choose_part(list(parts), "spot teacher's part")](school_class.id)


def release_games(class_id: int) -> None:
    st.write(
        "Students read games that they were not in, name the bot, and are told at once. "
        "Read a game before you release it: the whole class will see it, under its aliases."
    )
    spans = list_spans(visit.teacher().of(class_id))
    if not spans[ALL].round_ids:
        note("After the first reveal, the class's games appear here.")
        packs.offer("llmafia")
        return
    # One round is a sensible amount to read at a time, so the newest is offered first.
    keys = [*(key for key in spans if key != ALL), ALL]
    span = spans[st.selectbox("Rounds", keys, format_func=lambda key: spans[key].label)]
    found = attempts.releasable(visit.teacher().of(class_id), span.round_ids)
    games = list(islice(found, MOST_SHOWN))
    if not games:
        note("No game here can be released. It needs real students and at least four lines.")
    elif waiting := [item.room_id for item, is_released in games if not is_released]:
        label = f"Release {'this game' if len(waiting) == 1 else f'these {len(waiting)} games'}"
        button(label, releases.release, visit.teacher().of(class_id), waiting, type="primary")
    else:
        note("All of these are released. Students find them under Spot the bot.", "good")
    for item, was in games:
        with st.container(border=True):
            if st.toggle("Released", was, key=f"{item.key} {was}") != was:
                releases.release(visit.teacher().of(class_id), [item.room_id or 0], not was)
                st.rerun()
            show("spot/chat", item=item, revealed=False)
    if len(games) == MOST_SHOWN:
        st.caption(f"These are the newest {MOST_SHOWN}. Choose a day or a round to see others.")


def tests(class_id: int) -> None:
    st.write(
        f"Each test is {TEST_ITEMS} chats from the pack of real group chats, and takes about five "
        "minutes. The before test is for the start of lesson 1, and the after test for the end."
    )
    packs.offer("llmafia")
    was = attempts.after_test_is_open(school(), class_id)
    label = "Open the after test (this closes the before test)"
    if st.toggle(label, was, key=f"second test {class_id} {was}") != was:
        attempts.open_after_test(visit.teacher().of(class_id), not was)
        st.rerun()
    class_results(class_id)


@st.fragment(run_every=5)
def class_results(class_id: int) -> None:
    students, change = spot_results.class_marks(visit.teacher().of(class_id))
    show("spot/class_results", students=students, change=change, items=TEST_ITEMS)


@st.fragment(run_every=5)
def readers(class_id: int) -> None:
    show("spot/juries", juries=spot_results.class_juries(visit.teacher().of(class_id)))
