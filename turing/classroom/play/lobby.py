"""The open lobby: countdowns that anyone may join, and invitations from the online list.

Every student online is listed twice, as themselves and as a bot twin. Twins come and go
together, and an invitation to someone's twin is put to that person as one from the sender's
twin. So a bot's yes, no or silence is a real person's, pause and all, and each gets a bot.
"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from itertools import groupby
from random import Random

from sqlmodel import Session, col, delete, or_, select

from turing.classroom.moves import Key, Move
from turing.classroom.people.presence import Presence, presence
from turing.classroom.people.teacher import Teacher
from turing.classroom.play.proposals import own_proposals
from turing.classroom.play.rounds import Setup, close_lobby, deal_round, game_for, open_round
from turing.classroom.school import School
from turing.classroom.screen.payload import GameData, LobbyData
from turing.game.aliases import pen_name
from turing.game.formats import Role
from turing.game.moves import Refused
from turing.game.seating import Place
from turing.store.queries import games_of, lobbies, students_of
from turing.store.tables import ClassRow, InviteRow, PoolRow, Standing, StudentRow

COUNTDOWN_SECONDS = 15
INVITE_SECONDS = 20
LIST_SECONDS = 2


@dataclass(frozen=True)
class Play(Move[None]):
    game: Key

    def apply(self, school: School, session: Session, student: StudentRow) -> None:
        school_class = check_free(school, student)
        game_for(school, school_class.id, setup_for(school_class, self.game))
        waiting = session.get(PoolRow, student.id)
        if waiting and waiting.game in school.store.recall(games_of, school_class.id):
            return
        counting = select(PoolRow.closes_at).filter_by(class_id=school_class.id, game=self.game)
        closes_at = session.exec(counting).first() or school.clock() + COUNTDOWN_SECONDS
        session.merge(
            PoolRow(
                student_id=student.id, class_id=school_class.id, game=self.game, closes_at=closes_at
            )
        )


@dataclass(frozen=True)
class Invite(Move[None]):
    name: Key

    is_public = True

    def apply(self, school: School, session: Session, student: StudentRow) -> None:
        school_class = check_free(school, student)
        if not school_class.online_list:
            raise Refused("Invitations are switched off.")
        in_pool = session.get(PoolRow, student.id) is not None
        if in_pool or open_invites(school, student.id):
            raise Refused("Wait for the game or the answer that is on its way.")
        receiver_id, twin = online(school, school_class, student).get(self.name, (0, False))
        # Someone in a countdown is invited like anyone else, so that joiners stay hidden.
        if (
            not receiver_id
            or open_invites(school, receiver_id)
            or school.is_playing(school.student(receiver_id))
        ):
            raise Refused("That player cannot be asked just now.")
        session.merge(
            InviteRow(
                sender_id=student.id,
                receiver_id=receiver_id,
                class_id=school_class.id,
                crossed=twin,
                sender_name=names_of(student)[twin],
                receiver_name=self.name,
                expires_at=school.clock() + INVITE_SECONDS,
            )
        )


@dataclass(frozen=True)
class Respond(Move[None]):
    name: Key
    accept: bool

    def apply(self, school: School, session: Session, student: StudentRow) -> None:
        school_class = check_free(school, student)
        asked = (row for row in open_invites(school, student.id) if row.receiver_id == student.id)
        row = next((row for row in asked if row.sender_name == self.name), None)
        if not row or school.student(row.sender_id).standing is not Standing.MEMBER:
            raise Refused("That invitation has run out.")
        if not self.accept:
            session.get_one(InviteRow, row.sender_id).declined = True
            return
        stop_waiting(session, [student, school.student(row.sender_id)])
        pairs = (
            [[student.id, None], [row.sender_id, None]]
            if row.crossed
            else [[student.id, row.sender_id]]
        )
        rooms = [
            [Place(each, Role.PLAYER) for each in school.rng.sample(pair, 2)] for pair in pairs
        ]
        open_round(
            school,
            session,
            school_class.id,
            setup_for(school_class, "free-chat"),
            rooms,
            from_lobby=True,
        )


def open_lobby(teacher: Teacher, setup: Setup, online_list: bool) -> None:
    setup.check()
    with teacher.changing() as (_, school_class):
        school_class.lobby, school_class.online_list, school_class.setup = (
            True,
            online_list,
            asdict(setup),
        )
        school_class.exit_question, school_class.lesson_step = "", None


def shut_lobby(teacher: Teacher) -> None:
    """Games that have started play on."""
    with teacher.changing() as (session, school_class):
        close_lobby(session, school_class)


def setup_for(school_class: ClassRow, game: str) -> Setup:
    return replace(Setup(**school_class.setup), format="group", game=game)


def check_free(school: School, student: StudentRow) -> ClassRow:
    school_class = school.school_class(student.class_id)
    if not school_class.lobby:
        raise Refused("The lobby is closed.")
    if school.is_playing(student):
        raise Refused("You are in a game already.")
    return school_class


def deal_pools(school: School) -> None:
    """Seat every pool whose countdown has run in full."""
    now = school.clock()
    if not any(pool.closes_at <= now for pool in school.store.recall(lobbies).pools):
        return
    with school.store.write() as session:
        due = (
            select(PoolRow)
            .where(PoolRow.closes_at <= now)
            .order_by(col(PoolRow.class_id), col(PoolRow.game))
        )
        for (class_id, game), pool in groupby(
            session.exec(due).all(), lambda p: (p.class_id, p.game)
        ):
            waiting = [school.student(each.student_id) for each in pool]
            stop_waiting(session, waiting)
            students = [student for student in waiting if student.standing is Standing.MEMBER]
            if students and game in school.store.recall(games_of, class_id):
                setup = setup_for(school.school_class(class_id), game)
                deal_round(school, session, class_id, setup, students, from_lobby=True)


def stop_waiting(session: Session, students: Sequence[StudentRow]) -> None:
    ids = [student.id for student in students]
    session.exec(delete(PoolRow).where(col(PoolRow.student_id).in_(ids)))
    involved = or_(col(InviteRow.sender_id).in_(ids), col(InviteRow.receiver_id).in_(ids))
    session.exec(delete(InviteRow).where(involved))


def names_of(student: StudentRow) -> tuple[str, str]:
    """Their own name and their twin's. The seed changes with each game."""
    rng = Random(student.lobby_seed)
    return pen_name(rng), pen_name(rng)


def here_at(session: Session, class_id: int, moment: float) -> list[tuple[int, tuple[str, str]]]:
    """Each student's id and two names."""
    return [
        (student.id, names_of(student))
        for student in students_of(session, class_id)
        if student.standing is Standing.MEMBER
        and presence(student, moment) is Presence.HERE
        and not student.simulated
    ]


def online(
    school: School, school_class: ClassRow, viewer: StudentRow
) -> dict[str, tuple[int, bool]]:
    """For each listed name, its student and whether it is their twin's."""
    twins = (False, True) if Setup(**school_class.setup).bot_chance else (False,)
    moment = school.clock() // LIST_SECONDS * LIST_SECONDS
    playing = {id for round in school.live_rounds(school_class.id) for id in round.students}
    return {
        names[twin]: (student_id, twin)
        for student_id, names in school.store.recall(here_at, school_class.id, moment)
        if student_id != viewer.id and student_id not in playing
        for twin in twins
    }


def open_invites(school: School, student_id: int) -> list[InviteRow]:
    return [
        row
        for row in school.store.recall(lobbies).invites
        if student_id in (row.sender_id, row.receiver_id)
        and row.expires_at > school.clock()
        and not row.declined
    ]


def lobby_data(school: School, school_class: ClassRow, student: StudentRow) -> LobbyData:
    """What the student's browser is sent. It holds no count of who is waiting."""
    state, now = school.store.recall(lobbies), school.clock()
    pools = [pool for pool in state.pools if pool.class_id == school_class.id]
    sent = next((row for row in state.invites if row.sender_id == student.id), None)
    got = next(
        (row for row in open_invites(school, student.id) if row.receiver_id == student.id), None
    )
    return {
        "games": [
            GameData(
                key=game.key,
                icon=game.icon,
                name=game.name,
                rules=game.rules,
                example=game.example,
                creator=game.creator,
            )
            for game in school.store.recall(games_of, school_class.id).values()
        ],
        "countdowns": dict(sorted((pool.game, pool.closes_at) for pool in pools)),
        "waitingFor": next((pool.game for pool in pools if pool.student_id == student.id), None),
        "online": sorted(online(school, school_class, student))
        if school_class.online_list
        else None,
        "name": names_of(student)[0],
        "proposals": school.store.recall(own_proposals, student.id),
        "sent": {
            "name": sent.receiver_name,
            "until": sent.expires_at,
            "declined": sent.declined,
            "lapsed": sent.expires_at <= now,
        }
        if sent and now < sent.expires_at + 5
        else None,
        "got": {"name": got.sender_name, "until": got.expires_at} if got else None,
    }
