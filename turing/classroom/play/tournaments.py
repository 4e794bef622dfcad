"""Running a Royal Society tournament, a round at a time."""

from dataclasses import asdict, dataclass, replace

from sqlmodel import Session, col, select

from turing.analysis.standings import MachineResult, standings
from turing.bots.levels import choose_personas
from turing.classroom.people.teacher import Teacher
from turing.classroom.play.rounds import (
    Setup,
    keep_apart,
    open_round,
    persona_version,
    take_the_floor,
)
from turing.classroom.school import School
from turing.game.formats import Role
from turing.game.moves import Refused
from turing.game.seating import three_party
from turing.game.tournament import MACHINES, Meeting, plan_round, rounds_a_half
from turing.store.database import insert
from turing.store.rooms import StoredRound, load_rounds, played_rooms
from turing.store.tables import RoundRow, StudentRow, TournamentRow

FLAGSHIP = 5


@dataclass(frozen=True)
class Progress:
    played: int
    rounds: int
    finished: bool
    is_final: bool
    """Its last round has been revealed too."""
    results: list[MachineResult]
    """From revealed rounds only."""


def latest(session: Session, class_id: int) -> TournamentRow | None:
    ours = select(TournamentRow).filter_by(class_id=class_id)
    return session.exec(ours.order_by(col(TournamentRow.id).desc())).first()


def progress(teacher: Teacher) -> Progress | None:
    """Of the class's latest tournament."""
    with teacher.school.store.read() as session:
        row = latest(session, teacher.class_id)
    return progress_of(teacher.school, row.id) if row else None


def progress_of(school: School, tournament_id: int) -> Progress:
    with school.store.read() as session:
        row = session.get_one(TournamentRow, tournament_id)
        its = col(RoundRow.tournament_id) == row.id
        played = len(session.exec(select(RoundRow.id).where(its)).all())
        revealed = played_rooms(session, its, school.clock(), chat=False)
    is_final = row.finished and len({round.id for round, _, _ in revealed}) == played
    results = standings(room for *_, room in revealed)
    return Progress(played, 2 * row.half, row.finished, is_final, results)


def start(teacher: Teacher, setup: Setup, half: int = MACHINES) -> None:
    """Start a new tournament with its first round. Each student judges up to `half` times."""
    school = teacher.school
    setup = replace(setup, format="imitation")
    with teacher.changing() as (session, school_class):
        students = take_the_floor(teacher, session, school_class, setup)
        if len(students) < 2:
            raise Refused("A tournament needs at least 2 people, and is best with 10 or more.")
        # The teacher's kinds first; there are flagship personas enough to make up the five.
        field = [
            *choose_personas(setup.levels, MACHINES, school.rng),
            *choose_personas([FLAGSHIP], 2 * MACHINES, school.rng),
        ]
        machines = list({persona.key: persona for persona in field}.values())[:MACHINES]
        row = TournamentRow(
            class_id=teacher.class_id,
            half=rounds_a_half(len(students), half),
            machines=[persona_version(session, persona) for persona in machines],
            setup=asdict(setup),
        )
        deal(school, session, insert(session, row), students)


def next_round(teacher: Teacher) -> None:
    with teacher.changing() as (session, school_class):
        row = latest(session, teacher.class_id)
        if not row or row.finished:
            raise Refused("No tournament is being played.")
        deal(
            teacher.school,
            session,
            row,
            take_the_floor(teacher, session, school_class, Setup(**row.setup)),
        )


def finish(teacher: Teacher) -> None:
    with teacher.writing() as session:
        if row := latest(session, teacher.class_id):
            row.finished = True


def deal(school: School, session: Session, row: TournamentRow, students: list[StudentRow]) -> None:
    played = list(map(meetings, load_rounds(session, col(RoundRow.tournament_id) == row.id)))
    ids, machines = [student.id for student in students], list(map(str, row.machines))
    tables = plan_round(ids, machines, played, row.half, keep_apart(school, students), school.rng)
    rooms = [three_party(table.judges, table.person, school.rng) for table in tables]
    bots = [int(table.machine) for table in tables]
    open_round(school, session, row.class_id, Setup(**row.setup), rooms, bots, tournament_id=row.id)
    row.finished = len(played) + 1 == 2 * row.half


def meetings(round: StoredRound) -> list[Meeting]:
    witnesses = [seat for seat in round.seats.values() if seat.role == Role.WITNESS]
    people = {seat.room_id: seat.student_id for seat in witnesses if seat.student_id}
    machines = {s.room_id: s.persona_id for s in witnesses if s.persona_id and not s.student_id}
    return [
        Meeting(judge, people.get(seat.room_id, 0), str(machines[seat.room_id]))
        for judge, seat in round.students.items()
        if seat.role == Role.JUDGE
    ]
