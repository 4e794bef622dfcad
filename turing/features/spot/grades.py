"""The gradebook's columns for the two tests. They measure the unit, so they are in no total."""

from collections import defaultdict
from collections.abc import Iterator

from turing.classroom.people.teacher import Teacher
from turing.classroom.results.gradebook import Cell, Column, Grade
from turing.features.spot.spot_results import marks_of
from turing.features.spot.tables import SpotRow, answers_in


def columns(teacher: Teacher) -> Iterator[Column]:
    rows: dict[int, list[SpotRow]] = defaultdict(list)
    with teacher.school.store.read() as session:
        for row in answers_in(session, teacher.class_id):
            rows[row.student_id].append(row)
    marks = {student_id: marks_of(theirs) for student_id, theirs in rows.items()}
    for test in ("before", "after"):
        shares = {student_id: getattr(each, test) for student_id, each in marks.items()}
        cells = {id: Cell(Grade(s.count, s.total)) for id, s in shares.items() if s.total}
        yield Column("Spot the bot", test, cells)
