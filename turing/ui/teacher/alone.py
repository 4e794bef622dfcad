"""Playing alone. The other seat is always a bot, and the page says so."""

import streamlit as st

from turing.bots.levels import LEVELS
from turing.classroom.people.teacher import Teacher
from turing.classroom.play.alone import is_playing_alone, start_alone
from turing.classroom.play.rounds import SCRIPTED, Setup
from turing.game.formats import FORMATS
from turing.game.games import GAMES
from turing.ui.room import show_room
from turing.ui.teacher import console
from turing.ui.teacher.shell import link, teachers_models
from turing.ui.widgets import button, note


def draw(teacher: Teacher) -> None:
    # Once in a game, the page stays on it through the reveal, until Play again reloads it.
    if st.session_state.get("alone") or is_playing_alone(teacher):
        st.session_state["alone"] = True
        show_room(alone=True)
        return

    has_model = teachers_models().ready
    levels = [number for number in LEVELS if has_model or number <= SCRIPTED]

    st.header("Play alone")
    st.write("In these games the other player is always a computer. For a real test:")
    with st.container(horizontal=True):
        st.page_link("pages/spot.py", label="Person or bot?", icon="🔎")
        st.page_link(
            "pages/together.py",
            label="Play with a friend",
            icon="🙌",
            query_params={"way": "Two of us"},
        )
    if not has_model:
        note(
            "No AI model is ready, so only the two rule-based bots play, and a rule is the judge.",
            "warning",
        )
        link("settings", "Model", "Set up the AI bots", "🤖")

    for format in (each for each in FORMATS.values() if each.alone):
        with st.container(border=True):
            st.subheader(f"{format.icon} {format.name}")
            st.write(format.about)
            setup = Setup(format.key, levels=levels)
            if format.has_game:
                level = st.selectbox(
                    "Bot", levels, len(levels) - 1, lambda number: LEVELS[number].name
                )
                setup = Setup(format.key, console.game_picker(GAMES, "free-chat"), levels=[level])
            button(format.name, start_alone, teacher, setup, type="primary")
