"""Reading recorded games and naming the bot: in practice, and in a test before and after."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from random import Random

from sqlmodel import Session, col, delete

from turing.classroom.people.classes import teachers_class
from turing.classroom.people.devices import require_member
from turing.classroom.results.releases import in_the_know, item_for, released, rules_of
from turing.classroom.school import School
from turing.features.spot.tables import AfterTestRow, SpotRow, answers_of
from turing.game.moves import Refused
from turing.learning.spot import TEST_ITEMS, Item, pack_items
from turing.safety.filter import screen
from turing.store.tables import ClassKind, StudentRow


class Stage(StrEnum):
    BEFORE = "before"
    PRACTICE = "practice"
    AFTER = "after"


@dataclass(frozen=True)
class Spot:
    stage: Stage
    item: str
    accused: str | None


def answered(school: School, student: StudentRow, stage: Stage) -> list[SpotRow]:
    return [row for row in school.store.recall(answers_of, student.id) if row.stage == stage]


def has_finished(school: School, student: StudentRow, test: Stage) -> bool:
    return len(answered(school, student, test)) >= TEST_ITEMS


def after_test_is_open(school: School, class_id: int) -> bool:
    with school.store.read() as session:
        opened = session.get(AfterTestRow, class_id)
    return bool(opened) or school.taught(class_id).kind is ClassKind.ALONE


def open_after_test(school: School, device: str, class_id: int, on: bool) -> None:
    with school.store.write() as session:
        teachers_class(school, device, class_id)
        session.exec(delete(AfterTestRow).where(col(AfterTestRow.class_id) == class_id))
        session.add_all([AfterTestRow(class_id=class_id)] * on)


def due_test(school: School, student: StudentRow) -> Stage | None:
    """Once a class's after test is open, it is too late for the before test."""
    if not pack_items().tests[1]:
        return None
    is_alone = school.taught(student.class_id).kind is ClassKind.ALONE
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
    words = rules_of(school, class_id).words
    if not words.block:
        return item
    fit = (line for line in item.lines if screen(line.text, words).action == "allow")
    return replace(item, lines=tuple(fit))


def next_item(school: School, device: str, stage: Stage) -> Item | None:
    return next(unanswered(school, require_member(school, device), stage), None)


def spot(school: School, session: Session, student: StudentRow, move: Spot) -> None:
    if any(row.item == move.item for row in answered(school, student, move.stage)):
        return
    item = next((i for i in unanswered(school, student, move.stage) if i.key == move.item), None)
    if not item or move.accused not in item.choices:
        raise Refused("That chat is not open to you any more.")
    session.add(
        SpotRow(
            student_id=student.id,
            stage=move.stage,
            item=item.key,
            room_id=item.room_id,
            accused=move.accused,
            right=move.accused == item.bot,
            chance=item.chance,
            at=school.clock(),
        )
    )


def last_practice(school: School, device: str) -> tuple[Item, SpotRow] | None:
    """For feedback. A test gives none, since classmates will meet its chats in their other test."""
    student = require_member(school, device)
    for row in answered(school, student, Stage.PRACTICE)[-1:]:
        for round_id, room_id in released(school, student.class_id):
            if room_id == row.room_id and (item := item_for(school, round_id, room_id)):
                return item, row
        for item in pack_items().practice:
            if item.key == row.item:
                return without_teachers_words(school, student.class_id, item), row
    return None
