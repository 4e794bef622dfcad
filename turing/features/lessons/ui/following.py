"""A student's side of a lesson that the teacher leads."""

import streamlit as st

from turing.features.lessons.progress import Progress
from turing.features.lessons.ui.steps import go, work_on
from turing.learning.unit.lessons import Beat
from turing.ui.widgets import show, start_at_the_top


def follow(own: Progress, beat: Beat) -> None:
    lesson = own.lesson
    if not beat.steps:
        show("lessons/look_up", beat=beat)
        start_at_the_top(f"{lesson.key} {lesson.run.index(beat)}")
        return
    set_now = lesson.steps_named(beat.steps)
    so_far = reversed(lesson.run[: lesson.run.index(beat) + 1])
    spare = lesson.steps_named([key for each in so_far for key in (*each.steps, *each.extras)])
    # The address holds the step, so that the page stays put when the teacher finishes.
    numbers = {step.key: number for number, step in enumerate(lesson.steps, 1)}
    step = next((s for s in spare if str(numbers[s.key]) == st.query_params.get("step")), None)
    if not step or st.session_state.get("beat") != (lesson.key, beat.steps):
        st.session_state["beat"] = lesson.key, beat.steps
        step = next((each for each in set_now if not own.has_finished(each)), set_now[-1])
        go(lesson.key, numbers[step.key])

    top = st.container()
    own = work_on(lesson, step)
    with top:
        show("lessons/set_now", progress=own, steps=set_now, step=step)
    if is_done := all(map(own.has_finished, set_now)):
        show("lessons/after", title="All done.", text="Your teacher will move the class on.")
    others = [s for s in spare if not own.has_finished(s)][:1] if is_done else set_now
    for other in (each for each in others if each != step):
        lead = "While you wait" if is_done else "Back" if own.has_finished(other) else "Next"
        st.button(
            f"{lead}: {other.title}",
            on_click=go,
            args=(lesson.key, numbers[other.key]),
            type="primary" if lead == "Next" and own.has_finished(step) else "secondary",
            width="stretch",
            wrap=True,
        )
    show("lessons/sources", sources=step.sources)
