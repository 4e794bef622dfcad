"""Challenge a classmate: a duel in which each of the two meets the other, or the other's bot.

An author who sat idle while their bot played would give it away to the whole room. So both always
play and both judge, and neither knows. The coin is tossed last, so no wait or list can depend on
it, and both screens show the same two aliases whichever way it falls.
"""

from dataclasses import dataclass, field
from itertools import cycle

from sqlmodel import Session, col, delete, select

from turing.analysis.shares import Share
from turing.bots.form import with_value
from turing.bots.persona import Persona
from turing.classroom.filter import ClassFilter, filter_of
from turing.classroom.moves import Key, Move
from turing.classroom.people.learner import Learner
from turing.classroom.people.presence import Presence, presence
from turing.classroom.people.teacher import Teacher
from turing.classroom.play.lobby import stop_waiting
from turing.classroom.play.rounds import Setup, open_round
from turing.classroom.school import Memory, School
from turing.features.lab import contest, own_bots
from turing.features.lab.tables import ChallengesOpenRow, VersionRow
from turing.game.aliases import AliasDeck, pen_name
from turing.game.formats import Role
from turing.game.moves import Refused
from turing.game.room import Phase, Room
from turing.game.seating import Place
from turing.store.database import insert
from turing.store.queries import real_names
from turing.store.rooms import played_rooms
from turing.store.tables import MessageRow, RoomRow, RoundRow, SeatRow, Standing, StudentRow

OFFER_SECONDS = 120
DUEL = Setup("duel", bot_chance=0.5, practice=True)
"""Friends can tell each other the answer, so it stays out of the scores."""


@dataclass(frozen=True)
class Offer:
    student_id: int
    version_id: int
    persona: Persona
    name: str
    """A pen name. The bot's own name would say what to look for."""
    until: float
    checked_by: ClassFilter
    """The offer lapses if the class's words or names change."""


class Offers(Memory):
    def __init__(self, school: School) -> None:
        self.by_student: dict[int, Offer] = {}

    def forget(self) -> None:
        self.by_student.clear()


def is_open(session: Session, class_id: int) -> bool:
    return session.get(ChallengesOpenRow, class_id) is not None


def set_open(teacher: Teacher, on: bool) -> None:
    with teacher.writing() as session:
        session.exec(delete(ChallengesOpenRow).filter_by(class_id=teacher.class_id))
        if on:
            session.add(ChallengesOpenRow(class_id=teacher.class_id))


def obstacle(school: School, student: StudentRow) -> str:
    if not school.store.recall(is_open, student.class_id):
        return "Your teacher has not switched challenges on."
    latest = school.latest_round(student.class_id)
    if school.is_playing(student) or (latest and latest.phase(school.clock()) is not Phase.REVEAL):
        return "Wait for the round to end."
    return ""


def offers(school: School, viewer: StudentRow) -> list[Offer]:
    """Their own too. Those at one table can read each other's screens, so they are kept apart."""

    def stands(offer: Offer) -> bool:
        author, now = school.student(offer.student_id), school.clock()
        is_neighbour = author.id != viewer.id and author.table and author.table == viewer.table
        able = author.standing is Standing.MEMBER and not author.muted and not is_neighbour
        here = presence(author, now) is Presence.HERE and not school.is_playing(author)
        fresh = now < offer.until and offer.checked_by == filter_of(school, author.class_id)
        return author.class_id == viewer.class_id and fresh and able and here

    return list(filter(stands, list(school.memory(Offers).by_student.values())))


@dataclass(frozen=True)
class Challenge(Move[None]):
    """Wait for a classmate or, given the name of one who is waiting, play them."""

    version_id: int
    name: Key = ""
    checked: list[Persona] = field(default_factory=list, compare=False, repr=False)
    """Carries the bot from `check` to `apply`, which must not parse it."""

    is_public = True

    def check(self, school: School, student: StudentRow) -> None:
        source = contest.check_fit_to_play(school, student, self.version_id).source
        # A reply that came at once would give it away before it was read.
        self.checked[:] = [own_bots.as_persona(with_value(source, "tricks.typing_time", True))]

    def apply(self, school: School, session: Session, student: StudentRow) -> None:
        if why := obstacle(school, student):
            raise Refused(why)
        contest.refuse_if_sent_back(session, self.version_id)
        waiting = school.memory(Offers).by_student
        taken = {offer.name for offer in waiting.values()}
        fresh = (name for name in iter(lambda: pen_name(school.rng), "") if name not in taken)
        name = waiting[student.id].name if student.id in waiting else next(fresh)
        until, rules = school.clock() + OFFER_SECONDS, filter_of(school, student.class_id)
        mine = Offer(student.id, self.version_id, self.checked[0], name, until, rules)
        if not self.name:
            waiting[student.id] = mine
            return
        theirs = next((o for o in offers(school, student) if o.name == self.name != name), None)
        if not theirs or not session.get(VersionRow, theirs.version_id):
            raise Refused("Someone else was quicker, or that challenge has run out.")
        contest.refuse_if_sent_back(session, theirs.version_id)
        start(school, session, school.rng.sample([mine, theirs], 2))
        for offer in mine, theirs:
            waiting.pop(offer.student_id, None)


def withdraw(learner: Learner) -> None:
    learner.school.memory(Offers).by_student.pop(learner.student.id, None)


def start(school: School, session: Session, pair: list[Offer]) -> None:
    first, second = students = [school.student(offer.student_id) for offer in pair]
    stop_waiting(session, students)
    bots = []
    for offer, author in zip(pair, students, strict=True):
        version = session.get_one(VersionRow, offer.version_id)
        played = contest.as_played(offer.persona, "challenger", author)
        version.challenger_id = version.challenger_id or insert(session, played).id
        bots.append(version.challenger_id)
    crossed = school.rng.random() < DUEL.bot_chance
    seats = [[first.id, None], [None, second.id]] if crossed else [[first.id, second.id]]
    rooms = [[Place(student, Role.PLAYER) for student in room] for room in seats]
    open_round(school, session, first.class_id, DUEL, rooms, bots[::-1], from_lobby=True)
    make_alike(school, session, session.get_one(StudentRow, first.id))


def make_alike(school: School, session: Session, player: StudentRow) -> None:
    """One room or two, both screens show the same pair of aliases and the same opening line."""
    rooms = select(RoomRow.id).filter_by(round_id=player.round_id)
    in_order = select(SeatRow).where(col(SeatRow.room_id).in_(rooms)).order_by(col(SeatRow.id))
    seats = session.exec(in_order).all()
    deck = AliasDeck(school.store.recall(real_names, player.class_id), set(), school.rng)
    for seat, alias in zip(seats, cycle(deck.draw(2, {seat.alias for seat in seats}))):
        seat.alias = alias
    openers = session.exec(select(MessageRow).where(col(MessageRow.room_id).in_(rooms))).all()
    openers[-1].text = openers[0].text


def fooled(learner: Learner, bot_id: int) -> Share:
    """The verdicts on any version of this bot, in challenges that have been revealed."""
    ours = [version.challenger_id for version in own_bots.versions(learner, bot_id)]
    with learner.school.store.read() as session:
        seats = select(SeatRow.room_id).where(col(SeatRow.persona_id).in_(filter(None, ours)))
        room_ids = session.exec(seats).all()
        rounds = select(RoomRow.round_id).where(col(RoomRow.id).in_(room_ids))
        played = played_rooms(session, col(RoundRow.id).in_(rounds), learner.school.clock(), False)
    rooms = (room for _, room_id, room in played if room_id in room_ids)
    verdicts = [seat.verdict for room in rooms for seat in room.seats if seat.verdict]
    return Share(sum(not verdict.accused for verdict in verdicts), len(verdicts))


def just_played(learner: Learner) -> tuple[Room, str] | None:
    """Their room and alias, if their last game was a challenge that ended a moment ago."""
    school, student = learner.school, learner.student
    if not student.round_id or not (round := school.round(student.round_id)).row.from_lobby:
        return None
    since = round.times.clock(school.clock()) - round.times.reveal_at
    seat = round.students[student.id]
    is_fresh = round.format.key == DUEL.format and 0 <= since < OFFER_SECONDS
    return (school.room(round, seat.room_id), seat.alias) if is_fresh else None
