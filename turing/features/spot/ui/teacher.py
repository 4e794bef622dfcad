"""Spot the bot, for the teacher of a class."""

from itertools import islice

import streamlit as st

from turing.bots.levels import LEVELS
from turing.classroom.people.teacher import Teacher
from turing.classroom.results import releases
from turing.classroom.results.debrief import ALL, list_spans
from turing.features.spot import attempts, fooling, spot_results
from turing.learning.spot import GUESSING, TEST_ITEMS
from turing.ui.forms import switch
from turing.ui.widgets import button, choice, note, polling, show, styles

MOST_SHOWN = 30


def draw(teacher: Teacher) -> None:
    styles("debrief.css", "judging.css")
    parts = {"The tests": tests, "Release games": release_games, "Readers": readers}
    if not teacher.school_class.learning_open:
        note("Students cannot open this page: you have closed the lessons and labs.", "warning")
    parts[choice("view", list(parts))](teacher)
    st.page_link("pages/spot.py", label="Try it myself", icon="🔎")


def release_games(teacher: Teacher) -> None:
    st.write(
        "Students read games that they were not in, name the bot, and are told at once. "
        "Read a game before you release it: the whole class will see it, under its aliases."
    )
    spans = list_spans(teacher)
    if not spans[ALL].round_ids:
        note("After the first reveal, the class's games appear here.")
        return
    # One round is a sensible amount to read at a time, so the newest is offered first.
    keys = [*(key for key in spans if key != ALL), ALL]
    span = spans[st.selectbox("Rounds", keys, format_func=lambda key: spans[key].label)]
    found = attempts.releasable(teacher, span.round_ids)
    games = list(islice(found, MOST_SHOWN))
    if not games:
        note("No game here can be released. It needs real students and at least four lines.")
    elif waiting := [item.room_id for item, is_released in games if not is_released]:
        label = f"Release {'this game' if len(waiting) == 1 else f'these {len(waiting)} games'}"
        button(label, releases.release, teacher, waiting, type="primary")
    else:
        note("All of these are released. Students find them under Spot the bot.", "good")
    for item, was in games:
        with st.container(border=True):
            switch("Released", was, release_one, teacher, item.room_id)
            show("spot/chat", item=item, revealed=False)
    if len(games) == MOST_SHOWN:
        st.caption(f"These are the newest {MOST_SHOWN}. Choose a day or a round to see others.")


def tests(teacher: Teacher) -> None:
    st.write(
        f"In each test a student sees {TEST_ITEMS} real chats, each with two next lines, and picks "
        "the one that a bot wrote. It takes about three minutes. The before test is for the start "
        "of lesson 1, and the after test for the end."
    )
    label = "Open the after test (this closes the before test)"
    is_open = attempts.after_test_is_open(teacher.school, teacher.class_id)
    switch(label, is_open, attempts.open_after_test, teacher)
    class_results(teacher)


@polling(5)
def class_results(teacher: Teacher) -> None:
    students, change = spot_results.class_marks(teacher)
    show("spot/class_results", students=students, change=change, chance=GUESSING[change.items])


@polling(5)
def readers(teacher: Teacher) -> None:
    show("spot/juries", juries=spot_results.class_juries(teacher))


def release_one(teacher: Teacher, room_id: int, on: bool) -> None:
    releases.release(teacher, [room_id], on)


def who_is_fooled(teacher: Teacher) -> None:
    styles("debrief.css", "judging.css")
    found = {"in_pairs": fooling.in_pairs(teacher), "in_games": fooling.in_games(teacher)}
    show("spot/fooling", levels=LEVELS, rounds=fooling.LATEST_ROUNDS, **found)
