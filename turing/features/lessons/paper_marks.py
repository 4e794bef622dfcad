"""Marks that the teacher types in, for work that was done on paper."""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from sqlmodel import col, select

from turing.classroom.people.class_list import student_in
from turing.classroom.people.teacher import Teacher
from turing.classroom.results.gradebook import Grade
from turing.features.lessons.quiz import TITLE
from turing.features.lessons.tables import PaperMarkRow
from turing.game.moves import Refused, one_line
from turing.learning.unit.lessons import lessons
from turing.store.tables import StudentRow

MAX_TITLE, MOST_MARKS = 40, 1000


def paper_marks(teacher: Teacher) -> dict[str, dict[int, Grade]]:
    """By title, then by student id."""
    ours = select(PaperMarkRow).join(StudentRow).where(StudentRow.class_id == teacher.class_id)
    found: dict[str, dict[int, Grade]] = defaultdict(dict)
    with teacher.school.store.read() as session:
        for row in session.exec(ours.order_by(col(PaperMarkRow.id))):
            found[row.title][row.student_id] = Grade(row.mark, row.out_of)
    return dict(found)


def titles(teacher: Teacher) -> list[str]:
    built_in = [*(f"Lesson {lesson.number}" for lesson in lessons().values()), TITLE]
    return list(dict.fromkeys([*built_in, *paper_marks(teacher)]))


def add_paper_work(teacher: Teacher, title: str, out_of: int, typed: Mapping[int, str]) -> None:
    title = one_line(title, MAX_TITLE, "The work's name")
    if not title or not any(text.strip() for text in typed.values()):
        raise Refused("Give the work a name, and type at least one mark.")
    if title.casefold() in map(str.casefold, titles(teacher)):
        raise Refused("There is work of that name already. Choose it above, or use another name.")
    set_paper_marks(teacher, title, out_of, typed)


def set_paper_marks(teacher: Teacher, title: str, out_of: int, typed: Mapping[int, str]) -> None:
    """All or none. An empty box takes that student's mark away."""
    if not 1 <= out_of <= MOST_MARKS:
        raise Refused(f"Work can be out of 1 to {MOST_MARKS:,}.")
    with teacher.writing() as session:
        for student_id, text in typed.items():
            mark = as_mark(text, out_of, student_in(teacher, session, student_id).name)
            theirs = select(PaperMarkRow).filter_by(student_id=student_id, title=title)
            row = session.exec(theirs).first()
            if mark is not None:
                given: dict[str, Any] = {
                    "mark": mark,
                    "out_of": out_of,
                    "at": teacher.school.clock(),
                }
                row = row or PaperMarkRow(student_id=student_id, title=title, **given)
                session.add(row.sqlmodel_update(given))
            elif row:
                session.delete(row)


def as_mark(typed: str, out_of: int, name: str) -> float | None:
    """Such as 7, 7.5, 7,5 or 7/10."""
    if not typed.strip():
        return None
    found = re.fullmatch(rf"\s*(\d{{1,4}}(?:[.,]\d\d?)?)\s*(?:/\s*{out_of}\s*)?", typed)
    if not found or (mark := float(found[1].replace(",", "."))) > out_of:
        raise Refused(f"{name}'s mark must be a number from 0 to {out_of}. Nothing was saved.")
    return mark
