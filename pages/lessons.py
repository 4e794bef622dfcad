"""The eight lessons, for a class's students and for whoever learns alone."""

import streamlit as st

from turing.classroom.people.attention import led_beat, open_lessons
from turing.features.lessons.progress import own_progress
from turing.features.lessons.ui import following, quiz, steps
from turing.features.lessons.ui.guides import CSS
from turing.ui import visit

st.set_page_config(layout="centered")
st.html(f"<style>{CSS}</style>")
learner = visit.learner()
school_class = learner.school.school_class(learner.class_id)
own = {
    key: each for key, each in own_progress(learner).items() if key in open_lessons(school_class)
}
if is_quiz_set := quiz.is_set() and "quiz" not in st.query_params:
    quiz.card()
if "quiz" in st.query_params:
    quiz.page()
elif beat := led_beat(school_class, learner.school.clock()):
    following.follow(own[school_class.lesson], beat)
elif chosen := own.get(st.query_params.get("lesson", "")):
    numbers = {str(number): number for number in range(1, len(chosen.lesson.steps) + 1)}
    if st.query_params.get("step") not in numbers:
        steps.go(chosen.lesson.key, chosen.next_step)
    steps.lesson_step(chosen.lesson, numbers[st.query_params["step"]])
else:
    steps.contents(own)
    if not is_quiz_set:
        quiz.card()
