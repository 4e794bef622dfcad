"""What goes wrong in a room or the lobby when somebody does the unexpected."""

import json

import pytest

from tests.classroom.played import end_chat
from turing.classroom.gate import Student
from turing.classroom.people import conduct
from turing.classroom.play import controls, exit_question, lobby, proposals, rounds
from turing.classroom.screen.outbox import deliver
from turing.game.moves import Refused, one_line
from turing.store.tables import Standing


def fill_in(lesson, device, kind, **fields):
    move = {"kind": kind, "ticket": "a" * 8, "round": lesson.student(device).round_id or 0}
    outbox = json.dumps([move | fields | {"unsent": True}])
    assert deliver(lesson.school, Student(device), outbox, {}) == {"a" * 8: None}


def propose(lesson, device, rules):
    lesson.move(device, proposals.Propose("Fibs", "🎲", rules, "i fly", 4, True, "Q"))


def test_a_removed_student_does_not_hold_up_the_reveal(lesson, pair):
    end_chat(lesson)
    lesson.now += 1
    lesson.judge(pair[0])
    lesson.as_teacher(conduct.set_standing, lesson.student(pair[1]).id, Standing.REMOVED)
    assert lesson.room(pair[0])["phase"] == "reveal"


def test_a_verdict_that_is_filled_in_counts_when_the_teacher_reveals(lesson, pair):
    end_chat(lesson)
    fill_in(lesson, pair[0], "judge", verdict={"accused": None, "confidence": 75})
    assert not lesson.room(pair[0])["verdict"]
    lesson.as_teacher(controls.reveal_now)
    assert lesson.room(pair[0])["verdict"]["confidence"] == 75


def test_an_answer_that_is_typed_counts_when_the_question_closes(lesson):
    (student,) = lesson.join()
    lesson.as_teacher(exit_question.ask, "Can it think?")
    fill_in(lesson, student, "answer", text="not yet")
    lesson.as_teacher(exit_question.ask, "")
    assert [row.text for row, _ in lesson.as_teacher(exit_question.answers)] == ["not yet"]


def test_ending_a_chat_that_has_not_begun_says_so(lesson, pair):
    lesson.now -= 1
    with pytest.raises(Refused, match="not started yet"):
        lesson.as_teacher(controls.end_chat)


def test_everyone_is_told_of_a_second_judge(lesson):
    students = lesson.join(3)
    lesson.start(format="imitation")
    assert all("more than one judge" in lesson.room(each)["rules"] for each in students)


@pytest.mark.parametrize("text", ["\u200b", "\u3164 \ufeff", "\u2800", "\ufe0f\u200d"])
def test_text_that_draws_nothing_is_empty(text):
    assert one_line(text, 10, "") == ""
    assert one_line(f"a{text}", 10, "")


def test_a_proposal_can_be_corrected_and_its_maker_hears_the_decision(lesson):
    first, second = lesson.join(2)
    lesson.as_teacher(lobby.open_lobby, rounds.Setup(), True)
    propose(lesson, first, "Tell a fbi.")
    [(misspelt, _)] = lesson.as_teacher(proposals.made_games)
    propose(lesson, first, "Tell a fib.")
    propose(lesson, second, "Tell two.")
    ours, theirs = (row for row, _ in lesson.as_teacher(proposals.made_games))
    assert ours.rules == "Tell a fib."
    with pytest.raises(Refused, match="changed"):
        lesson.as_teacher(proposals.decide, misspelt.id, True)
    lesson.as_teacher(proposals.decide, ours.id, True)
    with pytest.raises(Refused, match="name already"):
        lesson.as_teacher(proposals.decide, theirs.id, True)
    lesson.as_teacher(proposals.decide, theirs.id, False)
    assert lesson.screen(second)["lobby"]["proposals"] == [("Fibs", False)]

    lesson.move(second, lobby.Play(f"made-{ours.id}"))
    lesson.as_teacher(proposals.decide, ours.id, False)
    lesson.move(second, lobby.Play("free-chat"))
    assert lesson.screen(second)["lobby"]["waitingFor"] == "free-chat"


def test_the_sender_hears_that_an_invitation_lapsed(lesson):
    first, _ = lesson.join(2)
    lesson.as_teacher(lobby.open_lobby, rounds.Setup(), True)
    lesson.move(first, lobby.Invite(lesson.screen(first)["lobby"]["online"][0]))
    lesson.now += lobby.INVITE_SECONDS
    assert lesson.screen(first)["lobby"]["sent"]["lapsed"]
