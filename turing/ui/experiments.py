"""Waiting for the model, on a page."""

from typing import Any

import streamlit as st

from turing.classroom.experiments.session import LabSession
from turing.llm.lab_queue import Experiment
from turing.ui.lifespan import school
from turing.ui.widgets import button, note, polling


def progress(lab: LabSession, name: str) -> Experiment[Any] | None:
    """Shows how an experiment is getting on, and redraws the page with each new result.

    Call it before reading the results, or the last of them could go unseen.
    """
    experiment = lab.latest(name)

    def poll_seconds() -> float:
        """Polls take their time from the model, so those far back in the line look less often."""
        return 3 if experiment and school().lab.place(experiment) > 4 else 0.7

    @polling(every := poll_seconds())
    def poll(running: Experiment[Any], seen: int) -> None:
        if not running.running or len(running.results) != seen or poll_seconds() != every:
            st.rerun()
        place = school().lab.place(running)
        if running.held:
            status = "A round is being played. This prompt is long, so it waits for the end."
        elif place:
            status = f"You are number {place} in line for the model."
        else:
            status = "Live games go first." if school().is_chatting() else "Your bot is writing."
        count = f" {seen} of {running.steps} lines done." * (running.steps > 1)
        with st.container(horizontal=True, vertical_alignment="center"):
            st.progress(min(1, (seen + 0.5 / (place + 1)) / running.steps), status + count)
            button("Stop", lab.stop, key=f"stop {name}")

    with st.container():
        if experiment and experiment.running and experiment.steps:
            poll(experiment, len(experiment.results))
        elif experiment and experiment.problem:
            note(experiment.problem, "problem")
        elif experiment and len(experiment.results) < experiment.steps:
            note("Stopped before the end.")
    return experiment
