"""What a lesson may show a learner of their own class's games."""

import math
from dataclasses import replace

from sqlmodel import Session, col

from turing.analysis.passing import Passing
from turing.classroom.people.learner import Learner
from turing.classroom.results.debrief import ALL, debrief_of, spans_of
from turing.learning.detector import Player, players_in
from turing.store.revisions import within
from turing.store.rooms import played_rooms
from turing.store.tables import ClassKind, RoundRow


def class_result(learner: Learner) -> list[Passing]:
    """Counts only, from revealed rounds. A rehearsal says nothing about people, so it has none."""
    school_class = learner.school.school_class(learner.class_id)
    if school_class.kind is not ClassKind.REAL:
        return []
    return [
        each
        for each in debrief_of(learner.school, school_class.id).found.formats
        if each.bots.total
    ]


def class_players(learner: Learner) -> list[Player]:
    """Measurements only: no classmate's words or alias leave this function."""
    school = learner.school
    school_class = school.school_class(learner.class_id)
    if school_class.kind is ClassKind.REHEARSAL:
        return []
    return school.store.recall(measure_rounds, spans_of(school, school_class.id)[ALL].round_ids)


@within(RoundRow)
def measure_rounds(session: Session, round_ids: tuple[int, ...]) -> list[Player]:
    played = played_rooms(session, col(RoundRow.id).in_(round_ids), math.inf)
    return [replace(each, alias="", lines=()) for each in players_in(room for *_, room in played)]
