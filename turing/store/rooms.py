"""Turning rows into the game's own rounds and rooms, a few queries for any number of them."""

from collections import defaultdict
from dataclasses import dataclass, field

from sqlalchemy import ColumnElement
from sqlmodel import Session, col, select

from turing.game.formats import FORMATS, Format, Role
from turing.game.games import GAMES, Game
from turing.game.room import Line, Mark, Phase, Room, Seat, Times, Verdict
from turing.store.tables import (
    GameRow,
    HeldRow,
    MessageRow,
    PersonaRow,
    RoomRow,
    RoundRow,
    SeatRow,
    VerdictRow,
)

MADE = "made-"


@dataclass(frozen=True)
class StoredRound:
    row: RoundRow
    format: Format
    game: Game
    times: Times
    seats: dict[int, SeatRow]
    """By seat id, in order."""
    room_ids: tuple[int, ...]
    students: dict[int, SeatRow]
    """By student id."""

    @property
    def id(self) -> int:
        return self.row.id

    def room_number(self, room_id: int) -> int:
        """What screens and exports call a room."""
        return self.room_ids.index(room_id) + 1

    def phase(self, wall: float) -> Phase:
        return self.times.phase(self.times.clock(wall))


@dataclass
class StoredRoom:
    void: bool
    seats: list[Seat] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    tickets: set[tuple[int | None, str | None]] = field(default_factory=set)
    """Seat id and ticket of every stored line."""
    held: list[HeldRow] = field(default_factory=list)

    def during(self, round: StoredRound) -> Room:
        seats, lines = tuple(self.seats), tuple(self.lines)
        return Room(round.game, round.times, seats, lines, round.format, self.void)


def as_game(row: GameRow) -> Game:
    return Game(
        key=f"{MADE}{row.id}",
        openers=(f"{row.name}: {row.rules}",),
        **row.model_dump(
            include={"name", "icon", "rules", "example", "takes_turns", "most_seats", "creator"}
        ),
    )


def times_of(row: RoundRow) -> Times:
    deadlines = row.starts_at, row.chat_ends_at, row.reveal_at
    return Times(*deadlines, row.paused_at, row.paused_for, row.stretch, row.hold)


def load_rounds(session: Session, where: ColumnElement[bool]) -> list[StoredRound]:
    """The rounds that meet a condition on RoundRow, oldest first."""
    seats: dict[int, list[SeatRow]] = defaultdict(list)
    query = select(RoundRow.id, SeatRow).select_from(SeatRow).join(RoomRow).join(RoundRow)
    for round_id, seat in session.exec(query.where(where).order_by(col(SeatRow.id))):
        seats[round_id].append(seat)
    return [
        StoredRound(
            row=row,
            format=FORMATS[row.format],
            game=GAMES.get(row.game)
            or as_game(session.get_one(GameRow, int(row.game.removeprefix(MADE)))),
            times=times_of(row),
            seats={seat.id: seat for seat in seats[row.id]},
            room_ids=tuple(dict.fromkeys(seat.room_id for seat in seats[row.id])),
            students={seat.student_id: seat for seat in seats[row.id] if seat.student_id},
        )
        for row in session.exec(select(RoundRow).where(where).order_by(col(RoundRow.id))).all()
    ]


def load_rooms(
    session: Session, where: ColumnElement[bool], chat: bool = True
) -> dict[int, StoredRoom]:
    """The rooms that meet a condition on RoomRow or RoundRow, by id."""
    chosen = select(RoomRow.id, RoomRow.void).join(RoundRow).where(where)
    rooms = {room_id: StoredRoom(void) for room_id, void in session.exec(chosen)}
    ids = chosen.with_only_columns(col(RoomRow.id))
    in_rooms = col(SeatRow.room_id).in_(ids)
    aliases: dict[int | None, str] = {}
    seats = select(SeatRow, PersonaRow.title, PersonaRow.level, VerdictRow).outerjoin(PersonaRow)
    for row in session.exec(seats.outerjoin(VerdictRow).where(in_rooms).order_by(col(SeatRow.id))):
        rooms[row[0].room_id].seats.append(as_seat(*row))
        aliases[row[0].id] = row[0].alias
    if chat:
        # Plain rows, not models: a year of chat is many messages.
        messages = select(MessageRow).where(col(MessageRow.room_id).in_(ids))
        for m in session.connection().execute(messages.order_by(col(MessageRow.id))):
            line = Line(m.number, aliases.get(m.seat_id), m.text, m.at, m.side, m.hidden)
            rooms[m.room_id].lines.append(line)
            rooms[m.room_id].tickets.add((m.seat_id, m.ticket))
        for room_id, held in session.exec(
            select(SeatRow.room_id, HeldRow).join(HeldRow).where(in_rooms)
        ):
            rooms[room_id].held.append(held)
    return rooms


def played_rooms(
    session: Session, where: ColumnElement[bool], wall: float, chat: bool = True
) -> list[tuple[StoredRound, int, Room]]:
    """Round, room id and room, for each revealed round that meets a condition on RoundRow."""
    stored = load_rooms(session, where, chat)
    return [
        (round, room_id, stored[room_id].during(round))
        for round in load_rounds(session, where)
        if round.phase(wall) is Phase.REVEAL
        for room_id in round.room_ids
    ]


def as_seat(seat: SeatRow, title: str | None, level: int | None, row: VerdictRow | None) -> Seat:
    is_bot = seat.student_id is None
    verdict = None
    if row:
        marks = tuple(Mark(**mark) for mark in row.marks)
        verdict = Verdict(
            row.accused, row.confidence, tuple(row.reasons), row.comment, row.line, marks, row.level
        )
    return Seat(
        alias=seat.alias,
        bot=title if is_bot else None,
        left_at=seat.left_at,
        verdict=verdict,
        judged_at=row.at if row else None,
        role=Role(seat.role),
        level=level if is_bot else None,
        simulated=not is_bot and title is not None,
        reason_passed=bool(row and (row.passed or title is not None)),
        stretch=seat.stretch,
    )
