"""The teacher, as every action of theirs takes them."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Self

from sqlmodel import Session, col, delete, update

from turing.classroom.people.devices import digest, identify
from turing.classroom.school import School
from turing.game.moves import Refused
from turing.store.queries import class_by_id
from turing.store.tables import ClassRow, DeviceRow, SignInRow

OWN_COMPUTER_ONLY = "To keep the records safe, do this on the computer that runs the app."


@dataclass(frozen=True)
class Teacher:
    """A device's claim to be the teacher's, and the class that it acts on.

    The only way to the school is through a check of that claim. So an action cannot forget to
    check, and a page that was drawn before a sign-out gets nothing after it.
    """

    _school: School = field(repr=False)
    device: str = field(repr=False)
    class_id: int = 0

    @property
    def school(self) -> School:
        if not identify(self._school, self.device).teacher:
            raise Refused("Only the teacher can do this.")
        return self._school

    @property
    def school_class(self) -> ClassRow:
        return self.school.school_class(self.class_id)

    def require_own_computer(self) -> None:
        """Anyone on the Wi-Fi could copy a phone's cookie, so it must not reach the records."""
        if identify(self.school, self.device).for_the_day:
            raise Refused(OWN_COMPUTER_ONLY)

    def of(self, class_id: int) -> Self:
        return replace(self, class_id=class_id)

    @contextmanager
    def writing(self) -> Iterator[Session]:
        with self._school.store.lock, self.school.store.write() as session:
            yield session

    @contextmanager
    def changing(self) -> Iterator[tuple[Session, ClassRow]]:
        """A write, and the class's row to change in it."""
        with self.writing() as session:
            yield session, class_by_id(session, self.class_id)


def sign_out_others(teacher: Teacher) -> None:
    """Leave this device the teacher's only one, and cancel the links that have not been used."""
    teacher.require_own_computer()
    with teacher.writing() as session:
        others = col(DeviceRow.digest) != digest(teacher.device)
        session.exec(update(DeviceRow).where(others).values(teacher=False))
        session.exec(delete(SignInRow))
