"""Choosing a bot to work on, and making a new one."""

import streamlit as st

from turing.bots.form import starting_points
from turing.bots.persona import MAX_CHARACTERS
from turing.features.lab import own_bots, sharing
from turing.features.lab.tables import OwnBotRow
from turing.features.lab.ui.parts import aside
from turing.ui import visit
from turing.ui.widgets import button, choice, go, remembered, show

VIEWS = ["Edit", "Try", "Replay", "Versions", "Contest"]
NEW = "new"


def header() -> tuple[OwnBotRow | None, str]:
    bots = {str(bot.id): bot for bot in own_bots.list_bots(visit.learner())}
    state = st.session_state
    wanted = str(state.pop("go bot", None) or state.get("lab bot") or st.query_params.get("bot"))
    state["lab bot"] = wanted = wanted if wanted in (*bots, NEW) else next(iter(bots), NEW)
    labels = {key: bots[key].title for key in sorted(bots, key=int)} | {NEW: "Make a new bot…"}
    # Streamlit tells options apart by their labels, and two bots may have one name.
    labels = {
        key: f"{n}. {text}" if key != NEW else text
        for n, (key, text) in enumerate(labels.items(), 1)
    }
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.container(width="content"):
            show("heading", title="", name="Bot lab")
        picked = st.selectbox(
            "Your bot",
            labels,
            list(labels).index(wanted),
            labels.__getitem__,
            label_visibility="collapsed",
        )
    view = choice("view", VIEWS)
    if picked != wanted:
        go(bot=picked)
        st.rerun()
    return bots.get(remembered("bot", wanted)), view


def open_bot(bot_id: int) -> None:
    go(bot=bot_id, view="Edit")


def new_bot_view() -> None:
    st.write("You have caught bots. Now make one, and find out what makes it hard to catch.")
    files = starting_points()
    with st.container(border=True):
        start = st.selectbox("Start from", files)
        aside(own_bots.as_persona(files[start]).about)
        button(
            "Make my bot",
            lambda: open_bot(own_bots.create(visit.learner(), files[start])),
            type="primary",
        )
    if offers := sharing.on_offer(visit.learner()):
        with st.container(border=True):
            version = st.selectbox(
                "Or copy one that a classmate has shared",
                offers,
                format_func=lambda version: f"{offers[version]} (#{version})",
            )
            button("Copy it", lambda: open_bot(sharing.fork(visit.learner(), version)))
    with st.expander("Or open a file"):
        label = f"A bot's TOML file, of up to {MAX_CHARACTERS:,} characters"
        if file := st.file_uploader(label):
            button(
                "Open it", lambda: open_bot(own_bots.import_file(visit.learner(), file.getvalue()))
            )
