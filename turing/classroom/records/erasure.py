"""Taking a student, rounds or a class out of the store, with every trace of their text."""

import re
from collections import defaultdict
from collections.abc import Collection
from pathlib import Path
from typing import Any

from sqlalchemy import ColumnElement, String, cast
from sqlalchemy.exc import OperationalError
from sqlmodel import Session, col, delete, select, update

from turing.errors import Problem
from turing.features.lab.erasure import erase_bots, erase_contest, mask_in_bots, seats_of_bots
from turing.features.lessons.tables import ProgressRow
from turing.features.mirror.tables import FableRow, MirrorRow
from turing.features.spot.tables import AfterTestRow, ReleaseRow, SpotRow
from turing.safety.names import mask_names
from turing.store.database import Store
from turing.store.rooms import MADE
from turing.store.tables import (
    AnswerRow,
    CauseRow,
    ClassRow,
    DeviceRow,
    GameRow,
    HeldRow,
    InviteRow,
    MessageRow,
    PoolRow,
    RoomRow,
    RoundRow,
    SeatRow,
    StudentRow,
    TournamentRow,
    VerdictRow,
)

FORMER_STUDENT = "A former student"
ECHO_WORDS = 3
TRACES = "It is deleted, but the data file may still hold traces of the text."


def remove(session: Session, column: Any, values: Any) -> int:
    """Delete the rows whose column is among `values`, a list or a query. Returns how many."""
    return session.exec(delete(column.class_).where(column.in_(values))).rowcount


def change(session: Session, column: Any, values: Any, **fields: Any) -> None:
    session.exec(update(column.class_).where(column.in_(values)).values(fields))


def erase_rounds(session: Session, where: ColumnElement[bool]) -> int:
    rounds = select(RoundRow.id).where(where)
    rooms = select(RoomRow.id).where(col(RoomRow.round_id).in_(rounds))
    seats = select(SeatRow.id).where(col(SeatRow.room_id).in_(rooms))
    messages = select(MessageRow.id).where(col(MessageRow.room_id).in_(rooms))
    change(session, StudentRow.round_id, rounds, round_id=None)
    remove(session, HeldRow.seat_id, seats)
    remove(session, CauseRow.message_id, messages)
    remove(session, MessageRow.room_id, rooms)
    remove(session, VerdictRow.seat_id, seats)
    for column in (MirrorRow.room_id, SpotRow.room_id, ReleaseRow.room_id, SeatRow.room_id):
        remove(session, column, rooms)
    remove(session, RoomRow.round_id, rounds)
    erased = session.exec(delete(RoundRow).where(where)).rowcount
    played = select(RoundRow.id).where(RoundRow.tournament_id == TournamentRow.id)
    session.exec(delete(TournamentRow).where(~played.exists()))
    return erased


def erase_class(session: Session, class_id: int) -> None:
    erase_rounds(session, col(RoundRow.class_id) == class_id)
    for column in (GameRow.class_id, MirrorRow.class_id, AfterTestRow.class_id):
        remove(session, column, [class_id])
    remove_students(session, session.exec(select(StudentRow.id).filter_by(class_id=class_id)).all())
    erase_contest(session, class_id)
    remove(session, ClassRow.id, [class_id])


def remove_students(session: Session, ids: Collection[int]) -> None:
    """Their seats and games must no longer refer to them."""
    erase_bots(session, ids)
    # The teacher's own device may hold a student too, and stays the teacher's.
    change(session, DeviceRow.student_id, ids, student_id=None)
    session.exec(
        delete(DeviceRow).where(col(DeviceRow.student_id).is_(None), ~col(DeviceRow.teacher))
    )
    erase_fables(session, select(FableRow.id).where(col(FableRow.student_id).in_(ids)))
    for column in (
        HeldRow.student_id,
        MirrorRow.student_id,
        SpotRow.student_id,
        AnswerRow.student_id,
        ProgressRow.student_id,
        PoolRow.student_id,
        InviteRow.sender_id,
        InviteRow.receiver_id,
        StudentRow.id,
    ):
        remove(session, column, ids)


def erase_fables(session: Session, ids: Any) -> int:
    remove(session, MirrorRow.fable_id, ids)
    return remove(session, FableRow.id, ids)


def erase_student(session: Session, student: StudentRow) -> None:
    """Their seats and votes stay, as nobody's, so that their roommates' results still add up."""
    seats = session.exec(select(SeatRow.id).filter_by(student_id=student.id)).all()
    written = session.exec(
        select(MessageRow.id, MessageRow.room_id, MessageRow.text).where(
            col(MessageRow.seat_id).in_([*seats, *seats_of_bots(session, student.id)])
        )
    ).all()
    said: dict[int, set[tuple[str, ...]]] = defaultdict(set)
    for _, room_id, text in written:
        said[room_id] |= word_runs(text)
    hidden = [message_id for message_id, _, _ in written] + echoes(session, said)
    change(session, MessageRow.id, hidden, text="", hidden=True)
    remove(session, HeldRow.message_id, hidden)
    clear_prompts(session, said.keys() | mask_mentions(session, student))
    change(session, VerdictRow.seat_id, seats, comment="")
    change(session, SeatRow.id, seats, student_id=None, persona_id=None)
    for game in session.exec(select(GameRow).filter_by(student_id=student.id)).all():
        played = select(RoundRow.id).filter_by(game=f"{MADE}{game.id}")
        if game.approved or session.exec(played).first():
            game.student_id, game.creator = None, FORMER_STUDENT
        else:
            session.delete(game)
    session.flush()
    remove_students(session, [student.id])


def word_runs(text: str, length: int = ECHO_WORDS) -> set[tuple[str, ...]]:
    words = re.findall(r"\w+", text.casefold())
    return {tuple(words[i : i + length]) for i in range(len(words) - length + 1)}


def echoes(session: Session, said: dict[int, set[tuple[str, ...]]]) -> list[int]:
    """Bots' lines that repeat what was said in their room. Repeating is all that ELIZA does."""
    source = col(CauseRow.record)["source"].as_string()
    by_bots = select(MessageRow.id, MessageRow.room_id, MessageRow.text, source).join(CauseRow)
    return [
        message_id
        for message_id, room_id, text, writer in session.exec(
            by_bots.where(col(MessageRow.room_id).in_(said))
        )
        if writer == "eliza" or word_runs(text) & said[room_id]
    ]


def clear_prompts(session: Session, room_ids: Collection[int], from_line: int = 1) -> None:
    remove(session, MirrorRow.room_id, room_ids)
    ours = select(CauseRow).join(MessageRow).where(col(MessageRow.room_id).in_(room_ids))
    for cause in session.exec(ours.where(MessageRow.number >= from_line)).all():
        cause.record = cause.record | {"system": "", "prompt": "", "raw": "", "changes": []}


def mask_mentions(session: Session, student: StudentRow) -> set[int]:
    """Mask their name while it is still known, in what others wrote. Returns the rooms changed.

    Held text and answers are stored unmasked, and so is chat from before the student joined.
    """
    rooms = select(RoomRow.id).join(RoundRow).where(RoundRow.class_id == student.class_id)
    seats = select(SeatRow.id).where(col(SeatRow.room_id).in_(rooms))
    classmates = select(StudentRow.id).filter_by(class_id=student.class_id)

    def mask(key: Any, column: Any, where: ColumnElement[bool]) -> list[int]:
        changed = []
        for row_id, text in session.exec(select(key, column).where(where)).all():
            if (masked := mask_names(text, (student.name,))) != text:
                change(session, key, [row_id], **{column.key: masked})
                changed.append(row_id)
        return changed

    if student.simulated:
        return set()
    mask_in_bots(session, student)
    mask(VerdictRow.seat_id, VerdictRow.comment, col(VerdictRow.seat_id).in_(seats))
    held = mask(HeldRow.id, HeldRow.text, col(HeldRow.student_id).in_(classmates))
    # Outside the chat, a held text serves as its own ticket.
    change(session, HeldRow.id, held, ticket=cast(HeldRow.id, String))
    mask(ProgressRow.id, ProgressRow.text, col(ProgressRow.student_id).in_(classmates))
    fables = mask(FableRow.id, FableRow.text, col(FableRow.student_id).in_(classmates))
    remove(session, MirrorRow.fable_id, fables)
    for column in (AnswerRow.text, AnswerRow.question):
        mask(AnswerRow.id, column, col(AnswerRow.student_id).in_(classmates))
    for column in (ClassRow.announcement, ClassRow.exit_question):
        mask(ClassRow.id, column, col(ClassRow.id) == student.class_id)
    for column in (GameRow.name, GameRow.rules, GameRow.example, GameRow.creator):
        mask(GameRow.id, column, col(GameRow.class_id) == student.class_id)
    lines = mask(MessageRow.id, MessageRow.text, col(MessageRow.room_id).in_(rooms))
    return set(session.exec(select(MessageRow.room_id).where(col(MessageRow.id).in_(lines))))


def leave_no_trace(store: Store) -> None:
    """Call with the store's lock still held from the write that erased."""
    store.forget()
    try:
        # secure_delete misses the stale copies that SQLite leaves when it moves rows about.
        with store.engine.connect() as connection:
            connection.exec_driver_sql("VACUUM")
    except OperationalError as error:
        raise Problem(f"{TRACES} Free some disk space: the next deletion clears them.") from error
    finally:
        store.scrub()
    log = Path(f"{store.engine.url.database}-wal")
    if log.exists() and log.stat().st_size:
        raise Problem(f"{TRACES} Close any other program that reads it, then restart the app.")
