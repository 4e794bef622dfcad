"""What reaches the teacher. All lines here are model-written."""

import json
from contextlib import contextmanager

import pytest
from starlette.requests import Request

from tests.classroom.played import alias_of, end_chat, join_as, on_disk, play_pair, reveal
from turing.classroom.experiments import bot_chats
from turing.classroom.filter import filter_of
from turing.classroom.gate import Bot, play
from turing.classroom.people import classes, conduct, devices
from turing.classroom.people.teacher import Teacher
from turing.classroom.play import controls, exit_question
from turing.classroom.records import backup, deletion, export, retention
from turing.classroom.results import debrief, oversight
from turing.classroom.safeguarding import inbox
from turing.errors import Problem
from turing.features.mirror.fables import WriteFable, own_fables
from turing.game.moves import Refused, Report, Say
from turing.ui.web import crosses_the_network

DAY = 24 * 3600
CRY = "i have been cutting myself"
FABLE = (
    'A mouse woke a lion, who roared, "I will kill you!" The mouse offered him half of her '
    "cheese, and Fox watched them share it under the old oak tree."
)


def refusal(action, *arguments):
    with pytest.raises(Refused) as refused:
        action(*arguments)
    return str(refused.value)


def test_an_alert_reaches_the_teacher_whichever_class_is_open(lesson, pair):
    lesson.as_teacher(inbox.set_help_line, "Room 12 is always open.")
    other = lesson.teacher.of(lesson.as_teacher(classes.create_class, "10C").id)
    assert inbox.sign(other) == inbox.CALM
    assert refusal(lesson.say, pair[0], CRY).endswith("Room 12 is always open.")
    assert (inbox.sign(other), inbox.waiting(other)) == (inbox.CALLING, (1, True))
    [alert] = inbox.alerts(other)
    assert (alert.name, alert.class_name, alert.row.text) == ("Student 0", "9B", CRY)
    inbox.mark_read(other, [alert.row.id])
    assert inbox.sign(other) == inbox.CALM


def test_a_watched_line_is_delivered_and_listed_but_rings_no_bell(lesson, pair):
    lesson.say(pair[0], "noob", "ticket01")
    lesson.say(pair[0], "noob", "ticket01")
    assert lesson.texts(pair[1]) == ["noob"]
    assert lesson.as_teacher(inbox.waiting) == (0, False)
    [alert] = lesson.as_teacher(inbox.alerts, inbox.WATCHED)
    lesson.as_teacher(inbox.hide, alert.row.id)
    assert not on_disk(lesson, "noob")


def test_a_bot_may_not_say_what_would_be_watched(lesson):
    lesson.join()
    lesson.start(bot_chance=1)
    bot = next(seat for seat in lesson.round.seats.values() if seat.persona_id)
    refusal(play, lesson.school, Bot(lesson.round.id, bot.id), Say("noob", "ticket01"))


def test_distress_split_over_lines_is_flagged_with_the_chat_around_it(lesson, pair):
    lesson.say(pair[0], "i want to")
    lesson.say(pair[1], "want to what")
    assert "teacher has been told" in refusal(lesson.say, pair[0], "die")
    lesson.say(pair[1], "hello?")
    [alert] = lesson.as_teacher(inbox.alerts)
    chat = inbox.chat_around(lesson.school, alert.row)
    assert [text for _, text in chat] == ["i want to", "want to what", "die", "hello?"]
    assert chat[0][0] == f"Student 0 (as {alias_of(lesson, pair[0])})"


def test_what_is_confided_to_a_bot_keeps_its_chat_over_a_restart(lesson):
    [student] = lesson.join()
    bot_chats.keep_exchange(lesson.school, lesson.student(student).id, "can i tell you", "Go on.")
    refusal(lesson.move, student, bot_chats.SayToBot(CRY))
    lesson.restart()
    [alert] = lesson.as_teacher(inbox.alerts)
    chat = inbox.chat_around(lesson.school, alert.row)
    assert chat == [("Student", "can i tell you"), ("Bot", "Go on."), ("", CRY)]


def test_a_full_disk_still_gives_the_kind_words_and_the_alert(lesson, pair, monkeypatch):
    @contextmanager
    def full():
        raise Problem("The teacher's computer could not save this: database or disk is full.")
        yield

    with monkeypatch.context() as patch:
        patch.setattr(lesson.school.store, "write", full)
        assert "teacher has been told" in refusal(lesson.say, pair[0], CRY)
        assert lesson.as_teacher(inbox.sign) == inbox.CALLING
        assert [alert.row.text for alert in lesson.as_teacher(inbox.alerts)] == [CRY]
    lesson.as_teacher(inbox.alerts)
    lesson.restart()
    assert [alert.row.text for alert in lesson.as_teacher(inbox.alerts)] == [CRY]


def test_a_private_answer_is_saved_and_distress_in_one_gets_kind_words(lesson):
    calm, sad = lesson.join(2)
    lesson.as_teacher(exit_question.ask, "What would you do?")
    lesson.move(calm, exit_question.Answer("If someone is blackmailing me I would tell my mum"))
    lesson.move(sad, exit_question.Answer(CRY))
    assert len(lesson.as_teacher(exit_question.answers)) == 2
    assert [alert.name for alert in lesson.as_teacher(inbox.alerts)] == ["Student 1"]
    assert lesson.screen(calm)["notice"] == ""
    assert "not in trouble" in lesson.screen(sad)["notice"]


@pytest.mark.parametrize("approved", [True, False])
def test_a_doubtful_story_waits_for_the_teacher(lesson, approved):
    writer, _ = join_as(lesson, "Ines"), join_as(lesson, "Ada Fox")

    def shown():
        [fable] = own_fables(lesson.learner(writer))
        return filter_of(lesson.school, lesson.school_class.id).shown(fable.text, place="story")

    lesson.move(writer, WriteFable("greed", FABLE))
    assert "I will kill you" in lesson.screen(writer)["notice"]
    assert shown() == ""
    [alert] = lesson.as_teacher(inbox.alerts)
    lesson.as_teacher(inbox.decide_story, alert.row.id, approved)
    assert shown() == (FABLE if approved else "")
    assert "has read your story" in lesson.screen(writer)["notice"]
    assert lesson.as_teacher(inbox.alerts) == []


def test_a_typed_name_changes_no_ruling_and_the_writer_hears_of_a_mask(lesson):
    writer, reader = join_as(lesson, "Max"), join_as(lesson, "I like pizza lol")
    lesson.start(bot_chance=0)
    lesson.say(writer, "pizza is disgusting")
    assert lesson.screen(writer)["notice"] == ""
    lesson.say(reader, "Max is that you")
    assert lesson.texts(writer) == ["pizza is disgusting", "[name] is that you"]
    assert "name was hidden" in lesson.screen(reader)["notice"]
    assert lesson.as_teacher(inbox.waiting) == (0, False)


def test_automatic_deletion_takes_an_incident_only_once_it_is_closed(lesson, pair):
    lesson.say(pair[1], "how was your weekend")
    refusal(lesson.say, pair[0], CRY)
    lesson.now += 40 * DAY
    lesson.as_teacher(retention.set_keep_days, 7)
    [alert] = lesson.as_teacher(inbox.alerts)
    assert inbox.chat_around(lesson.school, alert.row)[0][0].startswith("Student 1")
    lesson.as_teacher(inbox.mark_read, [alert.row.id])
    retention.delete_expired(lesson.school)
    assert not on_disk(lesson, "cutting") and not on_disk(lesson, "weekend")


def test_a_report_that_is_written_up_keeps_its_words_and_is_offered_for_printing(lesson, pair):
    lesson.say(pair[0], "nice haircut")
    lesson.move(pair[1], Report(2))
    [alert] = lesson.as_teacher(inbox.alerts)
    lesson.as_teacher(inbox.write_up, alert.row.id, "The third time this week.", "Head of year")
    lesson.as_teacher(inbox.hide, alert.row.id)
    for student in pair:
        [incident] = lesson.as_teacher(inbox.incidents_of, lesson.student(student).id)
        assert (incident.row.text, incident.row.passed_to) == ("nice haircut", "Head of year")


def test_a_reported_or_newly_blocked_line_is_never_quoted(lesson):
    first, second = lesson.join(2)
    play_pair(lesson, first, second, "my pet is a quokka")

    def quoted():
        return "quokka" in str(lesson.as_teacher(debrief.debrief).found.cited)

    assert quoted()
    lesson.as_teacher(conduct.set_words, "quokka", "")
    assert not quoted()
    lesson.as_teacher(conduct.set_words, "", "")
    lesson.move(second, Report(2))
    lesson.as_teacher(deletion.delete_student, lesson.student(second).id)
    assert not quoted()
    [transcript] = lesson.as_teacher(oversight.transcripts, lesson.round.id)
    assert transcript.reported == {2}


def test_an_old_name_stays_masked_and_goes_with_its_student(lesson):
    zelda, yusuf = join_as(lesson, "Zelda"), join_as(lesson, "Yusuf")
    lesson.as_teacher(exit_question.ask, "Who?")
    lesson.move(yusuf, exit_question.Answer("zelda types fast"))
    lesson.as_teacher(conduct.edit_student, lesson.student(zelda).id, "Link", None)
    assert b"zelda" not in lesson.as_teacher(export.class_json, False)
    lesson.as_teacher(deletion.delete_student, lesson.student(zelda).id)
    assert not on_disk(lesson, "zelda")


def test_a_reason_is_not_shown_to_a_classmate_until_it_is_passed(lesson, pair):
    end_chat(lesson)
    lesson.judge(pair[0], alias_of(lesson, pair[1]), comment="weird english")
    reveal(lesson)
    assert "weird english" in str(lesson.screen(pair[0]))
    assert "weird english" not in str(lesson.screen(pair[1]))
    lesson.as_teacher(conduct.pass_comment, lesson.round.room_ids[0], alias_of(lesson, pair[0]))
    assert "weird english" in str(lesson.screen(pair[1]))


def test_the_teachers_acts_are_recorded_once_each_in_the_chats_and_exports(lesson, pair):
    student, [room] = lesson.student(pair[0]).id, lesson.round.room_ids
    lesson.say(pair[0], "hello")
    lesson.as_teacher(conduct.announce, "One minute left")
    for _ in range(2):
        lesson.as_teacher(controls.set_paused, True)
        lesson.as_teacher(conduct.set_muted, student, True)
        lesson.as_teacher(conduct.set_standing, student, conduct.Standing.REMOVED)
        lesson.as_teacher(conduct.hide_line, room, 2)
    lesson.as_teacher(conduct.set_void, room, True)
    lesson.as_teacher(conduct.set_standing, student, conduct.Standing.MEMBER)
    done = [
        "announced",
        "paused",
        "muted",
        "removed",
        "hid line 2",
        "voided the room",
        "readmitted",
    ]
    [transcript] = lesson.as_teacher(oversight.transcripts, lesson.round.id)
    assert [act.act for act, _ in transcript.acts] == done
    exported = json.loads(lesson.as_teacher(export.class_json, False))["acts"]
    assert [act["act"] for act in exported] == done
    assert (exported[0]["text"], exported[2]["student"]) == ("One minute left", f"S{student}")


def test_a_phone_is_the_teachers_for_the_day_and_cannot_reach_the_records(lesson):
    [student] = lesson.join()
    device = devices.sign_in(lesson.school, devices.issue_sign_in(lesson.school), for_the_day=True)
    phone = Teacher(lesson.school, device, lesson.school_class.id)
    assert inbox.alerts(phone) == []
    for action, *arguments in [
        (export.zipped_csv, True),
        (export.class_json, True),
        (backup.make_backup,),
        (backup.restore, None),
        (deletion.delete_student, lesson.student(student).id),
        (deletion.delete_class,),
        (retention.set_keep_days, 7),
    ]:
        assert "computer that runs the app" in refusal(action, phone, *arguments)
    lesson.now += DAY
    assert "Only the teacher" in refusal(inbox.alerts, phone)
    assert lesson.as_teacher(inbox.alerts) == []


@pytest.mark.parametrize(
    ("sender", "host", "crosses"),
    [
        ("192.0.2.9", "192.0.2.1", True),
        ("192.0.2.1", "192.0.2.1", False),
        ("127.0.0.1", "class.test", False),
        ("192.0.2.9", "localhost", False),
    ],
)
def test_only_a_sign_in_from_another_device_is_limited(sender, host, crosses):
    scope = {"type": "http", "path": "/", "client": (sender, 1), "server": ("192.0.2.1", 8501)}
    request = Request(scope | {"headers": [(b"host", host.encode())]})
    assert crosses_the_network(request) == crosses
