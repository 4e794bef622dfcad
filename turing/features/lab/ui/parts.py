"""Pieces that the lab's screens share."""

import streamlit as st

from turing.bots import cost
from turing.bots.form import in_form_words
from turing.bots.persona import Persona
from turing.classroom.experiments.session import LabSession
from turing.errors import Problem
from turing.features.lab import own_bots
from turing.features.lab.experiments import next_request
from turing.features.lab.tables import OwnBotRow
from turing.ui import report
from turing.ui.lifespan import school
from turing.ui.markup import static
from turing.ui.widgets import note, show

CSS = static("lab.css")


def lab_style() -> None:
    st.html(f"<style>{report.CSS}{CSS}</style>")


def aside(text: str) -> None:
    show("aside", text=text)


def working_persona(bot: OwnBotRow) -> Persona | None:
    try:
        return own_bots.as_persona(bot.draft)
    except Problem as problem:
        note(f"Your bot has a mistake. {in_form_words(str(problem))}", "problem")
        return None


def warn_if_no_model(*personas: Persona) -> None:
    if any(persona.needs_model for persona in personas) and not school().lab.has_model:
        note(
            "No AI model is ready, so ready-made lines stand in for it. A bot with ready-made "
            "lines or ELIZA's rules needs no model.",
            "warning",
        )


def prompt_expander(lab: LabSession, name: str, persona: Persona) -> None:
    if not persona.needs_model:
        return
    request = next_request(lab, f"talk {name}", persona)
    try:
        price, label = cost.cost(request), "The exact prompt"
        label += f": about {price.seconds:.1f} seconds a reply"
    except Problem as problem:
        note(str(problem), "problem")
        return
    with st.expander(label, key=f"prompt {name} {st.session_state['choice view']}"):
        show(
            "lab/prompt",
            request=request,
            price=price,
            shared=cost.shared_letters(request),
            new=cost.new_letters(request),
            speed=cost.LETTERS_READ,
        )
