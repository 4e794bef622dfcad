"""Taking a student, rounds or a class out of the store, with every trace of their text.

A feature's tables are not named here: they declare their owners and text, in store/columns.py.
"""

import re
from collections import defaultdict
from collections.abc import Collection
from pathlib import Path
from typing import Any

from sqlalchemy import ColumnElement, Table
from sqlalchemy.exc import OperationalError
from sqlmodel import Session, col, delete, select, update

from turing.classroom.experiments.wording import built_in_lines
from turing.classroom.filter import ClassFilter
from turing.errors import Problem
from turing.store.columns import (
    is_under,
    never_masked,
    owners,
    schema,
    table_of,
    typed_columns,
    under,
)
from turing.store.database import Store
from turing.store.rooms import MADE
from turing.store.tables import (
    CauseRow,
    ClassRow,
    DeviceRow,
    GameRow,
    HeldRow,
    MessageRow,
    PersonaRow,
    RoomRow,
    RoundRow,
    SeatRow,
    StudentRow,
    TournamentRow,
    VerdictRow,
)

FORMER_STUDENT, FORMER_BOT = "A former student", "A former student's bot"
EMPTIED = {
    "title": FORMER_BOT,
    "about": "It has been deleted.",
    "source": f'title = "{FORMER_BOT}"\nabout = "It has been deleted."\nkind = "scripted"\n',
}
ECHO_WORDS = 3
OPEN_INCIDENT = col(HeldRow.incident) & ~col(HeldRow.read)
TRACES = "It is deleted, but the data file may still hold traces of the text."


def remove(session: Session, column: Any, values: Any) -> int:
    """Delete the rows whose column is among `values`, a list or a query. Returns how many."""
    return session.exec(delete(column.table).where(column.in_(values))).rowcount


def change(session: Session, column: Any, values: Any, **fields: Any) -> None:
    session.exec(update(column.table).where(column.in_(values)).values(fields))


def erase_rounds(session: Session, where: ColumnElement[bool]) -> int:
    erased = session.exec(delete(RoundRow).where(where)).rowcount
    played = select(RoundRow.id).where(RoundRow.tournament_id == TournamentRow.id)
    session.exec(delete(TournamentRow).where(~played.exists()))
    return erased


def erase_class(session: Session, class_id: int) -> None:
    erase_rounds(session, col(RoundRow.class_id) == class_id)
    remove_students(session, select(StudentRow.id).filter_by(class_id=class_id))
    remove(session, ClassRow.id, [class_id])


def remove_students(session: Session, ids: Any) -> None:
    """With all that they own. A bot of theirs that has played is emptied, not deleted: its seat
    must stay a bot's, or its room's verdicts would turn wrong.
    """
    change(session, PersonaRow.author_id, ids, **EMPTIED)
    played = select(SeatRow.id).where(SeatRow.persona_id == PersonaRow.id)
    session.exec(delete(PersonaRow).where(col(PersonaRow.author_id).in_(ids), ~played.exists()))
    remove(session, StudentRow.id, ids)
    # The teacher's own device may have held a student too, and stays the teacher's.
    session.exec(delete(DeviceRow).filter_by(student_id=None, teacher=False))


def erase_student(session: Session, student: StudentRow) -> None:
    """Their seats and votes stay, as nobody's, so that their roommates' results still add up."""
    seats = session.exec(select(SeatRow.id).filter_by(student_id=student.id)).all()
    # What their bots said was largely their own writing.
    bots = session.exec(select(SeatRow.id).join(PersonaRow).filter_by(author_id=student.id)).all()
    written = session.exec(
        select(MessageRow.id, MessageRow.room_id, MessageRow.text).where(
            col(MessageRow.seat_id).in_([*seats, *bots])
        )
    ).all()
    said: dict[int, set[tuple[str, ...]]] = defaultdict(set)
    for _, room_id, text in written:
        said[room_id] |= word_runs(text)
    hidden = [message_id for message_id, _, _ in written] + echoes(session, said)
    change(session, MessageRow.id, hidden, text="", hidden=True)
    remove(session, HeldRow.message_id, hidden)
    clear_prompts(session, said.keys())
    if not student.simulated:
        mask_mentions(session, student)
    change(session, VerdictRow.seat_id, seats, comment="")
    change(session, SeatRow.id, seats, persona_id=None)
    for game in session.exec(select(GameRow).filter_by(student_id=student.id)).all():
        played = select(RoundRow.id).filter_by(game=f"{MADE}{game.id}")
        if game.approved or session.exec(played).first():
            game.creator = FORMER_STUDENT
        else:
            session.delete(game)
    session.flush()
    remove_students(session, [student.id])


def erase_expired_text(session: Session, cutoff: float) -> int:
    """A row goes with its text, unless the row is the text's owner. Returns how many changed."""
    erased = 0
    for column, text in typed_columns():
        if text.expires:
            table, old = column.table, column.table.c[text.expires] < cutoff
            if table is table_of(HeldRow):
                old &= ~OPEN_INCIDENT
            wiped = update(table).where(old, column != "").values({column: ""})
            erased += session.exec(
                wiped if text.owner == "id" else delete(table).where(old)
            ).rowcount
    return erased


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
    remove_quotes(session, table_of(RoomRow), room_ids)
    ours = select(CauseRow).join(MessageRow).where(col(MessageRow.room_id).in_(room_ids))
    for cause in session.exec(ours.where(MessageRow.number >= from_line)).all():
        cause.record = cause.record | {"system": "", "prompt": "", "raw": "", "changes": []}


def remove_quotes(session: Session, source: Table, ids: Collection[int]) -> None:
    """Delete what may quote these rows, whose text has changed."""
    for table in schema().tables.values():
        for column, owner in owners(table):
            if owner is source and column.info["quotes"]:
                remove(session, column, ids)


def mask_mentions(session: Session, student: StudentRow) -> None:
    """Mask their name while it is still known, in all that their class has typed.

    Private text is stored unmasked, and so is chat from before the student joined.
    """
    top, theirs = table_of(ClassRow), ClassFilter(names=(student.name, *student.former_names))

    def mask(text: str) -> str:
        lines = text.split("\n")
        return "\n".join(x if x.strip() in built_in_lines() else theirs.masked(x) for x in lines)

    for column, text in typed_columns():
        if not text.owner or text.masking is never_masked:
            continue
        table, owner = column.table, column.table.c[text.owner]
        if is_under(table, top):
            ours = under(table, top, [student.class_id])
        else:
            ours = owner.in_(select(StudentRow.id).filter_by(class_id=student.class_id))
        [key], changed = table.primary_key, []
        for row_id, value in session.exec(select(key, column).where(ours)).all():
            if (masked := text.masking(value, mask)) != value:
                change(session, key, [row_id], **{column.name: masked})
                changed.append(row_id)
        remove_quotes(session, table, changed)
        if table is table_of(MessageRow):
            rooms = session.exec(select(MessageRow.room_id).where(key.in_(changed)))
            clear_prompts(session, set(rooms))


def leave_no_trace(store: Store) -> None:
    """Call with the store's lock still held from the write that erased."""
    try:
        # secure_delete misses the stale copies that SQLite leaves when it moves rows about.
        with store.engine.connect() as connection:
            connection.exec_driver_sql("VACUUM")
    except OperationalError as error:
        raise Problem(f"{TRACES} Free some disk space: the next deletion clears them.") from error
    finally:
        store.scrub()
    log = Path(f"{store.path}-wal")
    if log.exists() and log.stat().st_size:
        raise Problem(f"{TRACES} Close any other program that reads it, then restart the app.")
