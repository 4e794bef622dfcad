"""The way by which every text reaches another student: the class's filter, then its name mask."""

from collections.abc import Collection
from dataclasses import asdict

from sqlmodel import Session, select

from turing.classroom.school import School
from turing.game.aliases import NAMES
from turing.safety.filter import Ruling, Words, screen
from turing.safety.names import MASK, mask_names
from turing.store.queries import real_names
from turing.store.tables import HeldRow, StudentRow


class HeldBack(Exception):
    """The filter stopped a text. The gate stores `record` for the teacher, then refuses."""

    def __init__(self, explanation: str, record: HeldRow | None) -> None:
        super().__init__(explanation)
        self.record = record


def ruling_on(school: School, class_id: int, text: str) -> Ruling:
    taught = school.taught(class_id)
    words = Words(frozenset(taught.block_words), frozenset(taught.allow_words))
    ruling = screen(text, words)
    masked = mask_names(text, school.store.recall(real_names, class_id))
    if ruling.action == "allow" and masked != text:
        # The rules against bullying know the aliases, so a classmate's name is read as one.
        return screen(masked.replace(MASK, NAMES[0]), words)
    return ruling


def screened(
    school: School,
    class_id: int,
    text: str,
    *,
    student_id: int | None,
    ticket: str,
    seat_id: int | None = None,
    aliases: Collection[str] = (),
) -> str:
    """The text as others may see it. Raises HeldBack, with a record if a student wrote it."""
    ruling = ruling_on(school, class_id, text)
    if ruling.action == "allow":
        return mask_names(text, school.store.recall(real_names, class_id), aliases)
    record = None
    if student_id:
        record = HeldRow(
            student_id=student_id,
            seat_id=seat_id,
            ticket=ticket,
            text=text,
            at=school.clock(),
            **asdict(ruling),
        )
    raise HeldBack(ruling.explanation, record)


def raise_if_distressed(school: School, student: StudentRow, text: str, ticket: str) -> None:
    """For a text that no other student will see, so that only the alarm matters."""
    if ruling_on(school, student.class_id, text).action == "flag":
        screened(school, student.class_id, text, student_id=student.id, ticket=ticket)


def keep_for_teacher(session: Session, record: HeldRow | None) -> None:
    if record:
        same = select(HeldRow).filter_by(student_id=record.student_id, ticket=record.ticket)
        if not session.exec(same).first():
            session.add(record)
