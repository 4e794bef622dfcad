"""The end-of-unit quiz, for a learner: one question at a time, and at last the result."""

import streamlit as st

from turing.features.lessons import quiz
from turing.learning.unit.quiz import QuizQuestion
from turing.learning.unit.quiz import quiz as every_question
from turing.ui import visit
from turing.ui.widgets import button, show, start_at_the_top, watch


def go(number: int) -> None:
    st.query_params.from_dict({"quiz": str(number)})


def still_open() -> list[QuizQuestion]:
    learner = visit.learner()
    return quiz.open_questions(learner.school, learner.student)


def is_set() -> bool:
    """Whether the teacher has it open. The page is drawn anew when that changes."""
    learner = visit.learner()
    return watch(3, lambda: quiz.is_open(learner.school, learner.class_id))


def card() -> None:
    """From when there is something to do or to see."""
    questions, sitting = still_open(), quiz.own_sitting(visit.learner())
    if questions or sitting.rows:
        with st.container(border=True, horizontal=True, vertical_alignment="center"):
            show("lessons/quiz_card", sitting=sitting, is_open=bool(questions))
            label = "Take the quiz" if questions else "See your result"
            st.button(label, on_click=go, args=(0,), type="primary" if questions else "secondary")


def page() -> None:
    questions, sitting = watch(3, still_open), quiz.own_sitting(visit.learner())
    numbered = {str(number): question for number, question in enumerate(questions, 1)}
    waiting = (number for number, question in numbered.items() if not sitting.chosen(question))
    asked = st.query_params["quiz"]
    if number := asked if asked in numbered else next(waiting, None):
        ask(numbered[number], int(number), len(questions), sitting)
        return
    show("lessons/quiz_result", sitting=sitting, is_open=bool(questions), quiz=every_question())
    with st.container(horizontal=True):
        if questions:
            st.button("Check my answers", on_click=go, args=(1,))
        st.button("All lessons", on_click=st.query_params.clear)
    start_at_the_top("quiz result")


def ask(question: QuizQuestion, number: int, count: int, sitting: quiz.Sitting) -> None:
    def answer(move: quiz.AnswerQuiz) -> None:
        visit.learner().play(move)
        go(number + 1)

    chosen = sitting.chosen(question)
    choices = quiz.shuffled(question, visit.learner().student)
    step = st.container(key=f"step-quiz-{question.key}")
    with step:
        show("lessons/quiz_question", question=question, number=number, count=count)
    with step, st.container(key=f"question-{question.key}", gap="xsmall"):
        for choice in choices:
            button(
                f"{'✔ ' * (choice is chosen)}{choice.text}",
                answer,
                quiz.AnswerQuiz(question.key, choice.text),
                type="primary" if choice is chosen else "secondary",
                width="stretch",
                wrap=True,
            )
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        st.button("Back", on_click=go, args=(number - 1,), disabled=number == 1)
        st.button("Next" if chosen else "Skip", on_click=go, args=(number + 1,))
    start_at_the_top(f"quiz {number}")
