"""What the projector will show next, for the teacher to read first and skip."""

import streamlit as st

from turing.classroom.people.teacher import Teacher
from turing.classroom.show import audience, honours, steps
from turing.classroom.show.replay import candidates
from turing.classroom.show.steps import Step
from turing.ui.widgets import button, polling, show

SKIPS = {Step.REPLAY: "Skip the replay", Step.LINE: "Skip the line", Step.AWARDS: "Skip the awards"}


@polling(1)
def preview(teacher: Teacher, with_next: bool = False) -> None:
    """This screen may be projected too, so before the reveal it does not say who the bot is."""
    school = teacher.school
    if not (on := steps.show_in(school, teacher.class_id)):
        return
    coming, label = next(iter(steps.steps_to_come(school, on)), None), steps.next_label(teacher)
    fit = {each.room_id: each for each in candidates(school, on.round) if coming is Step.REPLAY}
    replay = fit.get(steps.room_to_replay(school, on) or 0) if fit else None
    with st.container(border=True):
        if with_next and label:
            button(label, steps.go_next, teacher, label, type="primary", width="stretch")
        show(
            "show/preview",
            step=on.step,
            replay=replay,
            turnout=audience.turnout(school, on) if on.step is Step.REPLAY else "",
            line=honours.fooling_line(school, on.round) if coming is Step.LINE else None,
            awards=honours.awards(school, on.round) if coming is Step.AWARDS else [],
        )
        with st.container(horizontal=True):
            if replay and len(fit) > 1:
                button("Another room", steps.choose_another_room, teacher, replay.room_id)
            if coming and coming in SKIPS:
                button(SKIPS[coming], steps.go_next, teacher, label, True)
            if with_next:
                button("End the show", steps.end_show, teacher, type="tertiary")
