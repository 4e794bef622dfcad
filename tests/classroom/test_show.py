"""The show, on the simulated clock."""

import json

import pytest

from tests.classroom.lesson import Lesson
from tests.classroom.played import reveal
from tests.classroom.show import cast_and_audience, play_watched, press, room_of, show_of
from turing.bots.persona import builtin_personas
from turing.bots.scene import Scene, Today
from turing.classroom.people import conduct
from turing.classroom.play import controls, rounds, tournaments
from turing.classroom.play.half_time import MISSIONS
from turing.classroom.records.export_tables import class_tables
from turing.classroom.results import debrief, oversight
from turing.classroom.results.scores import pen_name_of
from turing.classroom.show import honours, steps
from turing.classroom.show.audience import Guess
from turing.classroom.show.replay import candidates
from turing.classroom.show.scenes import scene_of
from turing.classroom.show.steps import Step
from turing.game.aliases import PEN_NAMES, creature_of, numbered_pen_name
from turing.game.games import GAMES, NEW_TOPIC
from turing.game.moves import Refused, Report
from turing.game.room import Line
from turing.game.view import View
from turing.store.tables import SeatRow
from turing.ui import report


@pytest.fixture
def students(lesson):
    devices = lesson.join(9)
    play_watched(lesson, devices)
    return devices


def replayed(lesson):
    return scene_of(lesson.teacher).values["replay"]


def test_nothing_is_revealed_until_the_class_has_voted(lesson, students):
    def is_secret():
        exported = class_tables(lesson.school, lesson.school_class.id, names=False)["rooms"]
        studied = debrief.list_spans(lesson.teacher)[debrief.ALL].round_ids
        reveals = [lesson.room(device)["reveal"] for device in students]
        return not any([exported, studied, oversight.results(lesson.teacher), *reveals])

    assert show_of(lesson).step is Step.READY and is_secret()
    press(lesson)
    lesson.now += 60
    lesson.restart()
    cast, (voter, *_) = cast_and_audience(lesson, students)
    bot = room_of(lesson, cast[0]).bot
    for accused in ("", bot):
        lesson.move(voter, Guess(lesson.round.id, accused))
    assert lesson.screen(voter)["audience"]["guess"] == bot and is_secret()
    assert lesson.screen(cast[0])["audience"] == {"round": lesson.round.id, "part": "hide"}
    for device, accused in ((cast[0], bot), (voter, "Nobody")):
        with pytest.raises(Refused):
            lesson.move(device, Guess(lesson.round.id, accused))
    press(lesson)
    assert is_secret()
    with pytest.raises(Refused, match="closed"):
        lesson.move(voter, Guess(lesson.round.id, ""))
    lesson.now += steps.DRUM_ROLL_SECONDS
    assert scene_of(lesson.teacher).values["bot"] == bot
    assert all(lesson.room(device)["reveal"] for device in students)
    assert lesson.room(voter)["reveal"]["guessedRight"] and not lesson.screen(voter)["audience"]


def test_the_replay_is_the_same_whoever_the_bots_were(lesson, students):
    def seen():
        _, audience = cast_and_audience(lesson, students)
        chats = candidates(lesson.school, lesson.school.round(lesson.round.id))
        return chats, scene_of(lesson.teacher), json.dumps(lesson.screen(audience[0]))

    press(lesson)
    lesson.now += 60
    before = seen()
    with lesson.teacher.writing() as session:
        for seat in lesson.round.seats.values():
            session.get_one(SeatRow, seat.id).persona_id = None
    assert not room_of(lesson, students[0]).bot and seen() == before


def test_with_no_projector_or_no_teacher_the_reveal_still_comes(lesson, students):
    lesson.now += steps.LONGEST_HOLD
    assert lesson.room(students[0])["reveal"] and show_of(lesson).step is Step.UNMASKING
    lesson.start()
    reveal(lesson)
    steps.book_show(lesson.teacher)
    assert lesson.room(students[0])["reveal"] and not show_of(lesson)


def test_closing_the_verdicts_early_closes_them_for_good(lesson):
    late, removed, *_ = lesson.join(6)
    lesson.start()
    steps.book_show(lesson.teacher)
    controls.end_chat(lesson.teacher)
    for _ in range(2):
        controls.reveal_now(lesson.teacher)
        lesson.now += 1
    conduct.set_standing(lesson.teacher, lesson.student(removed).id, conduct.Standing.REMOVED)
    assert show_of(lesson).step is Step.READY
    with pytest.raises(Refused):
        lesson.judge(late)
    controls.set_paused(lesson.teacher, True)
    steps.end_show(lesson.teacher)
    assert lesson.room(late)["reveal"]


def test_a_double_tap_moves_one_step_and_each_can_be_skipped(lesson, students):
    label, first = steps.next_label(lesson.teacher), candidates(lesson.school, lesson.round)[0]
    for _ in range(2):
        steps.choose_another_room(lesson.teacher, first.room_id)
    for _ in range(2):
        steps.go_next(lesson.teacher, label)
    assert show_of(lesson).step is Step.REPLAY
    assert replayed(lesson) == candidates(lesson.school, lesson.round)[1]
    press(lesson)
    lesson.now += steps.DRUM_ROLL_SECONDS
    press(lesson, skip=True)
    assert show_of(lesson).step is Step.AWARDS
    press(lesson)
    assert show_of(lesson).step is Step.PODIUM and not steps.next_label(lesson.teacher)


def test_the_projector_follows_reports_and_the_words_blocked_today(lesson, students):
    def said():
        return [line for line in replayed(lesson).lines if line.speaker]

    press(lesson)
    (reporter, *_), _ = cast_and_audience(lesson, students)
    me = lesson.room(reporter)["me"]
    line = next(line for line in replayed(lesson).lines if line.speaker not in (None, me))
    lesson.move(reporter, Report(line.number))
    assert line not in replayed(lesson).lines
    assert show_of(lesson).room_id not in [
        r.room_id for r in candidates(lesson.school, lesson.round)
    ]
    word = max(" ".join(x.text for x in said()).split(), key=str.isalpha)
    conduct.set_words(lesson.teacher, word, "")
    assert not any(word in line.text.split() for line in said())


def test_only_winners_are_named_and_only_by_pen_name(tmp_path):
    lesson = Lesson(tmp_path / "small.db")
    students = lesson.join(3)
    play_watched(lesson, students)
    steps.end_show(lesson.teacher)
    round = lesson.school.round(lesson.round.id)
    right = {pen_name_of(lesson.student(device).id) for device in students[::2]}
    [first] = honours.podium(lesson.school, round)
    assert {first.name, honours.awards(lesson.school, round)[0].winner} <= right
    conduct.set_switch(lesson.teacher, "shows_scores", False)
    assert not honours.podium(lesson.school, round)
    assert [award.title for award in honours.awards(lesson.school, round)] == ["Most Human Bot"]
    lesson.school.store.close()


def test_no_two_students_share_a_pen_name():
    names = {numbered_pen_name(n) for n in range(PEN_NAMES)}
    assert len(names) == PEN_NAMES and all(map(creature_of, names))


def test_a_round_and_its_rooms_have_one_name_everywhere(lesson):
    [student, *_] = lesson.join(8)
    on_phones, seated = [], []
    for practice in (True, False, True, False):
        lesson.start(practice=practice, bot_chance=1)
        on_phones.append(lesson.room(student)["name"])
        seated += [(on_phones[-1], n + 1) for n in range(len(lesson.round.room_ids))]
        reveal(lesson)
    assert on_phones == ["Practice 1", "Round 1", "Practice 2", "Round 2"]
    labels = [span.label.split(":")[0] for span in debrief.list_spans(lesson.teacher).values()]
    assert labels[:0:-1] == on_phones
    rooms = class_tables(lesson.school, lesson.school_class.id, names=False)["rooms"]
    assert [(r["round"], r["room"]) for r in rooms] == seated


def test_a_tournaments_table_outlasts_the_next_round(lesson):
    lesson.join(4)
    tournaments.start(lesson.teacher, rounds.Setup(), 1)
    tournaments.finish(lesson.teacher)
    lesson.now += 1000
    lesson.start()
    shown = debrief.debrief(lesson.teacher, "tournament-1")
    assert "Tournament: final results" in report.part_html(shown, report.PARTS[0])


def is_nudge(line):
    return line.is_new_topic or line.text in MISSIONS


@pytest.mark.parametrize("game", ["free-chat", "would-you-rather", "rhyme-chain"])
def test_every_room_gets_one_nudge_at_the_same_moment(lesson, game):
    lesson.join(8)
    lesson.start(game=game, levels=(2,))
    lesson.wait(100)
    controls.add_time(lesson.teacher)
    lesson.restart()
    lesson.wait(30)
    nudged = [
        [line.at - room.times.starts_at for line in room.lines if is_nudge(line)]
        for room in lesson.school.rooms(lesson.round)
    ]
    assert nudged == [[90]] * len(nudged)


def test_a_bot_takes_a_new_topic_as_a_question_to_it_even_if_another_answers_first():
    said = [("Bao", "hi"), ("Ari", "yo"), (None, f"{NEW_TOPIC}what is the best snack?")]
    lines = [Line(n, who, text, n) for n, (who, text) in enumerate([*said, ("Ari", "crisps")], 1)]
    view = View(GAMES["free-chat"], "Bao", ("Ari", "Bao", "Cam"), tuple(lines), 10, 0)
    scene = Scene(next(iter(builtin_personas().values())), 0, Today(), view)
    assert scene.heard == lines[2] and scene.is_asked
