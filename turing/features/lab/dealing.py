"""Giving a round's bot seats to the contest's entries."""

from collections import Counter
from collections.abc import Sequence

from sqlmodel import Session, col, select

from turing.classroom.school import School
from turing.features.lab.contest import MODEL_LEVEL, entries_where
from turing.features.lab.tables import ContestPauseRow, Status
from turing.game.matching import matching
from turing.game.seating import Place
from turing.store.tables import PersonaRow, SeatRow, Standing, StudentRow


def deal_entries(
    school: School, session: Session, class_id: int, rooms: Sequence[Sequence[Place]]
) -> dict[int, int]:
    """Persona ids, by the position of the room. Built-in bots take the seats that are left.

    The authors whose bots have had the fewest games go first, one room each, and never their own.
    """
    if session.get(ContestPauseRow, class_id):
        return {}
    entries = entries_where(session, col(StudentRow.class_id) == class_id)
    authors = {entry.row.persona_id: entry.author.id for entry in entries if entry.row.persona_id}
    seats = session.exec(select(SeatRow.persona_id).where(col(SeatRow.persona_id).in_(authors)))
    games = Counter(authors[persona_id] for persona_id in seats if persona_id)
    able = [
        entry.row
        for entry in entries
        if entry.row.status is Status.APPROVED
        and entry.author.standing is Standing.MEMBER
        and not entry.author.muted
        # With no model a stand-in would play, and the game would not count.
        and (
            school.lab.has_model
            or session.get_one(PersonaRow, entry.row.persona_id).level < MODEL_LEVEL
        )
    ]
    free = [i for i, room in enumerate(rooms) if any(place.student is None for place in room)]
    school.rng.shuffle(free)
    school.rng.shuffle(able)
    able.sort(key=lambda entry: games[entry.student_id])

    def rooms_for(turn: int) -> list[int]:
        return [i for i in free if all(p.student != able[turn].student_id for p in rooms[i])]

    dealt = matching(range(len(able)), rooms_for)
    return {room: bot for room, turn in dealt.items() if (bot := able[turn].persona_id)}
