"""The debate: a side, a case, a hard example from the other side, and a reply."""

import streamlit as st

from turing.features.lessons import progress
from turing.features.lessons.progress import DEBATE, SIDES
from turing.features.lessons.ui.desk import Desk
from turing.ui import visit
from turing.ui.widgets import button, show


def debate(desk: Desk) -> None:
    parts = desk.kept().splitlines()

    def add(text: str) -> None:
        visit.learner().play(progress.Argue(desk.lesson.key, desk.activity.key, len(parts), text))

    show("lessons/debate", parts=zip(DEBATE * 2, parts, strict=False))
    desk.finish(len(parts) >= len(DEBATE))
    if part := len(parts) % len(DEBATE):
        with desk.form(f"part {len(parts)}") as form:
            label, send = (
                ("Your best argument", "Make my case") if part == 1 else ("Your reply", "Reply")
            )
            text = form.area(label, max_chars=progress.MAX_WRITING)
            form.submit(send, add, text, type="primary")
        desk.say_who_reads("your debate")
        return
    with st.container(horizontal=True):
        for side in (each for each in SIDES if each not in parts[:: len(DEBATE)]):
            button("Now try the other side" if parts else side, add, side, wrap=True)
