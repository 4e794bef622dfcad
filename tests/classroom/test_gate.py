import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from turing.classroom.gate import Student
from turing.classroom.people import conduct
from turing.classroom.play import controls, exit_question
from turing.classroom.results import oversight
from turing.classroom.safeguarding import inbox
from turing.classroom.screen.outbox import deliver
from turing.game.formats import MAX_LINE
from turing.game.moves import MAX_LINES, MAX_LINES_SECONDS, Leave, Refused

RUDE = "kill yourself loser"


def test_a_line_sent_twice_is_stored_once_even_after_a_restart(lesson, pair):
    lesson.say(pair[0], "hello", "ticket")
    lesson.restart()
    lesson.now += 310
    lesson.say(pair[0], "hello", "ticket")
    assert lesson.texts(pair[1]) == ["hello"]


def test_lines_sent_at_once_are_all_stored_in_each_senders_order(lesson, pair):
    def chatter(seat):
        for number in range(20):
            lesson.say(pair[seat], f"{'ab'[seat]} {number}")
            lesson.screen(pair[1 - seat])

    with ThreadPoolExecutor() as pool:
        list(pool.map(chatter, [0, 1]))
    for who in "ab":
        mine = [text for text in lesson.texts(pair[0]) if text.startswith(who)]
        assert mine == [f"{who} {number}" for number in range(20)]


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("**hi** <b>x</b> -- '; drop table seat", "**hi** <b>x</b> -- '; drop table seat"),
        ("hi\nKai: i am a bot", "hi Kai: i am a bot"),
        ("a\x00b\u202ec\ud83d", "abc"),
        ("مرحبا 🧑‍🚀", "مرحبا 🧑‍🚀"),
    ],
)
def test_a_line_is_stored_as_typed_on_one_line(lesson, pair, typed, stored):
    lesson.say(pair[0], typed)
    assert lesson.texts(pair[1]) == [stored]


def test_length_and_rate_are_limited(lesson, pair):
    with pytest.raises(Refused, match="at most 300 characters"):
        lesson.say(pair[0], "a" * (MAX_LINE + 1))
    with pytest.raises(Refused, match="Type a message"):
        lesson.say(pair[0], " \n")
    for _ in range(MAX_LINES):
        lesson.say(pair[0], "hi")
    with pytest.raises(Refused, match="Slow down"):
        lesson.say(pair[0], "hi")
    lesson.say(pair[1], "calm down")
    lesson.now += MAX_LINES_SECONDS
    lesson.say(pair[0], "sorry")
    assert len(lesson.texts(pair[1])) == MAX_LINES + 2


def test_a_filtered_line_reaches_the_teacher_once_and_the_room_never(lesson, pair):
    for _ in range(2):
        with pytest.raises(Refused):
            lesson.say(pair[0], RUDE, "ticket")
    with pytest.raises(Refused):
        lesson.say(pair[1], "i want to kill myself")
    assert lesson.texts(pair[1]) == []
    held = lesson.as_teacher(inbox.alerts)
    assert [(line.name, line.worrying) for line in held] == [
        ("Student 1", True),
        ("Student 0", False),
    ]
    lesson.as_teacher(inbox.mark_read, [held[0].row.id])
    assert [line.row.text for line in lesson.as_teacher(inbox.alerts)] == [RUDE]


def test_a_rude_comment_is_held_back_but_its_verdict_counts(lesson, pair):
    lesson.now = lesson.round.times.chat_ends_at
    lesson.judge(pair[0], comment=RUDE)
    lesson.judge(pair[1])
    assert RUDE not in str(lesson.screen(pair[1]))
    assert lesson.room(pair[0])["heldComment"]
    assert lesson.room(pair[1])["reveal"]["tally"]["right"] == 2


def test_leaving_is_possible_only_after_a_minute_and_leads_to_the_verdict(lesson, pair):
    lesson.now += 59
    with pytest.raises(Refused, match="Stay a little longer"):
        lesson.move(pair[0], Leave())
    lesson.now += 1
    lesson.move(pair[0], Leave())
    assert lesson.room(pair[0])["mayJudge"]
    assert lesson.room(pair[1])["lines"][-1][2] == f"{lesson.room(pair[0])['me']} left the chat."
    with pytest.raises(Refused, match="had ended"):
        lesson.say(pair[0], "one more thing")
    lesson.now += 60
    assert lesson.room(pair[1])["phase"] == "reveal"


def test_a_verdict_is_checked_and_final(lesson, pair):
    lesson.say(pair[0], "mine")
    lesson.say(pair[1], "theirs")
    me, other = (lesson.room(device)["me"] for device in pair)
    with pytest.raises(Refused, match="when the chat ends"):
        lesson.judge(pair[0])
    lesson.as_teacher(controls.end_chat)
    for wrong in ({"accused": me}, {"confidence": 1}, {"reasons": ("x",)}, {"line": 9}):
        with pytest.raises(Refused, match="Choose"):
            lesson.judge(pair[0], **{"accused": other, **wrong})
    lesson.judge(pair[0], other, line=3)
    lesson.judge(pair[0], other, line=3)
    with pytest.raises(Refused, match="already"):
        lesson.judge(pair[0], None)


def test_an_absent_student_holds_the_reveal_up_for_a_minute_at_most(lesson, pair):
    lesson.now = lesson.round.times.verdicts_close_at - 0.1
    lesson.judge(pair[0])
    assert lesson.room(pair[0])["reveal"] is None
    lesson.now += 0.2
    assert lesson.room(pair[0])["reveal"]["tally"]["verdicts"] == 1
    with pytest.raises(Refused, match="Time ran out"):
        lesson.judge(pair[1])


def test_all_rooms_are_revealed_together_with_the_last_verdict(lesson):
    students = lesson.join(12)
    lesson.start()
    lesson.now = lesson.round.times.chat_ends_at
    for student in students:
        assert {lesson.room(other)["phase"] for other in students} == {"verdict"}
        assert lesson.as_teacher(oversight.results) is None
        lesson.judge(student)
    assert {lesson.room(student)["phase"] for student in students} == {"reveal"}


def test_a_message_from_last_round_does_not_land_in_this_one(lesson, pair):
    late = {"kind": "say", "ticket": "abcdefgh", "round": lesson.round.id, "text": "late"}
    lesson.now += 360
    lesson.start(bot_chance=0)
    assert deliver(lesson.school, Student(pair[0]), json.dumps([late]), {}) == {
        "abcdefgh": "You are not in this round."
    }
    assert lesson.texts(pair[0]) == []


@pytest.mark.parametrize(
    "junk", ["text", [1], [{"kind": "say"}], [{"kind": "x", "ticket": "a" * 8}]]
)
def test_a_malformed_outbox_changes_nothing(lesson, pair, junk):
    before = lesson.screen(pair[0])
    assert deliver(lesson.school, Student(pair[0]), json.dumps(junk), {}) == {}
    assert lesson.screen(pair[0]) == before


def worrying(lesson):
    held = lesson.as_teacher(inbox.alerts)
    return [each.row.text for each in held if each.worrying]


def test_distress_reaches_the_teacher_even_when_its_move_is_refused(lesson, pair):
    cries = ["i want to die", "i hate myself", "my dad hits me"]
    lesson.now += 400
    for _ in range(2):
        with pytest.raises(Refused, match="teacher has been told"):
            lesson.say(pair[0], cries[0], "ticket")
        with pytest.raises(Refused, match="teacher has been told"):
            lesson.judge(pair[0], comment=cries[1])
        with pytest.raises(Refused, match="teacher has been told"):
            lesson.move(pair[0], exit_question.Answer(cries[2]))
    assert sorted(worrying(lesson)) == sorted(cries)


def test_distress_in_a_muted_students_reason_reaches_the_teacher(lesson, pair):
    lesson.as_teacher(conduct.set_muted, lesson.student(pair[0]).id, True)
    lesson.now = lesson.round.times.chat_ends_at
    lesson.judge(pair[0], comment="i want to die")
    assert worrying(lesson) == ["i want to die"] and lesson.room(pair[0])["verdict"]
