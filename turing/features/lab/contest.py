"""Entering the class's contest, and the teacher's decision."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement
from sqlmodel import Session, col, delete, select

from turing.bots.cost import check_quick_enough
from turing.bots.persona import Persona
from turing.classroom.experiments.wording import check_for_others
from turing.classroom.moves import Move
from turing.classroom.people.learner import Learner
from turing.classroom.people.teacher import Teacher
from turing.classroom.school import School
from turing.features.lab import own_bots
from turing.features.lab.tables import ContestPauseRow, EntryRow, Status, VersionRow
from turing.game.formats import MAX_LINE
from turing.game.moves import Refused, one_line
from turing.store.database import insert
from turing.store.tables import ClassKind, PersonaRow, StudentRow

LEVEL_OF_KIND = {"eliza": 1, "scripted": 2}
MODEL_LEVEL = 3


@dataclass(frozen=True)
class Entry:
    row: EntryRow
    version: VersionRow
    author: StudentRow


def entries_where(session: Session, where: ColumnElement[bool]) -> list[Entry]:
    """Newest first."""
    query = select(EntryRow, VersionRow, StudentRow).select_from(EntryRow).join(VersionRow)
    query = query.join(StudentRow, col(EntryRow.student_id) == StudentRow.id).where(where)
    return [Entry(*row) for row in session.exec(query.order_by(col(EntryRow.id).desc()))]


def my_entries(learner: Learner) -> list[Entry]:
    mine = col(EntryRow.student_id) == learner.student.id
    with learner.school.store.read() as session:
        return entries_where(session, mine)


def class_entries(teacher: Teacher) -> list[Entry]:
    with teacher.school.store.read() as session:
        return entries_where(session, col(StudentRow.class_id) == teacher.class_id)


def has_contest(learner: Learner) -> bool:
    return learner.school.school_class(learner.class_id).kind is not ClassKind.ALONE


@dataclass(frozen=True)
class Submit(Move[None]):
    """It takes the place of any entry that is still waiting. An approved one plays on till then."""

    version_id: int

    is_public = True

    def check(self, school: School, student: StudentRow) -> None:
        if school.school_class(student.class_id).kind is ClassKind.ALONE:
            raise Refused("The contest needs a class.")
        check_fit_to_play(school, student, self.version_id)

    def apply(self, school: School, session: Session, student: StudentRow) -> None:
        version = own_bots.own_version(session, student, self.version_id)
        refuse_if_sent_back(session, version.id)
        entry = entry_of(session, version.id)
        if entry and entry.status is not Status.RETIRED:
            return
        stand_down(session, student.id, Status.WAITING)
        entry = entry or EntryRow(student_id=student.id, version_id=version.id, at=0)
        entry.status, entry.at = Status.WAITING, school.clock()
        session.add(entry)


def check_fit_to_play(school: School, student: StudentRow, version_id: int) -> Persona:
    with school.store.read() as session:
        source = own_bots.own_version(session, student, version_id).source
    check_quick_enough(persona := own_bots.as_persona(source))
    check_for_others(school, student, source)
    return persona


def entry_of(session: Session, version_id: int) -> EntryRow | None:
    return session.exec(select(EntryRow).filter_by(version_id=version_id)).first()


def refuse_if_sent_back(session: Session, version_id: int) -> None:
    if (entry := entry_of(session, version_id)) and entry.status is Status.SENT_BACK:
        raise Refused("Your teacher sent this version back. Change it, then try again.")


def stand_down(session: Session, student_id: int, status: Status) -> None:
    for entry in session.exec(select(EntryRow).filter_by(student_id=student_id, status=status)):
        if entry.persona_id:
            entry.status = Status.RETIRED
        else:
            session.delete(entry)


@dataclass(frozen=True)
class Withdraw(Move[None]):
    """Take back the entry that is waiting, or the one that is approved."""

    status: Status

    def apply(self, school: School, session: Session, student: StudentRow) -> None:
        if self.status in (Status.WAITING, Status.APPROVED):
            stand_down(session, student.id, self.status)


def entry_in(session: Session, class_id: int, entry_id: int) -> Entry:
    for entry in entries_where(session, col(EntryRow.id) == entry_id):
        if entry.author.class_id == class_id and entry.row.status is not Status.RETIRED:
            return entry
    raise Refused("The student has withdrawn or replaced that entry.")


def approve(teacher: Teacher, entry_id: int) -> None:
    with teacher.school.store.read() as session:
        source = entry_in(session, teacher.class_id, entry_id).version.source
    # One that was sent back from the shared bots has not been through `Submit`.
    check_quick_enough(persona := own_bots.as_persona(source))
    with teacher.writing() as session:
        entry = entry_in(session, teacher.class_id, entry_id)
        stand_down(session, entry.author.id, Status.APPROVED)
        played = as_played(persona, f"entry {entry_id}", entry.author)
        entry.row.status, entry.row.reply = Status.APPROVED, ""
        entry.row.persona_id = entry.row.persona_id or insert(session, played).id


def as_played(persona: Persona, label: str, author: StudentRow) -> PersonaRow:
    """Statistics tell bots apart by title, so the label makes it unlike any other."""
    return PersonaRow(
        key=label.replace(" ", "-"),
        title=f"{persona.title} ({label})",
        about=f"A classmate made this bot, and says: {persona.about}",
        level=LEVEL_OF_KIND.get(persona.kind, max(MODEL_LEVEL, persona.level)),
        source=persona.source,
        author_id=author.id,
    )


def send_back(teacher: Teacher, entry_id: int, reply: str) -> None:
    with teacher.writing() as session:
        entry = entry_in(session, teacher.class_id, entry_id)
        turn_down(
            teacher.school,
            session,
            entry.version,
            entry.author,
            one_line(reply, MAX_LINE, "A note"),
        )


def turn_down(
    school: School, session: Session, version: VersionRow, author: StudentRow, reply: str
) -> None:
    """The version leaves the rounds, the leaderboard and the shared bots, and stays out."""
    entry = entry_of(session, version.id) or EntryRow(
        student_id=author.id, version_id=version.id, at=0
    )
    entry.status, entry.reply, entry.at = Status.SENT_BACK, reply, school.clock()
    version.shared = False
    session.add(entry)


def is_paused(teacher: Teacher) -> bool:
    with teacher.school.store.read() as session:
        return session.get(ContestPauseRow, teacher.class_id) is not None


def set_paused(teacher: Teacher, paused: bool) -> None:
    with teacher.writing() as session:
        session.exec(delete(ContestPauseRow).filter_by(class_id=teacher.class_id))
        if paused:
            session.add(ContestPauseRow(class_id=teacher.class_id))
