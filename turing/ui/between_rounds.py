"""Keeps a student who is on a lesson or in a lab within the teacher's reach."""

import streamlit as st

from turing.classroom.people import attention
from turing.classroom.people.conduct import announcement
from turing.classroom.people.learner import may_learn
from turing.classroom.people.presence import note_presence
from turing.classroom.play import exit_question
from turing.classroom.play.lobby import open_invites
from turing.classroom.safeguarding.notices import notice_for
from turing.store.tables import StudentRow
from turing.ui import visit
from turing.ui.lifespan import school
from turing.ui.widgets import note, polling, show

# Not st.switch_page, which can cross with another poll and leave the page blank.
TO_THE_GAME = '<script>location.replace("/")</script>'


def may_open(student: StudentRow | None, page: str) -> bool:
    if not student or not may_learn(school(), student):
        return False
    pages = attention.open_pages(school().school_class(student.class_id), school().clock())
    return pages is None or page in pages


def listen_to_teacher(page: str) -> None:
    drawn_for = where_the_class_is()

    @polling(1)
    def listen() -> None:
        student = visit.identity().student
        if not student or drawn_for != where_the_class_is() or not may_open(student, page):
            st.rerun()
        note_presence(school(), student)
        school_class, now = school().school_class(student.class_id), school().clock()
        asked = exit_question.is_open(school(), school_class)
        if school().is_playing(student) or (
            asked and not exit_question.has_answered(school(), school_class, student)
        ):
            st.html(TO_THE_GAME, unsafe_allow_javascript=True)
        if attention.is_eyes_front(school_class, now):
            show("eyes_front")
        if any(row.receiver_id == student.id for row in open_invites(school(), student.id)):
            st.page_link("pages/play.py", label="**Someone invites you to chat**", icon="💬")
        if text := notice_for(school(), student.id):
            show("own_notice", text=text)
        if text := announcement(school_class, now):
            note(f"📣 Teacher: {text}", "warning")

    listen()


def where_the_class_is() -> object:
    if not (student := visit.identity().student):
        return None
    school_class = school().school_class(student.class_id)
    return attention.open_lessons(school_class), attention.led_beat(school_class, school().clock())
