"""Reading recorded games and naming the bot: in practice, and in a test before and after."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from random import Random

from sqlmodel import Session, col, delete

from turing.classroom.filter import ClassFilter, filter_of
from turing.classroom.moves import Key, Move
from turing.classroom.people.learner import Learner
from turing.classroom.people.teacher import Teacher
from turing.classroom.results.releases import in_the_know, readable_room, released
from turing.classroom.school import School
from turing.features.spot.tables import AfterTestRow, SpotRow, answers_of
from turing.game.moves import Refused
from turing.learning.spot import TEST_ITEMS, Item, pack_items, room_item
from turing.store.tables import ClassKind, StudentRow


class Stage(StrEnum):
    BEFORE = "before"
    PRACTICE = "practice"
    AFTER = "after"


@dataclass(frozen=True)
class Spot(Move[None]):
    stage: Stage
    item: Key
    accused: Key | None

    def apply(self, school: School, session: Session, student: StudentRow) -> None:
        if any(row.item == self.item for row in answered(school, student, self.stage)):
            return
        item = next(
            (i for i in unanswered(school, student, self.stage) if i.key == self.item), None
        )
        if not item or self.accused not in item.choices:
            raise Refused("That chat is not open to you any more.")
        session.add(
            SpotRow(
                student_id=student.id,
                stage=self.stage,
                item=item.key,
                room_id=item.room_id,
                accused=self.accused,
                right=self.accused == item.bot,
                chance=item.chance,
                at=school.clock(),
            )
        )


def answered(school: School, student: StudentRow, stage: Stage) -> list[SpotRow]:
    return [row for row in school.store.recall(answers_of, student.id) if row.stage == stage]


def has_finished(school: School, student: StudentRow, test: Stage) -> bool:
    return len(answered(school, student, test)) >= TEST_ITEMS


def after_test_is_open(school: School, class_id: int) -> bool:
    with school.store.read() as session:
        opened = session.get(AfterTestRow, class_id)
    return bool(opened) or school.school_class(class_id).kind is ClassKind.ALONE


def open_after_test(teacher: Teacher, on: bool) -> None:
    with teacher.writing() as session:
        session.exec(delete(AfterTestRow).where(col(AfterTestRow.class_id) == teacher.class_id))
        session.add_all([AfterTestRow(class_id=teacher.class_id)] * on)


def due_test(school: School, student: StudentRow) -> Stage | None:
    """Once a class's after test is open, it is too late for the before test."""
    if not pack_items().tests[1]:
        return None
    is_alone = school.school_class(student.class_id).kind is ClassKind.ALONE
    is_open = after_test_is_open(school, student.class_id)
    if not has_finished(school, student, Stage.BEFORE) and (is_alone or not is_open):
        return Stage.BEFORE
    return Stage.AFTER if is_open and not has_finished(school, student, Stage.AFTER) else None


def unanswered(school: School, student: StudentRow, stage: Stage) -> Iterator[Item]:
    done = {row.item for row in school.store.recall(answers_of, student.id)}
    if stage is Stage.PRACTICE:
        rooms = released(school, student.class_id)
        Random(student.id).shuffle(rooms)
        for ids in rooms:
            is_new = f"room {ids[1]}" not in done and student.id not in in_the_know(school, *ids)
            if is_new and (item := item_for(school, *ids)):
                yield item
        items = pack_items().practice
    elif stage is due_test(school, student):
        # Half the class takes each test first, so an easier one cannot pass for learning.
        items = pack_items().tests[(student.id + (stage is Stage.AFTER)) % 2]
    else:
        return
    for item in items:
        if item.key not in done:
            yield without_teachers_words(school, student.class_id, item)


def without_teachers_words(school: School, class_id: int, item: Item) -> Item:
    rules = ClassFilter(filter_of(school, class_id).words)
    if not rules.words.block:
        return item
    fit = (line for line in item.lines if rules.shown(line.text))
    return replace(item, lines=tuple(fit))


def next_item(learner: Learner, stage: Stage) -> Item | None:
    return next(unanswered(learner.school, learner.student, stage), None)


def last_practice(learner: Learner) -> tuple[Item, SpotRow] | None:
    """For feedback. A test gives none, since classmates will meet its chats in their other test."""
    school = learner.school
    student = learner.student
    for row in answered(school, student, Stage.PRACTICE)[-1:]:
        for round_id, room_id in released(school, student.class_id):
            if room_id == row.room_id and (item := item_for(school, round_id, room_id)):
                return item, row
        for item in pack_items().practice:
            if item.key == row.item:
                return without_teachers_words(school, student.class_id, item), row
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
