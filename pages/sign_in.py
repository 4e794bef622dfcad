"""What anyone but the teacher finds at a teacher's address."""

import streamlit as st

st.title("This page is for the teacher")
st.page_link("pages/play.py", label="I am a student", icon="🎮")
st.write(
    "Teacher: on the computer that runs Turing Classroom, run the start command again in a new "
    "window. It signs you in and does not disturb the lesson."
)
