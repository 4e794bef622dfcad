"""What the show celebrates. People appear only as winners, and only under their pen names."""

import math
from dataclasses import dataclass

from turing.analysis import awards as judging
from turing.analysis.shares import Share
from turing.analysis.tells import line_tells
from turing.classroom.filter import filter_of
from turing.classroom.results.debrief import credited_rooms
from turing.classroom.results.releases import fit_lines, students_in
from turing.classroom.results.scores import pen_name_of, scores_today
from turing.classroom.school import School
from turing.classroom.show.replay import is_calm
from turing.game.room import Room
from turing.store.rooms import StoredRound
from turing.store.tables import Standing

PODIUM_PLACES = 3


@dataclass(frozen=True)
class Award:
    icon: str
    title: str
    winner: str
    why: str


@dataclass(frozen=True)
class FoolingLine:
    text: str
    alias: str
    fooled: Share


@dataclass(frozen=True)
class Winner:
    name: str
    points: int


def rooms_of(school: School, round: StoredRound) -> dict[int, Room]:
    return school.store.recall(credited_rooms, (round.id,), filter_of(school, round.row.class_id))


def fooling_line(school: School, round: StoredRound) -> FoolingLine | None:
    """From the bot that fooled the most judges: its fullest line that nothing gave away."""
    rooms = rooms_of(school, round)
    for room_id, alias, fooled in judging.most_human_bots(rooms):
        room = rooms[room_id]
        suspicious = {*line_tells(room.lines, alias)} | {
            seat.verdict.line for seat in room.seats if seat.verdict
        }
        lines = fit_lines(school, round.row.class_id, room_id)
        texts = [x.text for x in lines if x.speaker == alias and x.number not in suspicious]
        if texts and is_calm(school, round, room_id):
            return FoolingLine(max(texts, key=len), alias, fooled)
    return None


def awards(school: School, round: StoredRound) -> list[Award]:
    rooms, class_id = rooms_of(school, round), round.row.class_id

    def person(ranked: list[judging.Entrant]) -> tuple[str, Share] | None:
        for room_id, alias, share in ranked if school.school_class(class_id).shows_scores else ():
            for student_id, worn in students_in(school, round.id, room_id).items():
                if worn == alias and is_member(school, student_id):
                    return pen_name_of(student_id), share
        return None

    found = []
    if best := person(judging.best_detectives(rooms)):
        found.append(Award("🕵️", "Best Detective", best[0], "Right, sure and quick"))
    if best := person(judging.most_human_humans(rooms)):
        found.append(Award("💛", "Most Human Human", best[0], "No judge had a doubt"))
    for room_id, alias, fooled in judging.most_human_bots(rooms)[:1]:
        why = f"Fooled {fooled.count} of {fooled.total}, as {alias}"
        found.append(Award("🤖", "Most Human Bot", str(rooms[room_id].seat(alias).bot), why))
    return found


def podium(school: School, round: StoredRound) -> list[Winner]:
    """Today's leaders. Half of the class at most, so that nobody is seen to come last."""
    if round.row.practice or not school.school_class(round.row.class_id).shows_scores:
        return []
    today = scores_today(school, round)
    points = {id: score.points for id, score in today.items() if is_member(school, id)}
    judged_at = {
        id: school.room(round, seat.room_id).seat(seat.alias).judged_at
        for id, seat in round.students.items()
    }
    # Equal points are common, and the quicker verdict settles them.
    ranked = sorted(points, key=lambda id: (-points[id], judged_at.get(id) or math.inf))
    top = ranked[: min(PODIUM_PLACES, max(1, len(ranked) // 2))]
    return [Winner(pen_name_of(id), points[id]) for id in top if points[id]]


def is_member(school: School, student_id: int) -> bool:
    return school.student(student_id).standing is Standing.MEMBER
