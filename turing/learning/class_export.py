"""A class's export, read back into rooms so that it is analysed exactly as the debrief does."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from turing.errors import Problem
from turing.game.formats import FORMATS, Role
from turing.game.games import GAMES
from turing.game.room import Line, Mark, Room, Seat, Times, Verdict
from turing.learning.export_files import ExportFiles

Record = dict[str, Any]

EMPTY = ("", "-", "na", "n/a", "#n/a", "nan", "null")
# The export puts an apostrophe wherever a spreadsheet could see the start of a formula.
GUARD = re.compile(r"""(^|;)'(?=[\s"]*[=+\-@＝＋－＠])""")


def number(cell: str) -> float:
    if not re.fullmatch(r"[-+]?\d{0,9}[.,]?\d{1,20}(?:[eE][-+]?\d\d?)?", cell):
        raise ValueError("a number")
    return float(cell.replace(",", "."))


def whole(cell: str) -> int:
    """No fraction is possible here, so 1,234 and 1.234 are both more than a thousand."""
    found = re.fullmatch(r"(\d{1,3}(?:[.,' ]\d{3}){1,2}|\d{1,9})(?:[.,]0{1,2})?", cell)
    if not found:
        raise ValueError("a whole number")
    return int(re.sub(r"\D", "", found[1]))


def round_name(cell: str) -> tuple[str, int]:
    """Such as "Practice 2". Format 1 has only a number."""
    kind = re.match(r"[A-Za-z ]*", cell)
    assert kind
    try:
        return kind[0].strip().capitalize() or "Round", whole(cell[kind.end() :])
    except ValueError:
        raise ValueError("a name such as Round 2") from None


class RoomName(NamedTuple):
    round: tuple[str, int]
    number: int

    def __str__(self) -> str:
        return "room {} of {} {}".format(self.number, *self.round)


def yes_or_no(cell: str) -> bool:
    if not (found := re.fullmatch(r"(?i)(?:(1|true|yes|y)|0|false|no|n)(?:[.,]0+)?", cell)):
        raise ValueError("1 or 0")
    return bool(found[1])


def one_of(choices: Iterable[str]) -> Callable[[str], str]:
    known = list(choices)

    def read(cell: str) -> str:
        if cell.lower() not in known:
            raise ValueError(f"one of {', '.join(known)}")
        return cell.lower()

    return read


def optional(read: Callable[[str], Any]) -> Callable[[str], Any]:
    return lambda cell: None if cell.lower() in EMPTY else read(cell)


def typed(cell: str) -> str:
    return GUARD.sub(r"\1", cell)


def alias(cell: str) -> str:
    if cell.lower() in EMPTY:
        raise ValueError("a player's alias")
    return cell.title()


COLUMNS: dict[str, dict[str, Callable[[str], Any]]] = {
    "rooms": {
        "format": one_of(FORMATS),
        "game": typed,
        "seconds": number,
        "void": yes_or_no,
        "simulated": yes_or_no,
    },
    "seats": {
        "alias": alias,
        "kind": one_of(["human", "bot"]),
        "persona": optional(typed),
        "role": one_of(Role),
        "level": optional(whole),
    },
    "messages": {
        "number": whole,
        "alias": optional(alias),
        "side": optional(alias),
        "seconds": number,
        "text": typed,
        "hidden": yes_or_no,
    },
    "verdicts": {
        "alias": alias,
        "accused": optional(alias),
        "confidence": whole,
        "reasons": optional(str.lower),
        "level": optional(whole),
    },
    "marks": {"judge": alias, "alias": alias, "call": one_of(["human", "machine", "unsure"])},
}
"""What is read of each table besides `round` and `room`, and how."""


@dataclass(frozen=True, repr=False)
class ClassExport:
    rooms: list[Room]
    """In a rehearsal, every student's seat is marked as simulated."""

    @property
    def simulated(self) -> bool:
        return any(seat.simulated for room in self.rooms for seat in room.seats)

    @property
    def human_lines(self) -> list[str]:
        """Only what a person really typed."""
        return [
            line.text
            for room in self.rooms
            for line in room.lines
            if line.speaker and not line.hidden and not room.void
            if not ((seat := room.seat(line.speaker)).bot or seat.simulated)
        ]

    def __repr__(self) -> str:
        lines = sum(bool(line.speaker) for room in self.rooms for line in room.lines)
        verdicts = sum(bool(seat.verdict) for room in self.rooms for seat in room.seats)
        size = f"{len(self.rooms)} rooms, {lines} lines and {verdicts} verdicts"
        if self.simulated:
            return f"A rehearsal with {size}. Its students are simulated: no person wrote this."
        return f"A class with {size}."


def load_class(path: str | Path) -> ClassExport:
    """Read a class's export: its folder, its zip file, or class.json."""
    # Windows puts quotes around a path that is copied.
    files = ExportFiles(Path(str(path).strip().strip('"')).expanduser())
    tables = {table: by_room(files, table) for table in COLUMNS}
    for table, rooms in tables.items():
        for stray in rooms.keys() - tables["rooms"].keys():
            raise Problem(f"In {table}, {stray} is not in rooms. Export the class again.")
    return ClassExport(
        [
            as_room(room, {table: tables[table].get(room, []) for table in COLUMNS})
            for room in sorted(tables["rooms"])
        ]
    )


def by_room(files: ExportFiles, table: str) -> dict[RoomName, list[Record]]:
    readers = {"round": round_name, "room": whole} | COLUMNS[table]
    name, rows = files.rows(table, list(readers))
    found: dict[RoomName, list[Record]] = defaultdict(list)
    try:
        for line, row in rows:
            record: Record = {}
            for column, read in readers.items():
                try:
                    record[column] = read(row[column])
                except ValueError as wanted:
                    raise Problem(
                        f"Line {line}: {column} should be {wanted}, not {row[column][:40]!r}. "
                        "Correct it, or use the export as it was before a spreadsheet saved it."
                    ) from None
            found[RoomName(record["round"], record["room"])].append(record)
    except Problem as problem:
        raise Problem(f"{name}: {problem}") from None
    return found


def as_room(room: RoomName, tables: dict[str, list[Record]]) -> Room:
    check_fit(room, tables)
    [about] = tables["rooms"]
    verdicts = {each["alias"]: as_verdict(each, tables["marks"]) for each in tables["verdicts"]}
    seats = tuple(
        Seat(
            each["alias"],
            bot=(each["persona"] or "A bot") if each["kind"] == "bot" else None,
            verdict=verdicts.get(each["alias"]),
            role=Role(each["role"]),
            level=each["level"],
            simulated=about["simulated"] and each["kind"] == "human",
        )
        for each in sorted(tables["seats"], key=lambda each: each["alias"])
    )
    lines = tuple(
        Line(m["number"], m["alias"], m["text"], m["seconds"], m["side"], m["hidden"])
        for m in sorted(tables["messages"], key=lambda message: message["number"])
    )
    known = {game.name.casefold(): game for game in GAMES.values()}
    game = known.get(about["game"].casefold()) or replace(GAMES["free-chat"], name=about["game"])
    times = Times(0, about["seconds"], about["seconds"])
    return Room(game, times, seats, lines, FORMATS[about["format"]], about["void"])


def as_verdict(record: Record, marks: list[Record]) -> Verdict:
    own = sorted((m["alias"], m["call"]) for m in marks if m["judge"] == record["alias"])
    return Verdict(
        record["accused"],
        record["confidence"],
        tuple((record["reasons"] or "").split()),
        marks=tuple(Mark(*mark) for mark in own),
        level=record["level"],
    )


def check_fit(room: RoomName, tables: dict[str, list[Record]]) -> None:
    """Rows that were pasted twice, or that come from another export, would skew every figure."""
    keys = {"rooms": "room", "seats": "alias", "messages": "number", "verdicts": "alias"}
    for table, key in keys.items():
        if len({record[key] for record in tables[table]}) < len(tables[table]):
            raise Problem(f"In {table}, a row of {room} is there twice. Remove the copy.")
    seated = {None, *(seat["alias"] for seat in tables["seats"])}
    for table in ("messages", "verdicts", "marks"):
        for stranger in {record["alias"] for record in tables[table]} - seated:
            raise Problem(f"In {table}, {stranger} has no seat in {room}. Export the class again.")
