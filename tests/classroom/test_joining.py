from concurrent.futures import ThreadPoolExecutor

import pytest

from turing.classroom.gate import Student, play
from turing.classroom.people import classes, conduct, devices
from turing.classroom.people.joining import ComeBack, Join, SwitchStudent, Visitor
from turing.classroom.people.teacher import Teacher, sign_out_others
from turing.classroom.play import (
    alone,
    controls,
    exit_question,
    lobby,
    proposals,
    rehearsal,
    rounds,
    tournaments,
)
from turing.classroom.results import oversight
from turing.classroom.safeguarding import inbox
from turing.features.lessons import run
from turing.game.moves import Refused, Say


def test_a_code_works_however_it_is_typed(lesson):
    code = lesson.school_class.code
    for typed in (code.lower(), f" {code[:3]} {code[3:]} ", f"{code[:3]}-{code[3:]}"):
        assert lesson.screen(*lesson.join(code=typed))["student"]["className"] == "9B"


def test_a_return_code_brings_a_student_back_but_a_name_does_not(lesson, pair):
    lesson.say(pair[0], "hello")
    mine = lesson.screen(pair[0])
    play(lesson.school, Visitor("tablet"), ComeBack(mine["student"]["returnCode"].lower()))
    play(
        lesson.school, Visitor("impostor"), Join(lesson.school_class.code, mine["student"]["name"])
    )
    assert lesson.screen("tablet") == mine
    assert lesson.room("impostor") is None


def test_switching_student_leaves_nothing_on_the_device(lesson, pair):
    play(lesson.school, Visitor(pair[0]), SwitchStudent())
    with pytest.raises(Refused, match="Join a class"):
        lesson.screen(pair[0])


def test_guessing_codes_is_limited_by_device_and_by_address(lesson):
    def guess(visitor, message):
        with pytest.raises(Refused, match=message):
            play(lesson.school, visitor, Join("AAAAAA", "Guesser"))

    for _ in range(10):
        guess(Visitor("one", "shared"), "No class has that code")
    with pytest.raises(Refused, match="Too many wrong codes"):
        play(lesson.school, Visitor("one", "shared"), Join(lesson.school_class.code, "Guesser"))
    for number in range(190):
        guess(Visitor(f"cookie {number}", "shared"), "No class has that code")
    guess(Visitor("fresh cookie", "shared"), "Too many wrong codes")
    guess(Visitor("neighbour", "elsewhere"), "No class has that code")


@pytest.mark.parametrize(
    ("device", "name", "message"),
    [("a", " ", "Type your name"), ("a", "x" * 41, "at most 40"), ("", "Name", "Allow cookies")],
)
def test_joining_needs_a_name_and_a_cookie(lesson, device, name, message):
    with pytest.raises(Refused, match=message):
        play(lesson.school, Visitor(device), Join(lesson.school_class.code, name))
    assert lesson.as_teacher(classes.roster) == []


def test_thirty_students_join_at_once_and_a_double_click_joins_once(lesson):
    def join(number):
        play(
            lesson.school,
            Visitor(f"device {number // 2}"),
            Join(lesson.school_class.code, "Same Name"),
        )

    with ThreadPoolExecutor(30) as pool:
        list(pool.map(join, range(60)))
    assert len({member.student.return_code for member in lesson.as_teacher(classes.roster)}) == 30


def test_a_sign_in_link_works_once_and_expires(lesson):
    used, old = devices.issue_sign_in(lesson.school), devices.issue_sign_in(lesson.school)
    assert devices.identify(lesson.school, devices.sign_in(lesson.school, used)).teacher
    with pytest.raises(Refused):
        devices.sign_in(lesson.school, used)
    lesson.now += devices.SIGN_IN_SECONDS + 1
    with pytest.raises(Refused):
        devices.sign_in(lesson.school, old)


@pytest.mark.parametrize(
    "action",
    [
        lambda teacher: classes.list_classes(teacher),
        lambda teacher: classes.create_class(teacher, "Mine"),
        lambda teacher: classes.tell_bots(teacher, 14, {}),
        lambda teacher: rounds.start_round(teacher, rounds.Setup()),
        lambda teacher: oversight.transcripts(teacher, 1),
        lambda teacher: inbox.alerts(teacher),
        lambda teacher: inbox.mark_read(teacher, [1]),
        lambda teacher: sign_out_others(teacher),
        classes.roster,
        rounds.current_round,
        controls.end_chat,
        controls.add_time,
        controls.reveal_now,
        conduct.change_code,
        oversight.list_rounds,
        tournaments.progress,
        tournaments.next_round,
        tournaments.finish,
        lobby.shut_lobby,
        proposals.made_games,
        exit_question.answers,
        run.stop,
        lambda teacher: run.begin(teacher, "eliza"),
        lambda teacher: run.set_eyes_front(teacher, True),
        lambda teacher: run.let_loose(teacher, "", True),
        lambda teacher: run.go_next(teacher, "Next: start the game"),
        lambda teacher: controls.set_paused(teacher, True),
        lambda teacher: conduct.announce(teacher, "hi"),
        lambda teacher: conduct.set_muted(teacher, 2, True),
        lambda teacher: conduct.set_standing(teacher, 2, "removed"),
        lambda teacher: conduct.set_words(teacher, "a", "b"),
        lambda teacher: conduct.hide_line(teacher, 1, 1),
        lambda teacher: conduct.set_void(teacher, 1, True),
        lambda teacher: proposals.decide(teacher, 1, True),
        lambda teacher: lobby.open_lobby(teacher, rounds.Setup(), True),
        lambda teacher: alone.start_alone(teacher, rounds.Setup("practice")),
        lambda teacher: rehearsal.create_rehearsal(teacher, 2),
        oversight.results,
    ],
)
def test_a_student_can_do_nothing_of_the_teachers(lesson, pair, action):
    with pytest.raises(Refused, match="Only the teacher"):
        action(Teacher(lesson.school, pair[0], lesson.school_class.id))


def test_a_student_reaches_no_other_class_or_room(lesson):
    students = lesson.join(12)
    (outsider,) = lesson.join(code=classes.create_class(lesson.teacher, "7A").code)
    lesson.start()
    lesson.say(students[0], "our secret")
    with pytest.raises(Refused, match="not in this round"):
        play(lesson.school, Student(outsider, lesson.round.id), Say("hi", "ticket"))
    ours = lesson.room(students[0])["players"]
    for device in [*students, outsider]:
        screen = lesson.screen(device)
        roommate = bool(screen["room"]) and screen["room"]["me"] in ours
        assert ("our secret" in str(screen)) == roommate
        assert str(screen).count("Student ") == 1


def test_the_teacher_can_sign_out_every_other_device(lesson, pair):
    school = lesson.school
    phone, link = (
        devices.sign_in(school, devices.issue_sign_in(school)),
        devices.issue_sign_in(school),
    )
    assert devices.identify(school, phone).teacher
    sign_out_others(Teacher(school, lesson.device))
    assert [devices.identify(school, d).teacher for d in (lesson.device, phone)] == [True, False]
    assert lesson.room(pair[0])["phase"] == "chat"
    with pytest.raises(Refused, match="used or has expired"):
        devices.sign_in(school, link)
