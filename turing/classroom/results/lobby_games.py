"""How the games that students started for themselves are going."""

from turing.classroom.people.teacher import Teacher
from turing.classroom.results.scores import tally_of
from turing.classroom.show.steps import REVEAL_SECONDS
from turing.game.room import Phase
from turing.game.scoring import Tally
from turing.store.queries import latest_round_id, recent_rounds


def lobby_games(teacher: Teacher) -> tuple[list[float], list[Tally]]:
    """Since the teacher's last round: the most seconds that each live game has left, and the
    tallies of those that are over.
    """
    school, left, tallies = teacher.school, [], []
    after = school.store.recall(latest_round_id, teacher.class_id) or 0
    for row in school.store.recall(recent_rounds):
        if row.class_id == teacher.class_id and row.from_lobby and row.id > after:
            round = school.round(row.id)
            now = round.times.clock(school.clock())
            if round.times.phase(now) is not Phase.REVEAL:
                left.append(round.times.verdicts_close_at - now)
            elif now < round.times.reveal_at + REVEAL_SECONDS:
                tallies.append(tally_of(school, round))
    return left, tallies
