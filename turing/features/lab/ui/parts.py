"""Pieces that the lab's screens share."""

import streamlit as st

from turing.bots.form import in_form_words
from turing.bots.persona import Persona
from turing.errors import Problem
from turing.features.lab import own_bots
from turing.features.lab.tables import OwnBotRow
from turing.ui import report
from turing.ui.lifespan import school
from turing.ui.markup import static
from turing.ui.widgets import go, note, show


def lab_style() -> None:
    st.html(f"<style>{report.CSS}{static('lab.css')}</style>")


def aside(text: str) -> None:
    show("aside", text=text)


def open_bot(bot_id: int) -> None:
    go(bot=bot_id, view="Build")


def working_persona(bot: OwnBotRow) -> Persona | None:
    try:
        return own_bots.as_persona(bot.draft)
    except Problem as problem:
        note(f"Fix your bot first. {in_form_words(str(problem))}", "problem")
        return None


def warn_if_no_model(*personas: Persona) -> None:
    if any(persona.needs_model for persona in personas) and not school().lab.has_model:
        aside("⚠️ No AI model is ready, so simple rules answer from what you wrote.")
