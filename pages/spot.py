"""Tell a bot's lines from a person's, and find out at once."""

import streamlit as st

from turing.bots.persona import Persona
from turing.features.lab.own_bots import as_persona, list_bots, mistakes_in
from turing.features.spot.ui.learner import learners_page
from turing.ui import visit
from turing.ui.widgets import styles


def own_bots() -> dict[int, Persona]:
    drafts = {bot.id: bot.draft for bot in list_bots(visit.learner())}
    return {key: as_persona(draft) for key, draft in drafts.items() if not mistakes_in(draft)}


st.set_page_config(layout="centered")
styles("debrief.css", "judging.css", "pairs.css")
learners_page(visit.learner(), own_bots)
