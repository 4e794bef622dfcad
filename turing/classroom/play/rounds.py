"""Starting a round."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from sqlmodel import Session, col, delete, select

from turing.bots.levels import LEVELS, choose_personas
from turing.bots.persona import Persona, builtin_personas
from turing.classroom.people.classes import present, roster
from turing.classroom.people.presence import Presence
from turing.classroom.people.teacher import Teacher
from turing.classroom.school import School
from turing.folders import feature_modules
from turing.game.aliases import AliasDeck
from turing.game.formats import FORMATS, Question, Role
from turing.game.games import GAMES, Game
from turing.game.moves import Refused
from turing.game.room import VERDICT_SECONDS
from turing.game.seating import Place, seat_class
from turing.store import queries
from turing.store.database import insert
from turing.store.rooms import StoredRound
from turing.store.tables import (
    ClassRow,
    InviteRow,
    MessageRow,
    PersonaRow,
    PoolRow,
    RoomRow,
    RoundRow,
    SeatRow,
    StudentRow,
)

GET_READY_SECONDS = 5
MAX_MINUTES = 15
EXTRA_TIME = 2
SCRIPTED = 2
"""The level that needs no model, which also plays simulated students."""


@dataclass(frozen=True)
class Setup:
    """What the teacher chooses before pressing Start."""

    format: str = "group"
    game: str = "free-chat"
    minutes: float | None = None
    """None for the format's own."""
    bot_chance: float = 0.6
    levels: Sequence[int] = (5,)
    deal_sleepers: bool = True
    guesses: bool = False
    """Judges guess the age group and first language of a side that they call human."""
    covers: bool = False
    """Each student gets a made-up identity, as the bots have."""
    practice: bool = False
    """The round stays out of scores and statistics."""
    contest: bool = True
    """The contest's entries take the bots' seats."""
    in_lesson: bool = False
    """The lesson chose all this, and told the class if every room has a bot."""

    def check(self) -> None:
        if self.format not in FORMATS:
            raise Refused("Choose a format from the list.")
        if self.minutes is not None and not 0 < self.minutes <= MAX_MINUTES:
            raise Refused(f"A chat can last up to {MAX_MINUTES} minutes.")
        if not 0 <= self.bot_chance <= 1:
            raise Refused("The chance of a bot must be from 0% to 100%.")
        if not self.levels or not set(self.levels) <= set(LEVELS):
            raise Refused("Choose at least one kind of bot.")


def current_round(teacher: Teacher) -> StoredRound | None:
    return teacher.school.latest_round(teacher.class_id)


def start_round(teacher: Teacher, setup: Setup) -> None:
    with teacher.changing() as (session, school_class):
        students = take_the_floor(teacher, session, school_class, setup)
        deal_round(teacher.school, session, teacher.class_id, setup, students)


def take_the_floor(
    teacher: Teacher, session: Session, school_class: ClassRow, setup: Setup
) -> list[StudentRow]:
    """Close what a round would interrupt, and return the students to deal."""
    setup.check()
    if teacher.school.live_rounds(school_class.id):
        raise Refused("A round is already being played.")
    awake = (Presence.HERE, Presence.ASLEEP) if setup.deal_sleepers else (Presence.HERE,)
    students = present(roster(teacher), *awake)
    if not students:
        raise Refused("Nobody is here yet. Students join with the class code.")
    if not setup.practice and not setup.in_lesson:
        school_class.setup = asdict(setup)
    if not setup.in_lesson:
        school_class.lesson_step = None  # Or the lesson would draw students away from the reveal.
    school_class.exit_question, school_class.eyes_front_at = "", None
    close_lobby(session, school_class)
    return students


def close_lobby(session: Session, school_class: ClassRow) -> None:
    school_class.lobby = False
    session.exec(delete(PoolRow).where(col(PoolRow.class_id) == school_class.id))
    session.exec(delete(InviteRow).where(col(InviteRow.class_id) == school_class.id))


def game_for(school: School, class_id: int, setup: Setup) -> Game:
    if not FORMATS[setup.format].has_game:
        return GAMES["free-chat"]
    games = school.store.recall(queries.games_of, class_id)
    if setup.game not in games:
        raise Refused(f"Choose one of these games: {', '.join(games)}.")
    return games[setup.game]


def deal_round(
    school: School,
    session: Session,
    class_id: int,
    setup: Setup,
    students: Sequence[StudentRow],
    **extras: Any,
) -> None:
    ids = [student.id for student in students]
    judging = select(SeatRow.student_id).where(
        col(SeatRow.student_id).in_(ids), SeatRow.role == Role.JUDGE
    )
    rooms = seat_class(
        ids,
        FORMATS[setup.format],
        game_for(school, class_id, setup).most_seats,
        setup.bot_chance,
        keep_apart(school, students),
        Counter(filter(None, session.exec(judging))),
        school.rng,
        pairs=not setup.in_lesson,
    )
    open_round(school, session, class_id, setup, rooms, **extras)


def keep_apart(school: School, students: Sequence[StudentRow]) -> dict[int, set[int]]:
    """For each student, last round's roommates and the others at their table."""
    groups: dict[tuple[str, int], set[int]] = defaultdict(set)
    for student in students:
        if seat := last_seat(school, student):
            groups["room", seat.room_id].add(student.id)
        if student.table:
            groups["table", student.table].add(student.id)
    apart: dict[int, set[int]] = defaultdict(set)
    for group in groups.values():
        for member in group:
            apart[member] |= group - {member}
    return apart


def last_seat(school: School, student: StudentRow) -> SeatRow | None:
    return school.round(student.round_id).students[student.id] if student.round_id else None


def open_round(
    school: School,
    session: Session,
    class_id: int,
    setup: Setup,
    rooms: Sequence[Sequence[Place]],
    machines: Sequence[int] = (),
    **extras: Any,
) -> None:
    """Store dealt rooms. `machines` are the bots' persona ids in order, if they are settled."""
    rng, format, game = school.rng, FORMATS[setup.format], game_for(school, class_id, setup)
    bots = sum(place.student is None for room in rooms for place in room)
    personas = iter(
        machines or [persona_version(session, p) for p in choose_personas(setup.levels, bots, rng)]
    )
    entries: dict[int, int] = {}
    is_contest = setup.contest and not machines and not setup.practice
    for feature in feature_modules("dealing") if is_contest else ():
        entries |= feature.deal_entries(school, session, class_id, rooms)
    now = school.clock()
    starts_at = now + GET_READY_SECONDS
    # A game from the lobby that starts during the teacher's pause waits with the others.
    paused = any(other.times.paused_at for other in school.live_rounds(class_id))
    chat_ends_at = starts_at + (setup.minutes or format.minutes) * 60
    stretch = EXTRA_TIME if school.school_class(class_id).extra_time else 1
    longest = max(own_stretch(school, place) for places in rooms for place in places)
    to_judge = VERDICT_SECONDS * stretch * longest * (format.question is not Question.NONE)
    earlier = select(RoundRow.number, RoundRow.ordinal).filter_by(class_id=class_id)
    kind = {"practice": setup.practice or not game.counts, "from_lobby": "from_lobby" in extras}
    round = RoundRow(
        class_id=class_id,
        number=max((number for number, _ in session.exec(earlier)), default=0) + 1,
        ordinal=max((n for _, n in session.exec(earlier.filter_by(**kind))), default=0) + 1,
        practice=kind["practice"],
        format=format.key,
        game=game.key,
        bot_chance=setup.bot_chance,
        guesses=setup.guesses,
        covers=setup.covers,
        starts_at=starts_at,
        chat_ends_at=chat_ends_at,
        reveal_at=chat_ends_at + to_judge,
        paused_at=now if paused else None,
        stretch=stretch,
        **extras,
    )
    insert(session, round)
    last = school.latest_round(class_id)
    old_aliases = {seat.alias for seat in last.seats.values()} if last else set()
    deck = AliasDeck(school.store.recall(queries.real_names, class_id), old_aliases, rng)
    for position, places in enumerate(rooms):
        room = insert(session, RoomRow(round_id=round.id, void=round.practice))
        aliases = deck.draw(len(places), worn_before(school, places))
        for place, alias in zip(places, aliases, strict=True):
            seat = SeatRow(
                room_id=room.id,
                alias=alias,
                role=place.role,
                student_id=place.student,
                seed=rng.getrandbits(31),
                stretch=own_stretch(school, place),
            )
            seat.persona_id = (
                seat_student(school, session, place.student, round)
                if place.student
                else entries.get(position) or next(personas)
            )
            session.add(seat)
        if Role.PLAYER in format.briefs:
            session.add(
                MessageRow(room_id=room.id, number=1, text=rng.choice(game.openers), at=starts_at)
            )


def own_stretch(school: School, place: Place) -> int:
    if not place.student or place.role is Role.WITNESS:
        return 1
    return EXTRA_TIME if school.student(place.student).extra_time else 1


def worn_before(school: School, places: Sequence[Place]) -> Collection[str]:
    seats = (last_seat(school, school.student(place.student)) for place in places if place.student)
    return {seat.alias for seat in seats if seat}


def seat_student(school: School, session: Session, student_id: int, round: RoundRow) -> int | None:
    """Returns the persona that plays this student, if they are simulated."""
    student = queries.student_by_id(session, student_id)
    student.round_id, student.lobby_seed = round.id, school.rng.getrandbits(60)
    if not student.simulated:
        return None
    scripted = [persona for persona in builtin_personas().values() if persona.level == SCRIPTED]
    return persona_version(session, school.rng.choice(scripted))


def persona_version(session: Session, persona: Persona) -> int:
    fields = persona.model_dump(include={"key", "title", "about", "level", "source"})
    stored = session.exec(select(PersonaRow).filter_by(**fields)).first()
    return (stored or insert(session, PersonaRow(**fields))).id
