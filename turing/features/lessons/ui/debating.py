"""The debate: a side, a case, a hard example from the other side, and a reply."""

import streamlit as st

from turing.features.lessons import progress
from turing.features.lessons.ui.desk import Desk
from turing.ui import visit
from turing.ui.lifespan import school
from turing.ui.widgets import button, show, showing_problems

SIDES = ("I am for the rule", "I am against the rule")
PARTS = ("me", "me", "them", "me")


def debate(desk: Desk) -> None:
    parts = desk.kept().splitlines()

    def add(part: int, text: str) -> None:
        visit.learner().play(progress.Argue(desk.lesson.key, desk.activity.key, part, text))

    show("lessons/debate", parts=zip(PARTS, parts, strict=False))
    desk.finish(len(parts) == len(PARTS))
    if len(parts) in (0, len(PARTS)):
        with st.container(horizontal=True):
            for side in SIDES:
                button(f"Again: {side}" if parts else side, add, 0, side, wrap=True)
        return
    opening = len(parts) < len(PARTS) - 1
    with st.form(desk.key(f"part {len(parts)}"), border=False):
        label = "Your best argument" if opening else "Your reply"
        text = st.text_area(label, max_chars=progress.MAX_WRITING)
        if st.form_submit_button("Make my case" if opening else "Reply", type="primary"):
            with showing_problems():
                add(1 if opening else 3, text)
                if opening:
                    cases, half = desk.activity.lines, len(desk.activity.lines) // 2
                    add(
                        2,
                        school().rng.choice(cases[:half] if parts[0] == SIDES[0] else cases[half:]),
                    )
                st.rerun()
