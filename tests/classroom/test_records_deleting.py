import io
from contextlib import suppress

import pytest
from sqlmodel import SQLModel

from tests.classroom.played import end_chat, join_as, on_disk, play_pair, reveal
from turing.classroom.gate import Bot, play
from turing.classroom.people import classes, devices
from turing.classroom.people.joining import SwitchStudent, Visitor
from turing.classroom.people.learner import own_student
from turing.classroom.play import alone, exit_question, proposals, tournaments
from turing.classroom.play.rounds import Setup
from turing.classroom.records import backup, deletion, retention
from turing.classroom.results import debrief, oversight
from turing.game.moves import Refused, Report, Say

DAY = 24 * 3600
THEIRS = ("Zelda", "quokka", "wombat", "numbat", "dingo", "platypus", "Bilby")


@pytest.fixture
def two(lesson):
    """Zelda has written in every place where a student can, and a bot has quoted her."""
    zelda, yusuf = join_as(lesson, "Zelda Quirk"), join_as(lesson, "Yusuf Vance")
    play_pair(lesson, zelda, yusuf, "my pet is a quokka", comment="too wombat")
    lesson.move(yusuf, Report(2))
    lesson.start(bot_chance=1)
    lesson.say(zelda, "i saw a numbat today")
    with suppress(Refused):
        lesson.say(zelda, "mail dingo@example.com")
    room_id = lesson.round.students[lesson.student(zelda).id].room_id
    bot = next(s for s in lesson.round.seats.values() if s.room_id == room_id and s.persona_id)
    cause = {"source": "model", "prompt": "Kai: i saw a numbat today"}
    for text in ("you saw a numbat?", "that is cool"):
        play(lesson.school, Bot(lesson.round.id, bot.id, cause), Say(text, devices.new_token()))
    reveal(lesson)
    lesson.as_teacher(exit_question.ask, "What did you learn?")
    lesson.move(zelda, exit_question.Answer("platypus facts"))
    lesson.move(yusuf, exit_question.Answer("Zelda types fast"))
    lesson.move(zelda, proposals.Propose("Animals", "🎲", "Name one", "cat", 4, True, "Bilby"))
    assert all(on_disk(lesson, text) for text in THEIRS)
    return zelda, yusuf


def rows_left(lesson):
    with lesson.school.store.read() as session:
        tables = SQLModel.metadata.tables.values()
        return {t.name for t in tables if session.connection().execute(t.select()).first()}


@pytest.mark.parametrize("approved", [False, True])
def test_a_deleted_students_text_is_gone_from_disk(lesson, two, approved):
    ((game, _),) = lesson.as_teacher(proposals.made_games)
    lesson.as_teacher(proposals.decide, game.id, approved)
    lesson.as_teacher(deletion.delete_student, lesson.student(two[0]).id)
    assert [text for text in (*THEIRS, devices.digest(two[0])) if on_disk(lesson, text)] == []
    assert all(on_disk(lesson, text) for text in ("Yusuf", "good morning", "that is cool"))
    assert len(lesson.as_teacher(proposals.made_games)) == approved


def test_a_class_carries_on_without_its_deleted_student(lesson, two):
    before, first = lesson.as_teacher(debrief.debrief).found, lesson.round.id - 1
    lesson.as_teacher(deletion.delete_student, lesson.student(two[0]).id)
    after = lesson.as_teacher(debrief.debrief).found
    assert after.overall == before.overall
    (transcript,) = lesson.as_teacher(oversight.transcripts, first)
    assert (transcript.room.bot, transcript.room.lines[1].hidden) == (None, True)
    assert devices.identify(lesson.school, two[0]).student is None
    lesson.start()
    lesson.say(two[1], "still here")
    assert lesson.texts(two[1]) == ["still here"]


def test_a_deleted_class_leaves_no_row_and_spares_other_classes(lesson, two):
    tournaments.start(lesson.teacher, Setup())
    lesson.now += 3600
    other = classes.create_class(lesson.teacher, "10A")
    kept = join_as(lesson, "Xanthe", other.code)
    lesson.as_teacher(deletion.delete_class)
    assert not any(on_disk(lesson, text) for text in (*THEIRS, "Yusuf", "good morning"))
    assert rows_left(lesson) == {"class", "student", "device", "persona"}
    assert lesson.student(kept).name == "Xanthe"


def test_nothing_is_deleted_during_a_round(lesson, two):
    lesson.start()
    with pytest.raises(Refused, match="being played"):
        lesson.as_teacher(deletion.delete_student, lesson.student(two[0]).id)
    with pytest.raises(Refused, match="being played"):
        lesson.as_teacher(deletion.delete_class)


def test_an_id_is_never_used_twice(lesson):
    def ids():
        (student,) = lesson.join()
        lesson.start()
        reveal(lesson)
        return (
            lesson.school_class.id,
            lesson.student(student).id,
            lesson.round.id,
            *lesson.round.seats,
        )

    before = ids()
    lesson.as_teacher(deletion.delete_class)
    lesson.school_class = classes.create_class(lesson.teacher, "10A")
    assert all(new > old for new, old in zip(ids(), before, strict=True))


def test_games_played_alone_can_be_deleted(lesson):
    teacher = lesson.teacher
    alone.start_alone(teacher, Setup("practice"))
    lesson.now += 10
    lesson.say(lesson.device, "my pet is a quokka")
    lesson.now += 3600
    assert deletion.count_games_alone(teacher) == 1
    deletion.delete_games_alone(teacher)
    assert not on_disk(lesson, "quokka")
    alone.start_alone(teacher, Setup("practice"))
    assert alone.is_playing_alone(teacher)


def restore_own_backup(lesson):
    teacher = lesson.teacher
    backup.restore(teacher, io.BytesIO(backup.make_backup(teacher)))


def test_deleting_reaches_the_copy_that_a_restore_kept(lesson, two):
    restore_own_backup(lesson)
    lesson.as_teacher(deletion.delete_student, lesson.student(two[0]).id)
    assert not any(on_disk(lesson, text) for text in THEIRS)


def test_automatic_deletion_takes_only_what_is_too_old(lesson, two):
    retention.set_keep_days(lesson.teacher, 30)
    restore_own_backup(lesson)
    lesson.now += 29 * DAY
    retention.delete_expired(lesson.school)
    assert lesson.as_teacher(debrief.debrief).found.rooms == 3
    lesson.screen(two[1])
    lesson.start()
    lesson.say(two[1], "a newer line")
    end_chat(lesson)
    lesson.now += 2 * DAY
    with retention.deleting_expired(lesson.school):
        assert not any(on_disk(lesson, text) for text in (*THEIRS, "good morning"))
    assert on_disk(lesson, "a newer line")
    assert [m.student.name for m in lesson.as_teacher(classes.roster)] == ["Yusuf Vance"]
    assert backup.kept_copies(lesson.teacher)


def test_nothing_is_deleted_automatically_unless_asked(lesson, two):
    lesson.now += 1000 * DAY
    retention.delete_expired(lesson.school)
    assert all(on_disk(lesson, text) for text in THEIRS)


def test_signing_out_makes_a_student_absent_but_not_due_for_deletion(lesson):
    play(lesson.school, Visitor(join_as(lesson, "Zelda")), SwitchStudent())
    retention.set_keep_days(lesson.teacher, 7)
    assert [member.presence for member in lesson.as_teacher(classes.roster)] == ["absent"]


def test_automatic_deletion_spares_the_teachers_own_learner(lesson):
    before = own_student(lesson.teacher).id
    lesson.now += 8 * DAY
    retention.set_keep_days(lesson.teacher, 7)
    assert own_student(lesson.teacher).id == before


def test_a_deleted_students_name_goes_from_a_classmates_held_game(lesson):
    zelda, yusuf = join_as(lesson, "Zelda"), join_as(lesson, "Yusuf")
    with pytest.raises(Refused):
        lesson.move(
            yusuf, proposals.Propose("Tag", "🎲", "Zelda is ugly as shit", "hi", 4, True, "Y")
        )
    lesson.as_teacher(deletion.delete_student, lesson.student(zelda).id)
    assert on_disk(lesson, "is ugly") and not on_disk(lesson, "Zelda")
