"""The people's texts that a class has for the Mirror, and what is stored about them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import islice

from pydantic import TypeAdapter
from sqlmodel import Session

from turing.classroom.filter import filter_of
from turing.classroom.results.releases import in_the_know, readable_room, released, students_in
from turing.classroom.school import School
from turing.features.mirror.tables import MirrorRow, fables_in, mirror_records
from turing.game.room import Line
from turing.learning.mirror import MORALS, Brief, Record, Trial, Written, aesop_briefs
from turing.store.tables import Standing

MOST_CHAT_LINES, CONTEXT_LINES, FEWEST_WORDS = 40, 4, 3
TEXT, TRIAL = TypeAdapter(Written), TypeAdapter(Trial)


class Source(StrEnum):
    FABLES = "fables"
    AESOP = "aesop"
    CHAT = "chat"


@dataclass(frozen=True)
class Entry:
    source: Source
    brief: Brief
    recorded_as: str = ""
    """The brief under which a model's text for it may ship with the kit."""
    known_to: frozenset[int] = frozenset()
    """The students who know whose text it is, and so may not judge it."""
    fable_id: int | None = None
    room_id: int | None = None


def entries(school: School, class_id: int, source: Source) -> list[Entry]:
    if source is Source.AESOP:
        return [Entry(source, brief, brief.key) for brief in aesop_briefs()]
    if source is Source.CHAT:
        return list(islice(chat_entries(school, class_id), MOST_CHAT_LINES))
    rules = filter_of(school, class_id)
    return [
        Entry(
            source,
            Brief(f"fable-{fable.id}", MORALS[fable.moral], text),
            fable.moral,
            frozenset([fable.student_id]),
            fable_id=fable.id,
        )
        for fable in school.store.recall(fables_in, class_id)
        if school.student(fable.student_id).standing is Standing.MEMBER
        if (text := rules.shown(fable.text, place="story"))
    ]


def chat_entries(school: School, class_id: int) -> Iterator[Entry]:
    """One line of each student in each released room."""
    for round_id, room_id in released(school, class_id):
        if room := readable_room(school, round_id, room_id):
            known_to = in_the_know(school, round_id, room_id)
            for alias in students_in(school, round_id, room_id).values():
                if brief := chat_brief(room_id, room.lines, alias):
                    yield Entry(Source.CHAT, brief, known_to=known_to, room_id=room_id)


def chat_brief(room_id: int, lines: Sequence[Line], alias: str) -> Brief | None:
    """Their first line of a few words that follows on from something."""
    for place, line in enumerate(lines):
        if line.speaker == alias and len(line.text.split()) >= FEWEST_WORDS:
            before = [each for each in lines[:place] if each.side == line.side][-CONTEXT_LINES:]
            if len(before) >= 2:
                cue = "\n".join(f"{each.speaker}: {each.text}" for each in before)
                return Brief(f"chat-{room_id}-{line.number}", cue, line.text, "chat", alias)
    return None


def record_of(school: School, class_id: int, source: Source, **only: object) -> Record:
    record = Record()
    with school.store.read() as session:
        for kind, stored in mirror_records(session, class_id=class_id, source=source, **only):
            record.add((TEXT if kind == "text" else TRIAL).validate_python(stored))
    return record


def save(
    school: School,
    session: Session,
    class_id: int,
    entry: Entry,
    result: Written | Trial,
    student_id: int | None = None,
) -> None:
    if isinstance(result, Written):
        kind, record = "text", TEXT.dump_python(result, mode="json")
    else:
        kind, record = "trial", TRIAL.dump_python(replace(result, reply=""), mode="json")
    session.add(
        MirrorRow(
            class_id=class_id,
            source=entry.source,
            fable_id=entry.fable_id,
            room_id=entry.room_id,
            student_id=student_id,
            kind=kind,
            record=record,
            at=school.clock(),
        )
    )
