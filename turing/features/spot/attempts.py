"""Naming the bot: in pairs of lines, in the tests before and after, and in the class's games."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import takewhile
from random import Random

from sqlmodel import Session, col, delete

from turing.analysis.shares import Share
from turing.bots.levels import LEVELS
from turing.classroom.filter import ClassFilter, filter_of
from turing.classroom.moves import Key, Move
from turing.classroom.people.learner import Learner
from turing.classroom.people.teacher import Teacher
from turing.classroom.results.releases import in_the_know, readable_room, released
from turing.classroom.school import School
from turing.features.spot.tables import AfterTestRow, SpotRow, answers_of
from turing.game.moves import Refused
from turing.learning import pairs
from turing.learning.pairs import Pair, level_in
from turing.learning.spot import MAFIA_TEST_ITEMS, TEST_ITEMS, Item, room_item
from turing.store.tables import ClassKind, StudentRow

TO_CLIMB = 3
"""Right answers at one level."""
HIDDEN = "(hidden by your teacher)"


class Series(StrEnum):
    BEFORE = "before"
    PRACTICE = "practice"
    AFTER = "after"


@dataclass(frozen=True)
class Spot(Move[None]):
    series: Series
    item: Key
    accused: Key | None

    def apply(self, school: School, session: Session, student: StudentRow) -> None:
        if any(row.item == self.item for row in school.store.recall(answers_of, student.id)):
            return
        item: Pair | Item | None
        if level_in(self.item):
            item = pair_due(school, student, self.series)
        else:
            games = unread_games(school, student) if self.series is Series.PRACTICE else ()
            item = next((game for game in games if game.key == self.item), None)
        if not item or item.key != self.item or self.accused not in item.choices:
            raise Refused("That chat is not open to you any more.")
        session.add(
            SpotRow(
                student_id=student.id,
                stage=self.series,
                item=item.key,
                room_id=item.room_id,
                accused=self.accused,
                right=self.accused == item.bot,
                chance=item.chance,
                at=school.clock(),
            )
        )


def answered(school: School, student: StudentRow, series: Series) -> list[SpotRow]:
    return [row for row in school.store.recall(answers_of, student.id) if row.stage == series]


def score_in(rows: Iterable[SpotRow], test: Series) -> Share:
    """Empty until the test is finished."""
    sat = [row for row in rows if row.stage == test]
    for of_pairs, length in ((True, TEST_ITEMS), (False, MAFIA_TEST_ITEMS)):
        marks = [row.right for row in sat if bool(level_in(row.item)) == of_pairs]
        if len(marks) >= length:
            return Share(sum(marks), len(marks))
    return Share(0, 0)


def has_finished(school: School, student: StudentRow, test: Series) -> bool:
    return bool(score_in(answered(school, student, test), test).total)


def after_test_is_open(school: School, class_id: int) -> bool:
    with school.store.read() as session:
        opened = session.get(AfterTestRow, class_id)
    return bool(opened) or school.school_class(class_id).kind is ClassKind.ALONE


def open_after_test(teacher: Teacher, on: bool) -> None:
    with teacher.writing() as session:
        session.exec(delete(AfterTestRow).where(col(AfterTestRow.class_id) == teacher.class_id))
        session.add_all([AfterTestRow(class_id=teacher.class_id)] * on)


def due_test(school: School, student: StudentRow) -> Series | None:
    """Once a class's after test is open, it is too late for the before test."""
    is_alone = school.school_class(student.class_id).kind is ClassKind.ALONE
    is_open = after_test_is_open(school, student.class_id)
    if not has_finished(school, student, Series.BEFORE) and (is_alone or not is_open):
        return Series.BEFORE
    return Series.AFTER if is_open and not has_finished(school, student, Series.AFTER) else None


@dataclass(frozen=True)
class Ladder:
    level: int
    right: int
    """At this level."""
    streak: int
    left: Sequence[str]
    """This level's excerpts that the learner has not met. Only the top level runs out."""


def ladder_of(school: School, student: StudentRow) -> Ladder:
    rows = [row for row in answered(school, student, Series.PRACTICE) if level_in(row.item)]
    done = {row.item for row in rows}
    for level in LEVELS:
        right = sum(row.right for row in rows if level_in(row.item) == level)
        left = [key for key in pairs.practice(level) if pairs.item_key(key) not in done]
        if left and right < TO_CLIMB:
            break
    streak = len(list(takewhile(lambda row: row.right, reversed(rows))))
    return Ladder(level, right, streak, left)


def pair_due(school: School, student: StudentRow, series: Series) -> Pair | None:
    if series is Series.PRACTICE:
        left = ladder_of(school, student).left
    elif series is due_test(school, student):
        test = pairs.CHOSEN["tests"][turn_of(school, student, series)]
        done = {row.item for row in answered(school, student, series)}
        left = [key for key in test if pairs.item_key(key) not in done]
    else:
        left = []
    first = min(left, key=lambda key: Random(f"{student.id} {key}").random(), default=None)
    return as_shown(school, student, pairs.pair(first)) if first else None


def turn_of(school: School, student: StudentRow, test: Series) -> int:
    """Half the class takes each set of pairs first, so an easier one cannot pass for learning.

    Once they have begun, their answers say which half: an id changes when a class is moved.
    """
    for row in school.store.recall(answers_of, student.id):
        for turn, keys in enumerate(pairs.CHOSEN["tests"]):
            if row.item in map(pairs.item_key, keys):
                return turn if row.stage == test else 1 - turn
    return student.id % 2


def as_shown(school: School, student: StudentRow, pair: Pair) -> Pair:
    rules = ClassFilter(filter_of(school, student.class_id).words)
    if rules.words.block:
        pair = pair.reworded(lambda text: rules.shown(text) or HIDDEN)
    return pair.dealt_to(student.id)


def next_pair(learner: Learner, series: Series) -> Pair | None:
    return pair_due(learner.school, learner.student, series)


def answered_pairs(learner: Learner, series: Series) -> list[SpotRow]:
    return [row for row in answered(learner.school, learner.student, series) if level_in(row.item)]


def with_feedback(learner: Learner, row: SpotRow) -> Pair | None:
    """A class's test gives none, since classmates will meet its pairs in their other test."""
    key = row.item.split()[-1]
    if key not in pairs.LEVEL_OF or not (row.stage == Series.PRACTICE or learner.is_alone):
        return None
    return as_shown(learner.school, learner.student, pairs.pair(key))


def unread_games(school: School, student: StudentRow) -> Iterator[Item]:
    done = {row.room_id for row in school.store.recall(answers_of, student.id)}
    rooms = released(school, student.class_id)
    Random(student.id).shuffle(rooms)
    for ids in rooms:
        is_new = ids[1] not in done and student.id not in in_the_know(school, *ids)
        if is_new and (item := item_for(school, *ids)):
            yield item


def next_game(learner: Learner) -> Item | None:
    return next(unread_games(learner.school, learner.student), None)


def last_game(learner: Learner) -> tuple[Item, SpotRow] | None:
    """For feedback."""
    school, student = learner.school, learner.student
    for row in [row for row in answered(school, student, Series.PRACTICE) if row.room_id][-1:]:
        for round_id, room_id in released(school, student.class_id):
            if room_id == row.room_id and (item := item_for(school, round_id, room_id)):
                return item, row
    return None


def item_for(school: School, round_id: int, room_id: int) -> Item | None:
    room = readable_room(school, round_id, room_id)
    return room_item(room_id, room) if room else None


def releasable(teacher: Teacher, round_ids: Collection[int]) -> Iterator[tuple[Item, bool]]:
    """Each game of these rounds as a reader would see it, and whether it is released."""
    school = teacher.school
    already = {room_id for _, room_id in released(school, teacher.class_id)}
    for round in map(school.round, round_ids):
        for room_id in round.room_ids if round.row.class_id == teacher.class_id else ():
            if item := item_for(school, round.id, room_id):
                yield item, room_id in already
