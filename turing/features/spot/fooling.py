"""How often each bot has fooled real judges on this computer."""

from collections import defaultdict

from sqlmodel import Session, col, select

from turing.analysis.accuracy import calls_in
from turing.analysis.passing import Passing, passing
from turing.analysis.shares import Share, grouped
from turing.classroom.filter import ClassFilter
from turing.classroom.people.learner import Learner
from turing.classroom.people.teacher import Teacher
from turing.classroom.results.debrief import credited_rooms
from turing.features.spot.tables import SpotRow
from turing.game.room import Phase
from turing.learning.pairs import level_in
from turing.store.rooms import load_rounds
from turing.store.tables import ClassKind, ClassRow, RoundRow, StudentRow

LATEST_ROUNDS = 100


def in_pairs(viewer: Teacher | Learner) -> dict[int, Share]:
    """By level: how often its line was taken for the person's."""
    return viewer.school.store.recall(fooled_by_level)


def fooled_by_level(session: Session) -> dict[int, Share]:
    answers = select(SpotRow.item, SpotRow.right).join(StudentRow)
    fooled: dict[int, list[tuple[str, bool]]] = defaultdict(list)
    for item, right in session.exec(answers.where(~col(StudentRow.simulated))):
        if level := level_in(item):
            fooled[level].append((item, not right))
    return {level: grouped(fooled[level]) for level in sorted(fooled)}


def in_games(teacher: Teacher) -> list[Passing]:
    """In the latest rounds of every real class."""
    real = select(RoundRow.id).join(ClassRow).where(ClassRow.kind == ClassKind.REAL)
    latest = real.order_by(col(RoundRow.id).desc()).limit(LATEST_ROUNDS)
    school = teacher.school
    with school.store.read() as session:
        rounds = load_rounds(session, col(RoundRow.id).in_(latest))
        over = tuple(round.id for round in rounds if round.phase(school.clock()) is Phase.REVEAL)
    rooms = school.store.recall(credited_rooms, over, ClassFilter())
    return [each for each in passing(calls_in(rooms.values())) if each.bots.total]
