"""The list of lessons, and one step of one lesson."""

import streamlit as st

from turing.features.lessons import progress
from turing.features.lessons.progress import Progress
from turing.features.lessons.terms import with_terms
from turing.features.lessons.ui.activities import ACTIVITIES
from turing.features.lessons.ui.desk import Desk
from turing.features.lessons.ui.marking import feedback
from turing.learning.unit.lessons import Lesson
from turing.learning.unit.steps import Activity, Question, Reflection, Step
from turing.ui import visit
from turing.ui.between_rounds import may_open
from turing.ui.forms import Form
from turing.ui.widgets import button, note, show, showing_problems, start_at_the_top


def go(lesson: str = "", step: int = 1) -> None:
    """The address holds the place, so that a reload keeps it."""
    st.query_params.from_dict({"lesson": lesson, "step": str(step)} if lesson else {})


def contents(own: dict[str, Progress]) -> None:
    show("lessons/welcome", finished=sum(each.is_complete for each in own.values()), total=len(own))
    for key, each in own.items():
        with st.container(border=True, horizontal=True, vertical_alignment="center"):
            show("lessons/card", progress=each)
            verb = "Look again at" if each.is_complete else "Continue" if each.rows else "Start"
            st.button(
                f"{verb} lesson {each.lesson.number}",
                on_click=go,
                args=(key, each.next_step),
                type="secondary" if each.is_complete else "primary",
            )
    start_at_the_top("contents")


def lesson_step(lesson: Lesson, number: int) -> None:
    """For a learner who chooses their own way."""
    top = st.container()
    own = work_on(lesson, lesson.steps[number - 1])
    with top:
        show("lessons/place", progress=own, number=number)
    ways_on(own, number)
    show("lessons/sources", sources=lesson.steps[number - 1].sources)


def work_on(lesson: Lesson, step: Step) -> Progress:
    """Returns the learner's progress, with whatever they have just done."""
    with st.container(key=f"step-{lesson.key}-{step.key}"):
        show("lessons/step", step=step, with_terms=with_terms)
        if step.activity:
            activity(lesson, step.activity)
        for each in step.questions:
            question(lesson, each)
        links(step)
        if step.reflection:
            reflection(lesson, step.reflection)
    start_at_the_top(f"{lesson.key} {step.key}")
    return progress.own_progress(visit.learner())[lesson.key]


def activity(lesson: Lesson, task: Activity) -> None:
    desk = Desk(lesson, task)
    with st.container(border=True, key="activity"):
        show("lessons/task", icon="🖐️", title="Try it", text=task.task)
        with showing_problems():
            ACTIVITIES[task.kind](desk)
        if desk.progress.has_done(task):
            show("lessons/after", title="Done.", text=task.after)
        feedback(desk.progress, task)


def question(lesson: Lesson, task: Question) -> None:
    own = progress.own_progress(visit.learner())[lesson.key]
    tries, done = own.tries(task), own.has_done(task)
    votes = None if task.answer else progress.class_vote(visit.learner(), lesson.key, task.key)
    with st.container(border=True, key=f"question-{task.key}", gap="xsmall"):
        show("lessons/question", question=task, tries=tries, done=done, votes=votes)
        for choice in () if done else task.choices:
            if choice.text not in tries:
                place = lesson.key, task.key, choice.text
                button(
                    choice.text,
                    visit.learner().play,
                    progress.Choose(*place),
                    key=" ".join(place),
                    width="stretch",
                    wrap=True,
                )


def reflection(lesson: Lesson, task: Reflection) -> None:
    own = progress.own_progress(visit.learner())[lesson.key]
    with Form("reflection", lesson.key, task.key, border=True) as form:
        show("lessons/task", icon="✏️", title="Your turn", text=task.ask)
        label = "Your answer" if visit.identity().teacher else "Your answer (your teacher sees it)"
        text = form.area(label, own.text(task), max_chars=progress.MAX_WRITING)
        form.submit(
            "Save my answer", visit.learner().play, progress.Reflect(lesson.key, task.key, text)
        )
        feedback(own, task)
        if own.has_done(task):
            show("lessons/after", title="Saved. Compare it with this.", text=task.example)
        elif own.text(task):
            note("Saved. To finish this step, try a whole sentence. A guess is fine.", "warning")


def links(step: Step) -> None:
    """Only to pages that this visitor may open."""
    who = visit.identity()
    for page, label in step.links:
        if who.teacher or (page != "alone" and may_open(who.student, page)):
            st.page_link(f"pages/{page}.py", label=f"**{label}**", icon="➡️")


def ways_on(own: Progress, number: int) -> None:
    lesson, last = own.lesson, number == len(own.lesson.steps)
    if last:
        show("lessons/end", progress=own)
    with st.container(horizontal=True, horizontal_alignment="distribute", gap="xsmall"):
        st.button("Back", on_click=go, args=(lesson.key, number - 1), disabled=number == 1)
        with st.popover("Go to", key=f"go to {lesson.key} {number}"):
            for other, step in enumerate(lesson.steps, 1):
                label = f"{'✅' if own.has_finished(step) else '⬜'} {other}. {step.title}"
                st.button(label, on_click=go, args=(lesson.key, other), type="tertiary")
            st.button("All lessons", on_click=go)
        st.button(
            "Finish" if last else "Next",
            on_click=go,
            args=() if last else (lesson.key, number + 1),
            type="primary" if own.has_finished(lesson.steps[number - 1]) else "secondary",
        )
