"""The teacher's side of a lesson: choosing it, and the Next button."""

import streamlit as st

from turing.classroom.people import attention
from turing.classroom.people.teacher import Teacher
from turing.features.lessons import run
from turing.features.lessons.run import Place
from turing.learning.unit.lessons import Lesson, every_lesson, find_lesson, lessons
from turing.ui.forms import pick
from turing.ui.widgets import button, key_for, polling, show

NOTHING, EVERYTHING = "Nothing", "Every lesson and lab"


def chooser(teacher: Teacher) -> None:
    """The class's next lesson, one press from its start."""
    runs, usual = run.runs(teacher), run.next_lesson(teacher).key
    done = {key for key, each in runs.items() if each.finished}
    names = {key: "✓ " * (key in done) + each.name for key, each in every_lesson().items()}
    with st.container(border=True):
        card = st.container()
        with st.container(horizontal=True, vertical_alignment="bottom"):
            lesson = find_lesson(
                pick("Another lesson", names, teacher, usual, first=usual) or usual
            )
            st.link_button("Its plan", f"/guide/{lesson.key}/plan", icon="📋")
    number = run.resume_at(teacher, lesson.key)
    with card:
        show("lessons/up_next", lesson=lesson, number=number, done=lesson.key in done)
        label = "Carry on" if number else "Teach it again" if lesson.key in done else "Begin"
        with st.container(horizontal=True, key="clicker-next"):
            button(label, run.begin, teacher, lesson.key, type="primary", width="stretch")
            if number:
                button("Start over", run.go_to, teacher, lesson.key, 0)
    own_time(teacher, lesson)


def own_time(teacher: Teacher, lesson: Lesson) -> None:
    """Choose what is open to students while no lesson is led."""
    school_class = teacher.school_class
    only = {key: f"Only lesson {each.number}" for key, each in lessons().items()}
    ways = {
        name: (key, False) for key, name in only.items() if key in (school_class.lesson, lesson.key)
    }
    ways = {NOTHING: ("", False), **ways, EVERYTHING: ("", True)}
    now = EVERYTHING if school_class.learning_open else only.get(school_class.lesson, NOTHING)
    label = "By themselves, students may open"
    chosen = st.radio(
        label, ways, list(ways).index(now), horizontal=True, key=key_for(label, teacher, now, *ways)
    )
    if chosen != now:
        run.let_loose(teacher, *ways[chosen])
        st.rerun()


def eyes_front(teacher: Teacher) -> None:
    on = attention.is_eyes_front(teacher.school_class, teacher.school.clock())
    with st.container(key="clicker-blank", width="content"):
        label, kind = ("Give screens back", "primary") if on else ("Eyes front", "secondary")
        button(label, run.set_eyes_front, teacher, not on, icon="👀", type=kind)


def controls(teacher: Teacher, at: Place, playing: bool) -> None:
    label = run.next_label(teacher) or "Next"
    with st.container(key="clicker-next"):
        button(label, run.go_next, teacher, label, type="primary", width="stretch", wrap=True)
    with st.container(horizontal=True, gap="xsmall"):
        with st.container(key="clicker-back", width="content"):
            button("Back", run.step_by, teacher, at.number, -1, disabled=playing or not at.number)
        is_last = at.number + 1 == len(at.lesson.run)
        button("Skip", run.step_by, teacher, at.number, 1, disabled=playing or is_last)
        eyes_front(teacher)
        button("Stop for today", run.stop, teacher, type="tertiary")
    show("lessons/cue", lesson=at.lesson, beat=at.beat)
    if at.beat.steps or at.beat.ask:
        finishers(teacher, at)


@polling(2)
def finishers(teacher: Teacher, at: Place) -> None:
    names, here = run.still_working(teacher, at)
    show("lessons/finishers", done=here - len(names), here=here)
    with st.expander("Who is still working?"):
        show("aside", text=", ".join(names) or "Nobody.")
    if answers := run.first_answers(teacher, at):
        with st.expander("What did they choose?"):
            show("lessons/first_answers", answers=answers)


@polling(5)
def timeline(teacher: Teacher, at: Place) -> None:
    if run.place(teacher):
        minutes = int(run.seconds_spent(teacher) // 60)
        show("lessons/timeline", lesson=at.lesson, number=at.number, minutes=minutes)
