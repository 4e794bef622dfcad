"""Boxes with no Save button: each change goes straight into the bot's stored file.

They send their drafts as a Form's boxes do, so a round or a reload in mid-word loses nothing.
"""

from collections.abc import Container
from contextlib import suppress
from functools import partial
from typing import Any

import streamlit as st

from turing.bots import form
from turing.bots.form import Setting
from turing.classroom.people.drafts import Drafts, Owner, owner_of
from turing.classroom.people.learner import Learner
from turing.errors import Problem
from turing.features.lab import own_bots
from turing.features.lab.tables import OwnBotRow
from turing.features.lab.ui.parts import aside
from turing.ui import visit
from turing.ui.widgets import key_for, note

OVERTAKEN = "This was changed on another screen, so it now shows that. Here you had: {}"


def owner(learner: Learner) -> Owner:
    return owner_of(learner.school, learner.device) or ""


def key_of(bot_id: int, setting: Setting) -> str:
    return f"draft-{key_for('bot', bot_id, setting.path, setting.widget)}"


def save_drafts(learner: Learner, bot_id: int, on_screen: Container[object] = ()) -> OwnBotRow:
    """Take in what was typed in boxes that went before they could send it. Returns the bot."""
    drafts, whose = learner.school.memory(Drafts), owner(learner)
    written = form.readable(own_bots.bot_of(learner, bot_id).draft)
    for setting in [
        *([] if written is None else form.SETTINGS + form.other_facts(written)),
        form.FILE,
    ]:
        key = key_of(bot_id, setting)
        if key not in on_screen and (typed := drafts.of(whose, key)) is not None:
            with suppress(Problem):
                own_bots.edit(
                    learner, bot_id, partial(form.with_form_value, setting=setting, value=typed)
                )
            drafts.keep(whose, key, typed, saved=True)
    return own_bots.bot_of(learner, bot_id)


def save(bot_id: int, setting: Setting) -> None:
    learner, state, key = visit.learner(), st.session_state, key_of(bot_id, setting)
    typed, began_as = state[key], state[f"shows {key}"]

    def change(source: str) -> str:
        if setting is not form.FILE and form.readable(source) is None:
            raise Problem(OVERTAKEN.format(typed))
        changed = form.with_form_value(source, setting, typed)
        if form.value_in(source, setting) not in (began_as, form.value_in(changed, setting)):
            raise Problem(OVERTAKEN.format(typed))
        return changed

    try:
        save_drafts(learner, bot_id, state)
        own_bots.edit(learner, bot_id, change)
        state[f"shows {key}"] = form.value_in(own_bots.bot_of(learner, bot_id).draft, setting)
        state.pop(f"problem {key}", None)
    except Problem as problem:
        state[f"problem {key}"] = f"Not kept. {problem}"
    if isinstance(typed, str):
        learner.school.memory(Drafts).keep(owner(learner), key, typed, saved=True)


def box(bot: OwnBotRow, setting: Setting, stored: Any) -> None:
    """It is left as typed, unless the file has been changed by something else."""
    key, state, label = key_of(bot.id, setting), st.session_state, setting.label
    if key not in state or state.get(f"shows {key}") != stored:
        state[key] = state[f"shows {key}"] = stored
    options: dict[str, Any] = {"key": key, "on_change": save, "args": (bot.id, setting)}
    is_code = setting.widget in ("code", "file")
    with st.container(gap=None, key="code" if is_code else None):
        match setting.widget:
            case "face":
                faces = list(dict.fromkeys(filter(None, [*form.FACES, stored])))
                st.pills(label, faces, label_visibility="collapsed", wrap=False, **options)
            case "name" | "fact" | "line":
                hint = setting.hint or None
                st.text_input(label, placeholder=hint, autocomplete="off", live="700ms", **options)
            case "choice":
                named = setting.choices.__getitem__
                st.pills(label, setting.choices, format_func=named, required=True, **options)
            case "switch":
                st.toggle(f"**{label}**", **options)
            case "number":
                low, high = map(type(setting.step), setting.limits)
                st.slider(label, low, high, step=setting.step, **options)
            case _:
                st.text_area(
                    label, height=300 if is_code else 92, placeholder=setting.hint, **options
                )
        if setting.help:
            aside(setting.help)
        if problem := state.get(f"problem {key}"):
            note(problem, "problem")


def boxes(bot: OwnBotRow, written: dict[str, Any], settings: list[Setting]) -> None:
    """Those that make a difference to this kind of bot."""
    for setting in settings:
        if written.get("kind", "model") in setting.kinds:
            box(bot, setting, form.shown_value(setting, written))
