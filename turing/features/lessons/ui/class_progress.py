"""What the class answered in the lessons and in the quiz. Neither view names anybody."""

import streamlit as st

from turing.classroom.people.attention import open_pages
from turing.classroom.people.teacher import Teacher
from turing.features.lessons import quiz
from turing.features.lessons.markbook import markbook
from turing.features.lessons.ui.guides import CSS
from turing.learning.unit.lessons import lessons
from turing.learning.unit.quiz import quiz as questions
from turing.ui.forms import pick, switch
from turing.ui.widgets import note, polling, show


def answers(teacher: Teacher) -> None:
    st.html(f"<style>{CSS}</style>")
    titles = {key: lesson.name for key, lesson in lessons().items()}
    in_hand = teacher.school_class.lesson
    first = in_hand if in_hand in titles else next(iter(titles))
    if key := pick("Lesson", titles, teacher, first=first):
        first_choices(teacher, key)


@polling(5)
def first_choices(teacher: Teacher, key: str) -> None:
    show("lessons/class_answers", book=markbook(teacher), lesson=lessons()[key])


def class_quiz(teacher: Teacher) -> None:
    st.html(f"<style>{CSS}</style>")
    is_open = quiz.is_open(teacher.school, teacher.class_id)
    switch("The quiz is open", is_open, quiz.set_open, teacher)
    st.caption(
        f"{len(questions())} questions, marked for you. Students find it under Lessons, and see "
        "their results when you close it. Open it again for anyone who was away."
    )
    pages = open_pages(teacher.school_class, teacher.school.clock())
    if is_open and pages is not None and "lessons" not in pages:
        note("Students cannot reach Lessons just now. Open them on Today.", "warning")
    quiz_results(teacher)


@polling(5)
def quiz_results(teacher: Teacher) -> None:
    show("lessons/class_quiz", quiz=quiz.class_quiz(teacher), questions=questions().values())
