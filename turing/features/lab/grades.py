"""The gradebook's column for the bot that each student built."""

from collections.abc import Iterator

from sqlmodel import col, func, select

from turing.bots.form import BLANK
from turing.classroom.people.teacher import Teacher
from turing.classroom.results.gradebook import Cell, Column
from turing.features.lab.tables import EntryRow, OwnBotRow, VersionRow
from turing.store.tables import StudentRow


def columns(teacher: Teacher) -> Iterator[Column]:
    """Their latest entry to the contest, or else the bot that they last worked on."""
    ours = col(OwnBotRow.student_id).in_(select(StudentRow.id).filter_by(class_id=teacher.class_id))
    versions = select(func.count()).where(VersionRow.bot_id == OwnBotRow.id).scalar_subquery()
    bots = select(OwnBotRow.student_id, OwnBotRow.title, versions)
    bots = bots.where(ours, OwnBotRow.draft != BLANK)
    entries = select(EntryRow.student_id, VersionRow.title, VersionRow.number, EntryRow.status)
    entries = entries.select_from(EntryRow).join(VersionRow).join(OwnBotRow).where(ours)
    with teacher.school.store.read() as session:
        notes = {
            student_id: f"{title}, version {count}" if count else title
            for student_id, title, count in session.exec(bots.order_by(col(OwnBotRow.edited_at)))
        }
        for student_id, title, number, status in session.exec(entries.order_by(col(EntryRow.at))):
            notes[student_id] = f"{title}, version {number}: entered, {status}"
    yield Column("Own bot", "", {id: Cell(note=note) for id, note in notes.items()})
