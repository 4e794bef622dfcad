"""The record of what the teacher did to a class, a room or a student."""

from collections.abc import Sequence
from typing import Any

from sqlmodel import Session, col, select

from turing.classroom.people.teacher import Teacher
from turing.store.revisions import within
from turing.store.rooms import StoredRound
from turing.store.tables import ActRow, ClassRow


def record(session: Session, teacher: Teacher, act: str, **about: Any) -> None:
    """`act` reads on from "The teacher". `about` may give a student_id, a room_id or a text."""
    session.add(ActRow(class_id=teacher.class_id, act=act, at=teacher.school.clock(), **about))


@within(ClassRow)
def acts_in(session: Session, class_id: int) -> Sequence[ActRow]:
    return session.exec(select(ActRow).filter_by(class_id=class_id).order_by(col(ActRow.id))).all()


def touching(acts: Sequence[ActRow], round: StoredRound, room_id: int) -> list[ActRow]:
    """Those done to the room at any time, or to the class or one of its players while it ran."""
    theirs = {seat.student_id for seat in round.seats.values() if seat.room_id == room_id}
    ends_at = round.times.reveal_at + round.times.paused_for
    return [
        act
        for act in acts
        if act.room_id == room_id
        or (
            not act.room_id
            and act.student_id in (None, *theirs)
            and round.times.starts_at <= act.at
            and (act.at <= ends_at or round.times.paused_at)
        )
    ]
