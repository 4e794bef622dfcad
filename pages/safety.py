"""The class's own filter words, the scoreboard, and signing in on a second device."""

import streamlit as st

from turing.classroom.people import conduct, devices
from turing.ui import teaching, visit
from turing.ui.lifespan import join_addresses, school
from turing.ui.widgets import note, show, showing_problems

school_class = teaching.chosen_class()
teaching.heading("Safety", school_class)
st.write(
    "The filter is always on. It holds back abuse and contact details, masks classmates' real "
    "names, and alerts you if a student may be in distress. It knows English best."
)
with st.form("words"):
    block = st.text_area(
        "Also block these words or phrases, one a line", "\n".join(school_class.block_words)
    )
    allow = st.text_area("Allow these, one a line", "\n".join(school_class.allow_words))
    if st.form_submit_button("Save words"):
        with showing_problems():
            conduct.set_words(visit.teacher(), block, allow)
            note("Saved. They hold from the next message.", "good")
teaching.class_switch(school_class, "shows_scores", "Show points and the scoreboard")

st.subheader("Sign in on your phone or a second computer")
st.write("Then you can read names and alerts there while this screen is on the projector.")
if st.button("Show a sign-in link (not on the projector)"):
    devices.require_teacher(visit.teacher())
    if addresses := join_addresses():
        show("second_device", link=f"{addresses[0]}/sign-in/{devices.issue_sign_in(school())}")
    else:
        note("Other devices cannot reach this computer. Connect it to the Wi-Fi first.", "warning")
if st.button("Sign out every other device", help="Links that you have not used stop working too."):
    devices.sign_out_others(visit.teacher())
    note("Only this browser is signed in as the teacher now.", "good")
