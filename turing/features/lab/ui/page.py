"""The bot lab: what you change is on the left, and what it does is on the right."""

import streamlit as st

from turing.bots import form
from turing.bots.persona import MAX_CHARACTERS
from turing.classroom.experiments.session import LabSession
from turing.classroom.people.learner import Learner
from turing.features.lab import challenges, contest, own_bots, sharing
from turing.features.lab.tables import OwnBotRow
from turing.features.lab.ui import advanced, editing, entering, replaying, trying
from turing.features.lab.ui.boxes import save_drafts
from turing.features.lab.ui.parts import lab_style, open_bot, working_persona
from turing.ui import visit
from turing.ui.forms import pick
from turing.ui.widgets import button, choice, go, key_for, remembered, show

VIEWS = ["Build", "Tricks", "Replay", "Play", "Advanced"]


def draw() -> None:
    st.set_page_config(layout="wide")
    lab_style()
    learner, state = visit.learner(), st.session_state
    with st.container(key="lab-top", horizontal=True, gap="xsmall"):
        bot = chosen_bot(learner)
        written = form.readable(bot.draft)
        if written is None and state.get("go view", state.get("choice view")) in (None, *VIEWS[:2]):
            go(view="Advanced", advanced="File")
        views = [view for view in VIEWS if view != "Play" or contest.has_contest(learner)]
        with st.container(key="lab-views"):
            view = choice("view", views, "Play" if challenges.just_played(learner) else None)
    if view == "Replay":
        replaying.draw(bot)
    elif view == "Play":
        entering.draw(bot)
    else:
        left, right = st.columns(2, gap="medium")
        with left, st.container(key="editor", gap="xsmall"):
            if view == "Advanced" or written is None:
                advanced.draw(bot, written)
            else:
                (editing.build if view == "Build" else editing.tricks)(bot, written)
        with right, st.container(key="lab-chat", gap="xsmall"):
            if persona := working_persona(bot):
                trying.draw(LabSession(learner), str(bot.id), persona, bot.id)
        with st.bottom:
            foot(bot, in_file=view == "Advanced" and state["choice advanced"] == "File")


def foot(bot: OwnBotRow, in_file: bool) -> None:
    """Any mistake, and the button by which a phone turns from the editor to the chat."""
    chatting = st.session_state.get("chatting", False)
    show("lab/foot", chatting=chatting)
    if mistakes := own_bots.mistakes_in(bot.draft):
        show("lab/mistakes", mistakes=(mistakes if in_file else form.in_form_words(mistakes)))
    if chatting or not mistakes:
        label, flip = "✏️ Change it" if chatting else "💬 Chat with it", {"chatting": not chatting}
        kind = "secondary" if chatting else "primary"
        button(label, st.session_state.update, flip, key="lab-flip", type=kind, width="stretch")


def chosen_bot(learner: Learner) -> OwnBotRow:
    if not (bots := own_bots.list_bots(learner)):
        own_bots.create(learner, form.BLANK)
        bots = own_bots.list_bots(learner)
    state, ids = st.session_state, {str(bot.id): bot.id for bot in bots}
    asked = str(state.pop("go bot", None) or state.get("lab bot") or st.query_params.get("bot"))
    bot = save_drafts(learner, ids.get(asked, bots[0].id), state)
    titles = {each.id: each.title for each in sorted(bots, key=lambda each: each.id)}
    # A new picker for each change of bot, so that an earlier pick cannot open one again.
    state["changes of bot"] = state.get("changes of bot", 0) + (state.get("lab bot") != bot.id)
    state["lab bot"], record = bot.id, state["changes of bot"]
    titles[bot.id] = bot.title
    picked = pick("Your bot", titles, record, first=bot.id, label_visibility="collapsed")
    if picked != bot.id:
        go(bot=picked)
        st.rerun()
    remembered("bot", str(bot.id))
    with st.popover("New bot", key=f"new-{record}"):
        new_bot(learner)
    return bot


def new_bot(learner: Learner) -> None:
    def create(source: str) -> None:
        open_bot(own_bots.create(learner, source))

    def copy(start: int | str) -> None:
        create(files[start]) if isinstance(start, str) else open_bot(sharing.fork(learner, start))

    def open_file(file: bytes) -> None:
        open_bot(bot_id := own_bots.import_file(learner, file))
        if own_bots.mistakes_in(own_bots.bot_of(learner, bot_id).draft):
            go(view="Advanced", advanced="File")

    button("Start a blank one", create, form.BLANK, type="primary")
    files, shared = form.starting_points(), sharing.on_offer(learner)
    starts: dict[int | str, str] = {id: f"{title} (a classmate's)" for id, title in shared.items()}
    if start := pick("Or copy one", starts | {title: title for title in files}):
        button("Copy it", copy, start)
    label = f"Or open a bot's TOML file, of up to {MAX_CHARACTERS:,} characters"
    if file := st.file_uploader(label, key=key_for(label, st.session_state["changes of bot"])):
        button("Open it", open_file, file.getvalue())
