"""Finished games that the teacher lets the whole class read, under their aliases."""

from collections.abc import Collection
from dataclasses import replace

from sqlmodel import Session, col, delete, select

from turing.classroom.filter import ClassFilter, filter_of
from turing.classroom.people.teacher import Teacher
from turing.classroom.school import School
from turing.game.moves import Refused
from turing.game.room import Line, Phase, Room
from turing.store.queries import released_in, reported_lines, room_by_id
from turing.store.revisions import within
from turing.store.tables import ClassKind, PersonaRow, ReleaseRow, RoomRow, RoundRow, SeatRow


def readable_room(school: School, round_id: int, room_id: int) -> Room | None:
    """With only the lines that a classmate may read. None unless real people finished it."""
    round = school.round(round_id)
    room = school.room(round, room_id)
    is_over = round.phase(school.clock()) is Phase.REVEAL
    if not is_over or room.void or any(seat.simulated for seat in room.seats):
        return None
    return replace(room, lines=fit_lines(school, round.row.class_id, room_id))


def fit_lines(school: School, class_id: int, room_id: int) -> tuple[Line, ...]:
    """The players' lines of a finished room that may be shown today."""
    return school.store.recall(readable_lines, room_id, filter_of(school, class_id))


def reported_in(session: Session, room_id: int) -> set[int]:
    """These stay out of released games and replays, as they stay out of the debrief."""
    return {number for _, number in reported_lines(session, [room_id])}


@within(RoomRow)
def readable_lines(session: Session, room_id: int, rules: ClassFilter) -> tuple[Line, ...]:
    stored, reported = room_by_id(session, room_id), reported_in(session, room_id)
    aliases = [seat.alias for seat in stored.seats]
    return tuple(
        replace(line, text=text)
        for line in stored.lines
        if line.speaker and not line.hidden and line.number not in reported
        if (text := rules.shown(line.text, aliases))
    )


def released(school: School, class_id: int) -> list[tuple[int, int]]:
    """Round id and room id, newest first. Whoever plays alone may read all of their own games."""
    if school.school_class(class_id).kind is not ClassKind.ALONE:
        return list(school.store.recall(released_in, class_id))
    own = select(RoomRow.round_id, RoomRow.id).join(RoundRow).where(RoundRow.class_id == class_id)
    with school.store.read() as session:
        return list(session.exec(own.order_by(col(RoomRow.id).desc())))


def students_in(school: School, round_id: int, room_id: int) -> dict[int, str]:
    """Each one's alias, by student id."""
    seats = school.round(round_id).students.items()
    return {student_id: seat.alias for student_id, seat in seats if seat.room_id == room_id}


def in_the_know(school: School, round_id: int, room_id: int) -> frozenset[int]:
    """The students who sat in a room, and the author of its bot, who can replay it."""
    authors = school.store.recall(bot_authors, room_id)
    return frozenset([*students_in(school, round_id, room_id), *authors])


@within(RoomRow)
def bot_authors(session: Session, room_id: int) -> list[int]:
    authors = select(PersonaRow.author_id).join(SeatRow).where(SeatRow.room_id == room_id)
    return list(filter(None, session.exec(authors)))


def release(teacher: Teacher, room_ids: Collection[int], on: bool = True) -> None:
    with teacher.writing() as session:
        ours = select(RoomRow).join(RoundRow).where(RoundRow.class_id == teacher.class_id)
        for room in session.exec(ours.where(col(RoomRow.id).in_(room_ids))).all():
            if not on:
                session.exec(delete(ReleaseRow).where(col(ReleaseRow.room_id) == room.id))
            elif readable_room(teacher.school, room.round_id, room.id):
                session.merge(ReleaseRow(room_id=room.id))
            else:
                raise Refused("Only games that real students have finished can be released.")
