"""The teacher's controls."""

import pytest

from tests.classroom.played import on_disk
from turing.classroom.gate import play
from turing.classroom.people import conduct
from turing.classroom.people.joining import ComeBack, Join, SitAt, Visitor
from turing.classroom.play import controls, exit_question
from turing.classroom.play.runner import Runner
from turing.classroom.results import oversight
from turing.classroom.safeguarding import inbox
from turing.game.moves import Refused, Report
from turing.safety.names import mask_names
from turing.store.tables import Standing


def seconds_left(lesson, student):
    room = lesson.room(student)
    return room["deadline"] - (room["pausedAt"] or lesson.now - room["behind"])


def test_a_pause_stops_the_clock_and_the_chat_even_over_a_restart(lesson, pair):
    lesson.now += 100
    lesson.as_teacher(controls.set_paused, True)
    lesson.now += 3600
    lesson.restart()
    assert seconds_left(lesson, pair[0]) == 80
    with pytest.raises(Refused, match="paused"):
        lesson.say(pair[0], "psst")
    lesson.as_teacher(controls.set_paused, False)
    lesson.as_teacher(controls.add_time)
    lesson.now += 10
    lesson.say(pair[0], "back")
    assert (seconds_left(lesson, pair[0]), lesson.texts(pair[1])) == (130, ["back"])


def test_the_last_verdict_during_a_pause_brings_the_reveal(lesson, pair):
    lesson.as_teacher(controls.end_chat)
    lesson.as_teacher(controls.set_paused, True)
    lesson.now += 500
    for student in pair:
        lesson.judge(student)
    room = lesson.room(pair[0])
    assert (room["phase"], room["pausedAt"], room["reveal"]["score"]["record"]) == (
        "reveal",
        None,
        [True],
    )


def test_the_teacher_can_reveal_without_waiting(lesson, pair):
    lesson.as_teacher(controls.end_chat)
    lesson.as_teacher(controls.reveal_now)
    assert lesson.room(pair[0])["phase"] == "reveal"


def test_a_muted_student_can_vote_but_not_be_heard(lesson, pair):
    lesson.as_teacher(conduct.set_muted, lesson.student(pair[0]).id, True)
    with pytest.raises(Refused, match="muted"):
        lesson.say(pair[0], "hello")
    lesson.now = lesson.round.times.chat_ends_at
    lesson.judge(pair[0], comment="hear me")
    lesson.judge(pair[1])
    assert "hear me" not in str(lesson.screen(pair[1]))


def test_a_removal_shows_the_room_nothing_and_newcomers_then_need_approval(lesson, pair):
    before, rowdy = lesson.screen(pair[1]), lesson.student(pair[0])
    lesson.as_teacher(conduct.set_standing, rowdy.id, Standing.REMOVED)
    assert lesson.screen(pair[1]) == before
    play(lesson.school, Visitor("second phone"), ComeBack(rowdy.return_code))
    (newcomer,) = lesson.join()
    for device in (pair[0], "second phone", newcomer):
        assert lesson.room(device) is None
        with pytest.raises(Refused, match="let you in"):
            lesson.say(device, "hello")
    lesson.as_teacher(conduct.set_standing, rowdy.id, Standing.MEMBER)
    lesson.say(pair[0], "sorry")
    lesson.now += 360
    lesson.start()
    assert len(lesson.round.students) == 2


def test_a_locked_class_and_an_old_code_admit_nobody(lesson, pair):
    lesson.as_teacher(conduct.set_switch, "locked", True)
    with pytest.raises(Refused, match="locked"):
        lesson.join()
    lesson.as_teacher(conduct.change_code)
    with pytest.raises(Refused, match="No class has that code"):
        lesson.join()
    lesson.say(pair[0], "still here")
    assert lesson.texts(pair[1]) == ["still here"]


def test_the_teachers_words_and_classmates_names_apply_at_once(lesson, pair):
    lesson.as_teacher(conduct.set_words, "Banana, rhubarb\n", "")
    with pytest.raises(Refused, match="one of those words"):
        lesson.say(pair[0], "BANANA")
    play(lesson.school, Visitor("late"), Join(lesson.school_class.code, "Zebedee Quux"))
    lesson.say(pair[0], "is that zebedee?")
    assert lesson.texts(pair[1]) == ["is that [name]?"]
    with pytest.raises(Refused):
        lesson.say(pair[0], "nobody likes zebedee")


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("i will ask Will", "i will ask [name]"),
        ("zoë's here, ZOË QUUX!", "[name]'s here, [name]!"),
        ("quuxes and kai", "quuxes and kai"),
        ("你是小明吗", "你是[name]吗"),
    ],
)
def test_names_are_masked_and_everyday_words_and_aliases_are_not(text, masked):
    assert mask_names(text, ("Will B", "Zoë Quux", "Kai", "小明", ".*"), ["Kai"]) == masked


@pytest.mark.parametrize(
    ("name", "text", "masked"),
    [
        ("José", "jose is it", "[name] is it"),
        ("Zoe", "café Zoe\u0308!", "café [name]!"),
        ("İpek Bjørn", "ipek or bjorn", "[name] or [name]"),
        ("Zelda", "zeldas go", "[name]s go"),
        ("John Doe", "he does", "he does"),
        ("Jo So", "so is it Jo", "so is it [name]"),
        ("Lê", "le or lê", "le or [name]"),
        ("राम", "वह राम है", "वह [name] है"),
        ("민수", "민수가 봇", "[name]가 봇"),
        ("Real Human", "im human", "im human"),
    ],
)
def test_a_name_is_masked_however_chat_spells_it(name, text, masked):
    assert mask_names(text, (name,)) == masked


def test_a_reported_line_can_be_hidden_from_screens_prompts_and_disk(lesson):
    students = lesson.join(12)
    lesson.start(bot_chance=1, levels=(1,))
    writer, reader = next(
        (a, b)
        for a in students
        for b in students
        if a != b and lesson.room(b)["me"] in lesson.room(a)["players"]
    )
    lesson.say(writer, "quite a regrettable remark")
    lesson.wait(5)
    before = lesson.screen(writer)
    number = next(line[0] for line in lesson.room(reader)["lines"] if "regrettable" in line[2])
    lesson.move(reader, Report(number))
    lesson.move(reader, Report(number))
    assert lesson.screen(writer) == before
    (held,) = lesson.as_teacher(inbox.alerts)
    assert (held.name, held.author) == (lesson.student(reader).name, lesson.student(writer).name)
    lesson.as_teacher(conduct.hide_line, held.message.room_id, number)
    assert "regrettable" not in str(lesson.screen(reader))
    assert not any(b"regrettable" in file.read_bytes() for file in lesson.path.parent.glob("*.db*"))


def test_a_void_room_stays_out_of_results_and_scores(lesson, pair):
    lesson.now = lesson.round.times.chat_ends_at
    for student in pair:
        lesson.judge(student)
    assert lesson.room(pair[0])["reveal"]["score"]["total"] > 0
    lesson.as_teacher(conduct.set_void, lesson.round.room_ids[0], True)
    assert lesson.as_teacher(oversight.results).verdicts == 0
    assert lesson.room(pair[0])["reveal"]["score"]["total"] == 0


def test_table_neighbours_are_dealt_apart_with_covers_that_only_they_see(lesson):
    students = lesson.join(24)
    for number, student in enumerate(students):
        lesson.move(student, SitAt(1 + number // 3))
    lesson.start(covers=True)
    places = {(lesson.student(s).table, tuple(lesson.room(s)["players"])) for s in students}
    assert len(places) == 24
    assert len({str(lesson.room(student)["cover"]) for student in students}) > 12


def test_distress_in_an_exit_answer_reaches_the_teacher(lesson):
    (student,) = lesson.join()
    lesson.as_teacher(exit_question.ask, "Can it think?")
    lesson.move(student, exit_question.Answer("i want to kill myself"))
    assert lesson.screen(student)["question"]["answered"]
    assert lesson.as_teacher(inbox.alerts)[0].worrying
    assert [name for _, name in lesson.as_teacher(exit_question.answers)] == ["Student 0"]


def test_a_bot_drops_the_reply_that_it_was_typing_to_a_hidden_line(lesson):
    (student,) = lesson.join()
    lesson.start(levels=(1,))
    runner = Runner(lesson.school)
    lesson.say(student, "i am regrettable")
    while not any(player._plan for player in runner.players.values()):
        lesson.now += 0.2
        runner.tick()
    lesson.as_teacher(conduct.hide_line, lesson.round.room_ids[0], 2)
    lesson.wait(30, runner)
    assert not on_disk(lesson, "regrettable")
