"""Read a recorded game, name the bot, and find out at once."""

import streamlit as st

from turing.features.spot.ui.learner import learners_page
from turing.ui.widgets import styles

styles("debrief.css", "judging.css")
st.title("🔎 Spot the bot")
learners_page()
