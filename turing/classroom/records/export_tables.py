"""A class's revealed rounds as tables. docs/records.md describes each column."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any

from sqlmodel import Session, col, select

from turing.analysis.accuracy import chance
from turing.classroom.filter import ClassFilter, filter_of
from turing.classroom.safeguarding.acts import acts_in
from turing.classroom.school import School
from turing.game.room import Room, Seat
from turing.game.scoring import counted, is_right, points
from turing.store.queries import students_of
from turing.store.rooms import StoredRound, played_rooms
from turing.store.tables import AnswerRow, ClassKind, RoundRow, SeatRow, StudentRow

Record = dict[str, Any]

COLUMNS = {
    table: [*columns.split(), "simulated"]
    for table, columns in {
        "rooms": "round room format game started seconds bot_chance from_lobby tournament void",
        "seats": "round room alias kind student persona role student_id level left_at points",
        "messages": "round room number alias kind side seconds text hidden",
        "verdicts": "round room alias kind student accused bot right counted chance confidence "
        "reasons comment line level",
        "marks": "round room judge alias kind call likeness age_group first_language",
        "acts": "at act student room text",
        "answers": "answered student question text withheld",
    }.items()
}


@dataclass(frozen=True)
class Naming:
    students: dict[int | None, str]
    """What to call each, by id."""
    rules: ClassFilter


def class_tables(school: School, class_id: int, names: bool) -> dict[str, list[Record]]:
    simulated = school.school_class(class_id).kind is ClassKind.REHEARSAL
    tables: dict[str, list[Record]] = {table: [] for table in COLUMNS}
    with school.store.read() as session:
        naming = Naming(
            {s.id: s.name if names else f"S{s.id}" for s in students_of(session, class_id)},
            filter_of(school, class_id),
        )
        ours = col(RoundRow.class_id) == class_id
        for round, room_id, room in played_rooms(session, ours, school.clock()):
            place = {"round": round.row.name, "room": round.room_number(room_id)}
            rows = {seat.alias: seat for seat in round.seats.values() if seat.room_id == room_id}
            for table, record in room_records(round, room, rows, naming):
                tables[table].append({**place, **record, "simulated": simulated})
        for record in answer_records(school, session, class_id, naming):
            tables["answers"].append({**record, "simulated": simulated})
        for act in acts_in(session, class_id):
            tables["acts"].append(
                {
                    "at": local_time(act.at),
                    "act": act.act,
                    "student": naming.students.get(act.student_id),
                    "room": act.room_id,
                    "text": naming.rules.masked(act.text),
                    "simulated": simulated,
                }
            )
    return tables


def room_records(
    played: StoredRound, room: Room, rows: dict[str, SeatRow], naming: Naming
) -> Iterator[tuple[str, Record]]:
    """Each with the name of its table."""
    kinds = {seat.alias: "bot" if seat.bot else "human" for seat in room.seats}

    def since_start(at: float | None) -> float | None:
        return None if at is None else round(at - room.times.starts_at, 1)

    def masked(text: str) -> str:
        return naming.rules.masked(text, kinds)

    yield (
        "rooms",
        {
            "format": room.format.key,
            "game": masked(room.game.name),
            "started": local_time(room.times.starts_at),
            "seconds": since_start(room.times.chat_ends_at),
            "bot_chance": played.row.bot_chance,
            "from_lobby": played.row.from_lobby,
            "tournament": played.row.tournament_id,
            "void": room.void,
        },
    )
    for seat in room.seats:
        student_id = rows[seat.alias].student_id
        student = None if seat.bot else naming.students.get(student_id, "deleted")
        who = {"alias": seat.alias, "kind": kinds[seat.alias], "student": student}
        details = {
            "persona": seat.bot,
            "role": seat.role.value,
            "student_id": student_id,
            "level": seat.level,
            "left_at": since_start(seat.left_at),
            "points": None if seat.bot else points(room, seat),
        }
        yield "seats", who | details
        if seat.verdict:
            comment = {"comment": masked(seat.verdict.comment)}
            yield "verdicts", who | verdict_record(room, seat) | comment
            for mark in seat.verdict.marks:
                yield "marks", {"judge": seat.alias, "kind": kinds[mark.alias], **asdict(mark)}
    for line in room.lines:
        yield (
            "messages",
            {
                "number": line.number,
                "alias": line.speaker,
                "kind": kinds[line.speaker] if line.speaker else "announcement",
                "side": line.side,
                "seconds": since_start(line.at),
                "text": masked(line.text),
                "hidden": line.hidden,
            },
        )


def verdict_record(room: Room, judge: Seat) -> Record:
    verdict = judge.verdict
    assert verdict
    return {
        "accused": verdict.accused,
        "bot": room.bot,
        "right": is_right(room, verdict),
        "counted": any(seat is judge for seat, _ in counted(room)),
        "chance": round(chance(room, judge), 4),
        "confidence": verdict.confidence,
        "reasons": " ".join(verdict.reasons),
        "line": verdict.line,
        "level": verdict.level,
    }


def answer_records(
    school: School, session: Session, class_id: int, naming: Naming
) -> Iterator[Record]:
    ours = select(AnswerRow).join(StudentRow).where(StudentRow.class_id == class_id)
    for answer in session.exec(ours.order_by(col(AnswerRow.id))):
        # Answers are stored unfiltered, for the teacher alone, and an export travels further.
        withheld = not naming.rules.shown(answer.text)
        yield {
            "answered": local_time(answer.at),
            "student": naming.students[answer.student_id],
            "question": naming.rules.masked(answer.question),
            "text": "" if withheld else naming.rules.masked(answer.text),
            "withheld": withheld,
        }


def local_time(at: float) -> str:
    return datetime.fromtimestamp(at).isoformat(" ", "seconds")
