"""Leading a lesson, on the simulated clock."""

import pytest

from turing.classroom.people import attention
from turing.classroom.play import controls, exit_question, lobby, rounds
from turing.classroom.results.lobby_games import lobby_games
from turing.classroom.show import steps as show
from turing.errors import Problem
from turing.features.lessons import progress, run
from turing.game.room import Phase
from turing.learning.unit.lessons import every_lesson, lessons

WEEK = 7 * 24 * 3600
FIRST = "can-machines-think"


def press_next(lesson):
    """With a double tap."""
    label = lesson.as_teacher(run.next_label)
    for _ in range(2):
        lesson.as_teacher(run.go_next, label)
    return label


def go_to(lesson, key, title):
    lesson.as_teacher(run.go_to, key, [beat.title for beat in every_lesson()[key].run].index(title))


@pytest.mark.parametrize("key", [key for key in every_lesson() if key != "paper"])
def test_next_alone_visits_every_beat_and_everyone_meets_a_bot_among_other_people(lesson, key):
    students, visited, met = lesson.join(4), [], set()
    lesson.as_teacher(run.begin, key)
    while at := lesson.as_teacher(run.place):
        visited.append(at.number)
        if press_next(lesson) == "Next: start the game":
            round = lesson.as_teacher(rounds.current_round)
            for room in (lesson.school.room(round, each) for each in round.room_ids):
                assert at.beat.play.bot_chance < 1 or len(room.seats) > 2
            with_bots = {seat.room_id for seat in round.seats.values() if not seat.student_id}
            met |= {id for id, seat in round.students.items() if seat.room_id in with_bots}
        lesson.now += 1
    assert list(dict.fromkeys(visited)) == list(range(len(every_lesson()[key].run)))
    assert len(met) == len(students)
    assert lesson.as_teacher(run.runs)[key].finished
    assert lesson.teacher.school_class.setup == {}


def test_today_offers_the_lesson_after_the_last_or_the_one_left_unfinished(lesson):
    assert lesson.as_teacher(run.next_lesson).key == FIRST
    for key, following in (("one-lesson", FIRST), ("tells", "persona"), ("trust", "trust")):
        lesson.now += 1
        lesson.as_teacher(run.begin, key)
        assert lesson.as_teacher(run.next_lesson).key == key
        lesson.as_teacher(run.stop, finished=True)
        assert lesson.as_teacher(run.next_lesson).key == following


def test_a_lesson_survives_a_restart_and_next_week_resumes_with_its_clock(lesson):
    (student,) = lesson.join()
    lesson.as_teacher(run.begin, "eliza")
    lesson.now += 600
    go_to(lesson, "eliza", "Break ELIZA")
    lesson.as_teacher(run.set_eyes_front, True)
    lesson.restart()
    assert lesson.as_teacher(run.place).beat.title == "Break ELIZA"
    assert lesson.screen(student)["goTo"] == "lessons"
    lesson.now += WEEK
    assert not lesson.as_teacher(run.place)
    assert not lesson.screen(student)["goTo"] and not lesson.screen(student)["eyesFront"]
    lesson.as_teacher(run.begin, lesson.as_teacher(run.next_lesson).key)
    assert lesson.as_teacher(run.place).beat.title == "Break ELIZA"
    assert lesson.as_teacher(run.seconds_spent) == 600
    lesson.as_teacher(run.stop)
    lesson.as_teacher(run.go_to, "eliza", 0)
    assert lesson.as_teacher(run.seconds_spent) == 0


def test_a_latecomer_sees_their_return_code_before_the_classs_step(lesson):
    go_to(lesson, "eliza", "Break ELIZA")
    lesson.now += 1
    (late,) = lesson.join()
    assert not lesson.screen(late)["goTo"]
    lesson.now += 30
    assert lesson.screen(late)["goTo"] == "lessons"


def test_back_and_skip_move_one_beat_and_wait_for_a_round(lesson):
    lesson.join(2)
    lesson.as_teacher(run.begin, FIRST)
    for number, by, expected in ((0, -1, 0), (0, 1, 1), (0, 1, 1), (1, 1, 2), (2, -1, 1)):
        lesson.as_teacher(run.step_by, number, by)
        assert lesson.as_teacher(run.place).number == expected
    assert not lesson.as_teacher(rounds.current_round)
    press_next(lesson)
    with pytest.raises(Problem, match="being played"):
        lesson.as_teacher(run.step_by, 1, 1)


def test_eyes_front_stops_a_rounds_clock_and_next_gives_the_screens_back(lesson):
    (student,) = lesson.join()
    go_to(lesson, FIRST, "Find the bot")
    assert [press_next(lesson) for _ in range(2)][1] == "Next: start the chat now"
    lesson.as_teacher(run.set_eyes_front, True)
    lesson.now += 600
    assert lesson.screen(student)["eyesFront"]
    assert lesson.room(student)["phase"] == Phase.CHAT
    press_next(lesson)
    assert not lesson.screen(student)["eyesFront"]
    assert not lesson.room(student)["pausedAt"]


def test_the_teacher_sees_who_has_finished_what_is_set(lesson):
    ana, _ = lesson.join(2)
    go_to(lesson, "persona", "A trick for every tell")
    right = lessons()["persona"].tasks["which-trick"].answer.text
    lesson.learner(ana).play(progress.Choose("persona", "which-trick", right))
    assert lesson.as_teacher(run.still_working, lesson.as_teacher(run.place)) == (["Student 1"], 2)
    [(_, counts)] = lesson.as_teacher(run.first_answers, lesson.as_teacher(run.place))
    assert counts == {right: 1}


def test_one_lesson_can_be_open_with_the_pages_that_it_links_to_and_no_others(lesson):
    (ana,) = lesson.join()
    lesson.as_teacher(run.let_loose, "persona", False)
    assert lesson.screen(ana)["openPages"] == ["lessons", "lab"]
    lesson.learner(ana).play(progress.Reflect("persona", "report", "one trick"))
    with pytest.raises(Problem, match="not opened"):
        lesson.learner(ana).play(progress.Reflect("eliza", "explain", "a keyword"))


def test_an_exit_answer_can_still_be_sent_after_the_lesson_is_finished(lesson):
    (ana,) = lesson.join()
    lesson.as_teacher(run.let_loose, "", False)
    for key, send in (
        ("eliza", lambda: lesson.learner(ana).play(progress.Reflect("eliza", "explain", "late"))),
        ("one-lesson", lambda: lesson.move(ana, exit_question.Answer("late"))),
    ):
        go_to(lesson, key, "Exit question")
        assert press_next(lesson) == "Finish the lesson"
        send()
    assert [row.text for row, _ in lesson.as_teacher(exit_question.answers)] == ["late"]


@pytest.mark.parametrize("action", [(rounds.start_round,), (lobby.open_lobby, True)])
def test_free_play_sets_the_lesson_aside_and_keeps_its_place(lesson, action):
    lesson.join(2)
    go_to(lesson, "eliza", "Break ELIZA")
    lesson.as_teacher(action[0], rounds.Setup(), *action[1:])
    assert not attention.led_page(lesson.teacher.school_class, lesson.now)
    assert lesson.as_teacher(run.resume_at, "eliza") == 2


def test_next_runs_the_show_and_leaving_it_gives_students_their_reveal(lesson):
    (student,) = lesson.join()
    for leave in (press_next, lambda lesson: lesson.as_teacher(run.step_by, 1, 1)):
        go_to(lesson, FIRST, "Find the bot")
        press_next(lesson)
        lesson.as_teacher(show.book_show)
        while (label := lesson.as_teacher(run.next_label)) not in show.LABELS.values():
            press_next(lesson)
            lesson.now += 1
        assert (label, lesson.room(student)["reveal"]) == ("Next: unmask the bots", None)
        leave(lesson)
        lesson.now += show.DRUM_ROLL_SECONDS
        assert lesson.room(student)["reveal"]


def test_today_shows_the_lobbys_games_until_they_end_and_then_their_results(lesson):
    (student,) = lesson.join()
    lesson.as_teacher(lobby.open_lobby, rounds.Setup(), False)
    lesson.move(student, lobby.Play("free-chat"))
    lesson.wait(25)
    lesson.as_teacher(lobby.shut_lobby)
    assert len(lesson.as_teacher(lobby_games)[0]) == 1
    lesson.as_teacher(controls.end_chat)
    lesson.judge(student)
    lesson.wait(5)
    left, tallies = lesson.as_teacher(lobby_games)
    assert (left, [each.verdicts for each in tallies]) == ([], [1])
    lesson.start()
    assert lesson.as_teacher(lobby_games) == ([], [])
