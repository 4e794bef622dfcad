"""Waiting for the model, on a page."""

from typing import Any

import streamlit as st

from turing.classroom.experiments.session import LabSession
from turing.llm.lab_queue import Experiment
from turing.ui.lifespan import school
from turing.ui.widgets import button, note, polling


def wait_for(experiment: Experiment[Any], stop: str = "Stop") -> None:
    """Shows how an experiment is getting on, and redraws the page with each new result."""

    def poll_seconds() -> float:
        """Polls take their time from the model, so those far back in the line look less often."""
        return 3 if experiment.held or school().lab.place(experiment) > 4 else 0.7

    @polling(every := poll_seconds())
    def poll(seen: int) -> None:
        if not experiment.running or len(experiment.results) != seen or poll_seconds() != every:
            st.rerun()
        # A live bot's place in the line would tell an onlooker that a game has a bot in it.
        is_live = school().is_chatting()
        place = 0 if is_live else school().lab.place(experiment)
        if experiment.held:
            status = "A game is being played. This prompt is long, so it waits for the end."
        elif place:
            status = f"You are number {place} in line for the model."
        else:
            status = "Live games go first." if is_live else "Your bot is writing."
        count = f" {seen} of {experiment.steps} lines done." * (experiment.steps > 1)
        with st.container(horizontal=True, vertical_alignment="center"):
            st.progress(min(1, (seen + 0.5 / (place + 1)) / experiment.steps), status + count)
            button(stop, experiment.cancel, key=f"stop {id(experiment)}", type="tertiary")

    poll(len(experiment.results))


def progress(lab: LabSession, name: str) -> Experiment[Any] | None:
    """Call it before reading the results, or the last of them could go unseen."""
    experiment = lab.latest(name)
    with st.container():
        if experiment and experiment.running:
            wait_for(experiment)
        elif experiment and experiment.problem:
            note(experiment.problem, "problem")
        elif experiment and len(experiment.results) < experiment.steps:
            note("Stopped before the end.")
    return experiment
