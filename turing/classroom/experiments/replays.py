"""The finished games that a student may watch again: their own, and those that their bot played."""

from dataclasses import dataclass, fields, replace
from functools import partial

from sqlmodel import col, or_, select

from turing.bots.persona import Persona, builtin_personas, parse_persona
from turing.bots.utterance import Cause
from turing.bots.what_if import recorded, tells_in
from turing.classroom.experiments.wording import shown, shown_cause
from turing.classroom.people.learner import Learner
from turing.classroom.results.releases import fit_lines, reported_in
from turing.classroom.school import School
from turing.game.formats import Role
from turing.game.moves import Refused
from turing.game.room import Phase, Room
from turing.game.view import View
from turing.store.queries import persona_by_id
from turing.store.rooms import StoredRound, played_rooms
from turing.store.tables import (
    CauseRow,
    MessageRow,
    PersonaRow,
    RoomRow,
    RoundRow,
    SeatRow,
    StudentRow,
)


@dataclass(frozen=True)
class Played:
    round: StoredRound
    room_id: int
    me: str | None
    """The student's alias, or None if it was their bot that played."""

    @property
    def bot_seat(self) -> SeatRow | None:
        seats = (seat for seat in self.round.seats.values() if seat.room_id == self.room_id)
        bots = (s for s in seats if s.persona_id and not s.student_id and s.role != Role.JUDGE)
        return next(bots, None)


@dataclass(frozen=True)
class Replay:
    played: Played
    room: Room
    """It holds aliases, and nobody's name."""
    persona: Persona | None
    is_open: bool
    """The student may copy the persona, which is a built-in one or their own."""

    @property
    def chat(self) -> View | None:
        """As the bot saw it, if there was one and it spoke."""
        return bots_chat(self.room)

    @property
    def tells(self) -> dict[int, tuple[str, ...]]:
        return tells_in(self.room.lines, self.room.bot) if self.room.bot else {}


def bots_chat(room: Room) -> View | None:
    bot = room.bot
    spoke = any(line.speaker == bot and not line.hidden for line in room.lines)
    return recorded(room, bot) if bot and spoke else None


def games(learner: Learner) -> dict[int, Played]:
    """By room id, newest first. Before its reveal, a game is not even listed."""
    school = learner.school
    student = learner.student
    with school.store.read() as session:
        by_my_bot = col(SeatRow.persona_id).in_(
            select(PersonaRow.id).filter_by(author_id=student.id)
        )
        mine = or_(SeatRow.student_id == student.id, by_my_bot)
        query = select(RoomRow.round_id, SeatRow).join(SeatRow).where(mine)
        seats = session.exec(query.order_by(col(SeatRow.id).desc())).all()
    return {
        seat.room_id: Played(
            school.round(round_id), seat.room_id, seat.alias if seat.student_id else None
        )
        for round_id, seat in seats
        if school.round(round_id).phase(school.clock()) is Phase.REVEAL
    }


def replay(learner: Learner, room_id: int) -> Replay:
    if not (played := games(learner).get(room_id)):
        raise Refused("You can replay only your own finished games.")
    return replay_of(learner.school, learner.student, played)


def replay_of(school: School, student: StudentRow, played: Played) -> Replay:
    room, persona, is_open = school.room(played.round, played.room_id), None, False
    aliases = [seat.alias for seat in room.seats]
    fit = {line.number: line for line in fit_lines(school, student.class_id, played.room_id)}
    lines = tuple(
        fit.get(line.number, replace(line, text="", hidden=True)) if line.speaker else line
        for line in room.lines
    )
    if seat := played.bot_seat:
        row = school.store.recall(persona_by_id, seat.persona_id)
        persona = parse_persona(row.source, row.key)
        is_open = row.key in builtin_personas() or not played.me
    text = partial(shown, school, student.class_id, aliases=tuple(aliases))
    seats = tuple(
        replace(
            each,
            bot=each.bot and text(each.bot),
            verdict=each.verdict
            and replace(
                each.verdict, comment=text(each.verdict.comment) if each.reason_passed else ""
            ),
        )
        for each in room.seats
    )
    return Replay(played, replace(room, lines=lines, seats=seats), persona, is_open)


def causes(learner: Learner, room_id: int) -> dict[int, Cause]:
    """Why the bot said each line, by its number."""
    again, class_id = replay(learner, room_id), learner.class_id
    if not (seat := again.played.bot_seat):
        return {}
    its = select(MessageRow.number, CauseRow.record).join(CauseRow)
    with learner.school.store.read() as session:
        records = session.exec(its.where(MessageRow.seat_id == seat.id)).all()
        reported = reported_in(session, room_id)
    known, aliases = (
        {field.name for field in fields(Cause)},
        tuple(s.alias for s in again.room.seats),
    )
    found = {}
    for number, record in records:
        cause = Cause(**{name: value for name, value in record.items() if name in known})
        if any(line <= number for line in reported):
            cause = replace(cause, system="", prompt="", raw="", changes=())
        found[number] = shown_cause(learner.school, class_id, cause, aliases)
    return found


def class_games(school: School, class_id: int) -> list[View]:
    """Every revealed game in which a bot spoke, as that bot saw it. For the benchmark."""
    with school.store.read() as session:
        played = played_rooms(session, col(RoundRow.class_id) == class_id, school.clock())
    return [chat for _, _, room in played if (chat := bots_chat(room))]
