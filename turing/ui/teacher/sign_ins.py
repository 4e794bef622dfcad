"""Signing in as the teacher on a second device."""

import streamlit as st

from turing.classroom.people.devices import issue_sign_in
from turing.classroom.people.teacher import Teacher, sign_out_others
from turing.ui.forms import confirm
from turing.ui.lifespan import join_addresses
from turing.ui.widgets import note, show


def draw(teacher: Teacher) -> None:
    st.subheader("Sign in on your phone or a second computer")
    st.write(
        "Then you can read names and alerts there while this screen is on the projector. "
        "It stays signed in until midnight, and cannot export, back up or delete."
    )
    teacher.require_own_computer()
    if st.button("Show a sign-in link (not on the projector)"):
        if addresses := join_addresses():
            show("second_device", link=f"{addresses[0]}/sign-in/{issue_sign_in(teacher.school)}")
        else:
            note(
                "Other devices cannot reach this computer. Connect it to the Wi-Fi first.",
                "warning",
            )
    confirm(
        "Sign out every other device",
        "Links that you have not used stop working too.",
        sign_out_others,
        teacher,
        sure="Sign them out",
        done="Only this browser is signed in as the teacher now.",
    )
