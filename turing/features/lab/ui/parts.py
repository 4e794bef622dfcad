"""Pieces that the lab's screens share."""

from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

from turing.bots import cost
from turing.bots.form import in_form_words
from turing.bots.persona import Persona
from turing.classroom.school import School
from turing.errors import Problem
from turing.features.lab import own_bots
from turing.features.lab.experiments import Bench, next_request, students_bench
from turing.features.lab.tables import OwnBotRow
from turing.llm.lab_queue import Experiment
from turing.ui import report, visit
from turing.ui.lifespan import school
from turing.ui.markup import static
from turing.ui.widgets import button, note, show

CSS = static("lab.css")

GetBench = Callable[[], Bench]
"""Fragments skip page guards, so they get their bench anew."""


def lab_style() -> None:
    st.html(f"<style>{report.CSS}{CSS}</style>")


def me() -> tuple[School, str]:
    return school(), visit.learner()


def my_bench() -> Bench:
    return students_bench(*me())


def choice(name: str, options: Sequence[str]) -> str:
    """A row of buttons whose choice is in the address, so that it outlasts a reload."""
    key, asked = f"lab {name}", st.session_state.pop(f"go {name}", None)
    if asked or st.session_state.get(key) not in options:
        asked = asked or st.query_params.get(name)
        st.session_state[key] = asked if asked in options else options[0]
    st.segmented_control(
        name, options, required=True, key=key, label_visibility="collapsed", width="stretch"
    )
    return remembered(name, st.session_state[key])


def remembered(name: str, value: str) -> str:
    if st.query_params.get(name) != value:
        st.query_params[name] = value
    return value


def go(**choices: object) -> None:
    """Make these choices at the next page run. A widget cannot be set once it is drawn."""
    st.session_state.update({f"go {name}": value for name, value in choices.items()})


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


def prompt_expander(bench: Bench, name: str, persona: Persona) -> None:
    if not persona.needs_model:
        return
    request = next_request(bench, f"talk {name}", persona)
    try:
        price, label = cost.cost(request), "The exact prompt"
        label += f": about {price.seconds:.1f} seconds a reply"
    except Problem as problem:
        note(str(problem), "problem")
        return
    with st.expander(label, key=f"prompt {name} {st.session_state['lab view']}"):
        show(
            "lab/prompt",
            request=request,
            price=price,
            shared=cost.shared_letters(request),
            new=cost.new_letters(request),
            speed=cost.LETTERS_READ,
        )


def progress(get_bench: GetBench, name: str) -> Experiment[Any] | None:
    """Shows how an experiment is getting on, and redraws the page with each new result.

    Call it before reading the results, or the last of them could go unseen.
    """
    experiment = get_bench().latest(name)

    def poll_seconds() -> float:
        """Polls take their time from the model, so those far back in the line look less often."""
        return 3 if experiment and school().lab.place(experiment) > 4 else 0.7

    @st.fragment(run_every=(every := poll_seconds()))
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
            button("Stop", lambda: get_bench().stop(), key=f"stop {name}")

    with st.container():
        if experiment and experiment.running and experiment.steps:
            poll(experiment, len(experiment.results))
        elif experiment and experiment.problem:
            note(experiment.problem, "problem")
        elif experiment and len(experiment.results) < experiment.steps:
            note("Stopped before the end.")
    return experiment
