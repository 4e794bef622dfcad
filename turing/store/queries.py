"""Reads that polls repeat. Each takes a session and its keys, to suit Store.recall.

Threads share the results, so nobody may change them.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlmodel import Session, col, or_, select

from turing.errors import Problem
from turing.game.games import GAMES, Game
from turing.store.revisions import within
from turing.store.rooms import StoredRoom, StoredRound, as_game, load_rooms, load_rounds
from turing.store.tables import (
    AnswerRow,
    CauseRow,
    ClassKind,
    ClassRow,
    DeviceRow,
    GameRow,
    InviteRow,
    MessageRow,
    PersonaRow,
    PoolRow,
    ReleaseRow,
    RoomRow,
    RoundRow,
    SeatRow,
    StudentRow,
)


@dataclass(frozen=True)
class Lobbies:
    pools: Sequence[PoolRow]
    invites: Sequence[InviteRow]


@within(DeviceRow)
def device_by_digest(session: Session, digest: str) -> DeviceRow | None:
    return session.get(DeviceRow, digest)


@within(StudentRow)
def student_by_id(session: Session, student_id: int) -> StudentRow:
    if row := session.get(StudentRow, student_id):
        return row
    raise Problem("There is no such student.")


@within(ClassRow)
def class_by_id(session: Session, class_id: int) -> ClassRow:
    if row := session.get(ClassRow, class_id):
        return row
    raise Problem("There is no such class.")


def students_of(session: Session, class_id: int) -> Sequence[StudentRow]:
    return session.exec(select(StudentRow).filter_by(class_id=class_id)).all()


@within(ClassRow)
def student_ids(session: Session, class_id: int) -> Sequence[int]:
    return session.exec(select(StudentRow.id).filter_by(class_id=class_id)).all()


@within(ClassRow)
def real_names(session: Session, class_id: int) -> tuple[str, ...]:
    names = select(StudentRow.name, col(StudentRow.former_names)).order_by(col(StudentRow.id))
    real = session.exec(names.filter_by(class_id=class_id, simulated=False))
    return tuple(each for name, former in real for each in (name, *former))


@within(PersonaRow)
def persona_by_id(session: Session, persona_id: int | None) -> PersonaRow:
    return session.get_one(PersonaRow, persona_id)


def games_of(session: Session, class_id: int) -> dict[str, Game]:
    """The built-in games and the approved ones."""
    ours = or_(col(GameRow.class_id).is_(None), GameRow.class_id == class_id)
    made = map(as_game, session.exec(select(GameRow).where(ours, col(GameRow.approved).is_(True))))
    return GAMES | {game.key: game for game in made}


def recent_rounds(session: Session) -> Sequence[RoundRow]:
    """More rounds than one computer could be playing at once, and any that are paused."""
    latest = select(RoundRow.id).order_by(col(RoundRow.reveal_at).desc()).limit(300)
    wanted = or_(col(RoundRow.id).in_(latest), col(RoundRow.paused_at) > 0)
    return session.exec(select(RoundRow).where(wanted)).all()


@within(ClassRow)
def latest_round_id(session: Session, class_id: int) -> int | None:
    """The teacher's latest, not counting games from the lobby."""
    own = select(RoundRow.id).filter_by(class_id=class_id, from_lobby=False)
    return session.exec(own.order_by(col(RoundRow.number).desc()).limit(1)).first()


@within(RoundRow)
def round_by_id(session: Session, round_id: int) -> StoredRound:
    for round in load_rounds(session, col(RoundRow.id) == round_id):
        return round
    raise Problem("There is no such round.")


@within(RoomRow)
def room_by_id(session: Session, room_id: int) -> StoredRoom:
    return load_rooms(session, col(RoomRow.id) == room_id)[room_id]


def reported_lines(session: Session, room_ids: Any) -> frozenset[tuple[int, int]]:
    """Room id and line number of each. `room_ids` may be a query."""
    reports = select(MessageRow.room_id, MessageRow.number).filter_by(reported=True)
    return frozenset(session.exec(reports.where(col(MessageRow.room_id).in_(room_ids))))


@within(ClassRow)
def class_rounds(session: Session, class_id: int) -> Sequence[RoundRow]:
    """Newest first, games from the lobby included."""
    ours = select(RoundRow).filter_by(class_id=class_id)
    return session.exec(ours.order_by(col(RoundRow.number).desc())).all()


def own_learner_id(session: Session) -> int | None:
    """The student as whom the teacher plays and learns alone."""
    alone = select(StudentRow.id).join(ClassRow).where(ClassRow.kind == ClassKind.ALONE)
    return max(session.exec(alone), default=None)


def lobbies(session: Session) -> Lobbies:
    return Lobbies(session.exec(select(PoolRow)).all(), session.exec(select(InviteRow)).all())


@within(StudentRow)
def last_answered_at(session: Session, student_id: int) -> float:
    return max(session.exec(select(AnswerRow.at).filter_by(student_id=student_id)), default=0)


@within(SeatRow)
def line_sources(session: Session, seat_id: int) -> Sequence[str]:
    """What wrote each of the bot's lines, such as "model" or "script"."""
    source = col(CauseRow.record)["source"].as_string()
    with_causes = select(source).select_from(CauseRow).join(MessageRow)
    return session.exec(with_causes.where(MessageRow.seat_id == seat_id)).all()


@within(ClassRow)
def released_in(session: Session, class_id: int) -> Sequence[tuple[int, int]]:
    """Round id and room id, newest first."""
    rooms = select(RoomRow.round_id, RoomRow.id).join(ReleaseRow).join(RoundRow)
    ours = rooms.where(RoundRow.class_id == class_id)
    return session.exec(ours.order_by(col(RoomRow.id).desc())).all()
