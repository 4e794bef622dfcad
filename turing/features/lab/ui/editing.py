"""The editor. Each change goes straight into the stored draft, which is the persona's file."""

import re
from collections.abc import Callable
from typing import Any

import streamlit as st

from turing.bots import form
from turing.bots.form import Setting
from turing.classroom.experiments.session import LabSession
from turing.errors import Problem
from turing.features.lab import own_bots
from turing.features.lab.tables import OwnBotRow
from turing.features.lab.ui.parts import aside, prompt_expander
from turing.ui import visit
from turing.ui.widgets import button, choice, go, note, show

TALL = {"eliza_script", "prompt.text"}


def edit_view(bot: OwnBotRow) -> None:
    mistakes, values = own_bots.mistakes_in(bot.draft), form.form_values(bot.draft)
    # What comes and goes has a container of its own, so that the box being typed in stays put.
    with st.container():
        if not mistakes:
            prompt_expander(
                LabSession(visit.learner()), str(bot.id), own_bots.as_persona(bot.draft)
            )
    if values is None:
        go(editor="File")
    mode = choice("editor", ["Simple", "Advanced", "File"])
    with st.container(key="editor"):
        if values is None or mode == "File":
            file_editor(bot)
        elif mode == "Simple":
            simple_form(bot, values)
        elif values["kind"] == "model":
            fields(bot, values, "Prompt")
        else:
            note("This bot uses no AI model, so it has no prompt. Its rules are under Simple.")
    with st.bottom:
        save_bar(bot, mistakes if mode == "File" else form.in_form_words(mistakes))


def save_bar(bot: OwnBotRow, mistakes: str) -> None:
    saved = own_bots.versions(visit.learner(), bot.id)
    is_saved = bool(saved) and saved[0].source == bot.draft
    if problem := st.session_state.pop("edit problem", mistakes):
        show("lab/mistakes", mistakes=problem.splitlines())
        return
    with st.container(horizontal=True, vertical_alignment="center", key="save_bar"):
        aside(f"Saved as version {saved[0].number}." if is_saved else "Kept as a draft.")
        button("Save", visit.learner().play, own_bots.Save(bot.id), disabled=is_saved)
        button("Try it", lambda: go(view="Try"), type="primary")


def keeping(bot: OwnBotRow, key: str, change: Callable[[str, Any], str]) -> dict[str, Any]:
    """The options that make a widget write to the draft."""

    def keep() -> None:
        try:
            own_bots.edit(
                visit.learner(), bot.id, lambda draft: change(draft, st.session_state[key])
            )
        except Problem as problem:
            st.session_state["edit problem"] = f"That change was not kept. {problem}"

    return {"key": key, "on_change": keep}


def file_editor(bot: OwnBotRow) -> None:
    with st.container(key="code"):
        options = keeping(bot, f"file {bot.id}", lambda _, typed: typed)
        st.text_area("The whole bot, as a TOML file", bot.draft, 380, **options)
    name = "-".join(re.findall(r"\w+", bot.title.lower())) or "bot"
    st.download_button("Download the file", bot.draft, f"{name}.toml", "application/toml")


def simple_form(bot: OwnBotRow, values: dict[str, Any]) -> None:
    fields(bot, values, "Who it is")
    for group in ("Tricks", "Pacing and habits", "More facts about it"):
        if settings_for(values, group):
            with st.expander(group):
                fields(bot, values, group)


def settings_for(values: dict[str, Any], group: str) -> list[Setting]:
    return [s for s in form.settings() if s.group == group and values["kind"] in s.kinds]


def fields(bot: OwnBotRow, values: dict[str, Any], group: str) -> None:
    for setting in settings_for(values, group):
        # Each kind has its own layout and each style its own prompt, so the boxes start afresh.
        key = f"{bot.id} {setting.path} {values['kind']} {values['prompt.style']}"
        with st.container(gap=None, key="code" if setting.path in TALL else None):
            field(bot, setting, values[setting.path], key)
            if setting.help:
                aside(setting.help)


def field(bot: OwnBotRow, setting: Setting, value: Any, key: str) -> None:
    options = keeping(bot, key, lambda draft, new: form.with_form_value(draft, setting, new))
    label, choices = setting.label, setting.choices
    match setting.widget:
        case "line":
            st.text_input(label, value, autocomplete="off", live="700ms", **options)
        case "text" | "lines" | "rules":
            st.text_area(label, value, 340 if setting.path in TALL else 100, **options)
        case "choice":
            index = list(choices).index(value)
            st.radio(label, choices, index, choices.__getitem__, horizontal=True, **options)
        case "switch":
            st.toggle(label, value, **options)
        case "age":
            # Only a box that began empty can be emptied again.
            st.session_state.setdefault(key, value)
            st.number_input(label, *setting.limits, value=None, step=1, **options)
        case "number":
            low, high = map(type(setting.step), setting.limits)
            st.slider(label, low, high, value, setting.step, **options)
