"""Marking one question for a whole class, typing in marks from paper, and a student's feedback."""

import streamlit as st

from turing.classroom.people.teacher import Teacher
from turing.classroom.results.gradebook import members
from turing.features.lessons import marking, paper_marks
from turing.features.lessons.markbook import Markbook, markbook
from turing.features.lessons.progress import Progress, by_lesson
from turing.features.lessons.tables import progress_of
from turing.features.lessons.ui.guides import CSS
from turing.learning.unit.lessons import Lesson, lessons
from turing.learning.unit.steps import Activity, Reflection
from turing.store.tables import StudentRow
from turing.ui.forms import Form, pick
from turing.ui.widgets import as_label, key_for, note, polling, show, showing_problems, styles

Writing = Activity | Reflection
NEW_WORK = ""


def draw(teacher: Teacher) -> None:
    st.html(f"<style>{CSS}</style>")
    styles("marks.css")
    book = markbook(teacher)
    tasks = {
        (lesson.key, task.key): (lesson, step.title, task)
        for lesson in lessons().values()
        for step in lesson.steps
        for task in lesson.written
        if task in step.tasks
    }
    waiting = {place: count_waiting(book, *place) for place in tasks}
    # Counts in the labels would make another widget of this with each mark.
    labels = {place: f"Lesson {each.number}: {title}" for place, (each, title, _) in tasks.items()}
    first = st.session_state.setdefault(
        f"marking {teacher.class_id}", max(waiting, key=lambda place: bool(waiting[place]))
    )
    place = pick("Question", labels, teacher, first=first) or first
    if others := [f"{labels[p]} ({count})" for p, count in waiting.items() if count and p != place]:
        st.caption(f"Also to mark: {' · '.join(others)}")
    lesson, _, task = tasks[place]
    with st.container(key="rubric"):
        show("lessons/rubric", ask=marking.asked_in(task), rubric=task.rubric)
    if not book.students:
        note("When students have joined, their answers show here.")
    for student, _own in sorted(book.students, key=lambda pair: not pair[1][lesson.key].text(task)):
        one_answer(teacher, student, lesson, task)


def count_waiting(book: Markbook, lesson: str, task: str) -> int:
    rows = (own[lesson].rows.get(task) for _, own in book.students)
    return sum(bool(row and marking.is_waiting(row)) for row in rows)


@polling(None)
def one_answer(teacher: Teacher, student: StudentRow, lesson: Lesson, task: Writing) -> None:
    """A tap draws only this answer again, so the teacher never waits for the page."""
    own = by_lesson(teacher.school.store.recall(progress_of, student.id))[lesson.key]
    row, version = own.rows.get(task.key), marking.version_of(own.text(task))
    mark, place = row and marking.current_mark(row), (teacher, student.id, lesson.key, task.key)
    key = key_for(*place, version)

    def save() -> None:
        with showing_problems():
            marking.give_mark(*place, version, st.session_state[key])

    with st.container(horizontal=True, vertical_alignment="center", key=f"answer-{student.id}"):
        earlier = row.mark if row and mark is None else None
        show("lessons/to_mark", student=student, row=row, earlier=earlier)
        st.session_state[key] = mark
        st.segmented_control(
            f"Mark for {as_label(student.name)}",
            range(marking.TOP_MARK + 1),
            key=key,
            on_change=save,
            required=bool(row and row.text),
            label_visibility="collapsed",
        )
        comment = row.comment if row else ""
        with st.popover("Comment", key=key_for(*place, comment)), Form("comment", *place) as form:
            text = form.text("Your comment", comment, max_chars=marking.MAX_COMMENT)
            form.submit("Save comment", marking.comment_on, *place, text, type="primary")


def on_paper(teacher: Teacher) -> None:
    styles("marks.css")
    labels = {NEW_WORK: "New work…"} | {title: title for title in paper_marks.titles(teacher)}
    title = pick("Work", labels, teacher, first=NEW_WORK) or NEW_WORK
    st.caption("A mark for a lesson or the quiz takes the place of that student's marks on screen.")
    stored = paper_marks.paper_marks(teacher).get(title, {})
    with Form("paper", teacher, title, border=True) as form:
        with st.container(horizontal=True):
            name = title or form.text("Name of the work", max_chars=paper_marks.MAX_TITLE)
            usual = int(next((score.out_of for score in stored.values()), 10))
            out_of = form.field(st.number_input, "Out of", usual, min_value=1, width=160)
        typed, seen = {}, list[str]()
        with st.container(horizontal=True, key="paper-marks"):
            for student in members(teacher):
                label = as_label(student.name) + " ⁺" * seen.count(student.name)
                seen.append(student.name)
                mark = f"{stored[student.id].got:g}" if student.id in stored else ""
                typed[student.id] = form.text(label, mark, max_chars=12, width=140)
        save = paper_marks.set_paper_marks if title else paper_marks.add_paper_work
        saved = "Saved. The marks are in the gradebook."
        form.submit("Save marks", save, teacher, name, out_of, typed, saved=saved, type="primary")


def feedback(own: Progress, task: Writing) -> None:
    row = own.rows.get(task.key)
    if row and task.rubric and (row.mark is not None or row.comment):
        show(
            "lessons/feedback",
            row=row,
            mark=marking.mark_in_words(task, row.mark),
            waiting=marking.is_waiting(row),
            better=row.mark != marking.TOP_MARK and task.rubric[marking.TOP_MARK],
        )
