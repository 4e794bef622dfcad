"""Building a bot: plain questions, then its tricks."""

from functools import partial, reduce
from typing import Any

import streamlit as st

from turing.bots import form
from turing.bots.phrases import data
from turing.features.lab import own_bots
from turing.features.lab.tables import OwnBotRow
from turing.features.lab.ui.boxes import box, boxes
from turing.features.lab.ui.parts import aside
from turing.ui import visit
from turing.ui.widgets import button, key_for, note, show

MOST_RULES_SHOWN = 20


def build(bot: OwnBotRow, written: dict[str, Any]) -> None:
    for setting in form.FACE, form.NAME:
        box(bot, setting, form.shown_value(setting, written))
    boxes(bot, written, form.QUESTIONS)
    # A box must stay while its fact is rubbed out to be typed again.
    others = st.session_state.setdefault(f"facts {bot.id}", {})
    others |= {setting.path: setting for setting in form.other_facts(written)}
    boxes(bot, written, list(others.values()))
    if written.get("kind") == "eliza" or written.get("prompt", {}).get("text"):
        note("This bot follows a script or a prompt of its own, which is under Advanced.")
    if rules := written.get("rules"):
        aside(
            "What it has been taught"
            + ". The rest is under Advanced" * (len(rules) > MOST_RULES_SHOWN)
        )
    for number, rule in enumerate((rules or [])[:MOST_RULES_SHOWN]):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            answers = (form.plain_words(str(say)).replace("$$", "$") for say in rule["say"])
            show("lab/rule", when=rule["when"], say=answers)
            forget = partial(form.with_answer, when=rule["when"], answer="")
            key = key_for(bot.id, number, *rule["when"])
            button("Forget", own_bots.edit, visit.learner(), bot.id, forget, key=key)


def tricks(bot: OwnBotRow, written: dict[str, Any]) -> None:
    """One at a time, from the first that it lacks."""
    has = [form.shown_value(trick, written) for trick in form.TRICKS]
    state, key, count = st.session_state, f"trick {bot.id}", len(has)
    at = state.setdefault(key, has.index(False) if False in has else 0)
    trick = form.TRICKS[at]
    aside(f"Trick {at + 1} of {count}. Your bot has {sum(has)} switched on.")

    def with_all(source: str) -> str:
        return reduce(
            lambda text, each: form.with_value(text, each.path, True), form.TRICKS, source
        )

    with st.container(horizontal=True):
        button("Back", state.__setitem__, key, at - 1, disabled=not at)
        button("Next trick", state.__setitem__, key, (at + 1) % count, key="next trick")
        button("All on", own_bots.edit, visit.learner(), bot.id, with_all, disabled=all(has))
    with st.container(border=True):
        box(bot, trick, has[at])
        show("lab/trick", example=data("form")["tricks"][trick.path.partition(".")[2]])
        if (
            trick.path == "tricks.match_style"
            and written.get("habits", {}).get("voice", "usual") != "usual"
        ):
            aside("You chose how it texts, and that wins. For this trick, choose Normally.")
