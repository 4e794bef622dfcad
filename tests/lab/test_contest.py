from collections import Counter

import pytest

from tests.classroom.played import on_disk, reveal
from turing.analysis.shares import Share
from turing.classroom.experiments import replays
from turing.classroom.experiments.wording import titled_names
from turing.classroom.people import conduct
from turing.classroom.people.teacher import Teacher
from turing.classroom.play.rehearsal import create_rehearsal
from turing.classroom.records import deletion, retention
from turing.classroom.results import debrief, releases
from turing.errors import Problem
from turing.features.lab import contest, leaderboard, own_bots
from turing.features.lab.tables import Status
from turing.features.mirror.mirror_sources import Source, entries
from turing.features.spot import attempts
from turing.game.moves import Refused
from turing.store.tables import SeatRow

TITLE = "Llama fan (entry 1)"


def dealt(lab, **setup):
    lab.lesson.start(**{"bot_chance": 1, **setup})
    reveal(lab.lesson)
    return [seat.persona_id for seat in lab.lesson.round.seats.values()]


def rows(lab):
    boards = leaderboard.for_student(lab.learner(lab.zelda)).boards
    return {row.title: row.passed for board in boards for row in board.rows}


def test_only_the_approved_version_plays(lab):
    learner, entry = lab.learner(lab.zelda), lab.enter(lab.zelda)
    bot = own_bots.list_bots(learner)[0]
    own_bots.edit(learner, bot.id, lambda text: text.replace("Llama", "Goat"))
    learner.play(contest.Submit(own_bots.save(learner, bot.id).id))
    assert entry.persona_id in dealt(lab)
    waiting = contest.my_entries(learner)[0].row
    with pytest.raises(Refused, match="Only the teacher"):
        contest.approve(Teacher(lab.school, lab.zelda, lab.lesson.school_class.id), waiting.id)
    lab.lesson.as_teacher(contest.approve, waiting.id)
    new, old = (each.row for each in contest.my_entries(learner))
    assert (new.status, old.status) == (Status.APPROVED, Status.RETIRED)
    assert {new.persona_id, old.persona_id} & set(dealt(lab)) == {new.persona_id}


def test_an_entry_that_was_replaced_while_the_teacher_read_it_is_not_approved(lab):
    lab.learner(lab.zelda).play(contest.Submit(lab.version(lab.zelda).id))
    (read,) = lab.lesson.as_teacher(contest.class_entries)
    lab.learner(lab.zelda).play(contest.Submit(lab.version(lab.zelda, title="Other").id))
    with pytest.raises(Refused, match="replaced"):
        lab.lesson.as_teacher(contest.approve, read.row.id)


def test_a_bot_that_is_sent_back_leaves_the_rounds_and_the_leaderboard(lab):
    entry = lab.enter(lab.zelda)
    lab.play()
    lab.lesson.as_teacher(contest.send_back, entry.id, "That is Mr Example.")
    assert contest.my_entries(lab.learner(lab.zelda))[0].row.reply == "That is Mr Example."
    assert entry.persona_id not in dealt(lab) and TITLE not in rows(lab)
    with pytest.raises(Refused, match="sent this version back"):
        lab.learner(lab.zelda).play(contest.Submit(entry.version_id))


def test_a_slow_bot_or_a_classmates_double_cannot_be_submitted(lab):
    for rest, why in (
        ("[prompt]\nmemory = 3000", "slow every"),
        ('examples = ["im Yusuf"]', "imitate"),
    ):
        with pytest.raises(Problem, match=why):
            lab.learner(lab.zelda).play(
                contest.Submit(lab.version(lab.zelda, rest, kind="model").id)
            )


def test_the_teacher_is_warned_of_a_titled_name_and_can_forbid_it(lab):
    lines = 'examples = ["im mr okafor", "ask Miss Lindqvist", "i miss you", "dry sums"]'
    version = lab.version(lab.zelda, lines)
    assert titled_names(version.source) == ["mr okafor", "Miss Lindqvist"]
    lab.lesson.as_teacher(conduct.set_words, "Okafor", "")
    with pytest.raises(Refused, match="im mr okafor"):
        lab.learner(lab.zelda).play(contest.Submit(version.id))


def test_entries_get_even_numbers_of_games_and_never_meet_their_authors(lab):
    students = [lab.zelda, lab.yusuf, *lab.lesson.join(7)]
    authors = {lab.enter(s).persona_id: lab.lesson.student(s).id for s in students}
    games = Counter()
    for format in ("group", "duel", "imitation", "interview") * 3:
        for student in students:
            lab.lesson.screen(student)
        games.update(set(dealt(lab, format=format, bot_chance=0.6)) & set(authors))
        round = lab.lesson.round
        for seat in round.seats.values():
            if seat.persona_id:
                assert round.students[authors[seat.persona_id]].room_id != seat.room_id
    assert len(games) == 9 and max(games.values()) - min(games.values()) <= 1


def test_entries_sit_out_practice_a_pause_and_a_missing_model(lab):
    scripted, by_model = lab.enter(lab.zelda), lab.enter(lab.yusuf, kind="model")
    assert by_model.persona_id not in dealt(lab)
    assert scripted.persona_id not in dealt(lab, practice=True)
    lab.lesson.as_teacher(contest.set_paused, True)
    assert scripted.persona_id not in dealt(lab)


def test_the_leaderboard_counts_verdicts_but_not_a_stand_ins(lab):
    lab.enter(lab.zelda)
    lab.play()
    lab.play(accuse=True)
    lab.play(stand_in=True)
    lab.play()
    with lab.school.store.write() as session:
        session.get(SeatRow, lab.bot_with(lab.yusuf).id).missed = 1
    assert rows(lab)[TITLE] == Share(1, 2)
    assert leaderboard.for_student(lab.learner(lab.yusuf)).left_out[TITLE] == 2
    lab.lesson.start(bot_chance=0)
    lab.lesson.now = lab.lesson.round.times.chat_ends_at
    lab.lesson.judge(lab.zelda)
    assert "The people in your class" not in rows(lab)
    reveal(lab.lesson)
    assert rows(lab)["The people in your class"] == Share(1, 1)


def test_a_deleted_students_bot_is_not_listed_as_a_built_in_one(lab):
    lab.enter(lab.zelda)
    lab.play()
    lab.play(stand_in=True)
    lab.lesson.as_teacher(deletion.delete_student, lab.lesson.student(lab.zelda).id)
    assert "former" not in repr(leaderboard.for_student(lab.learner(lab.yusuf)))


def test_a_rehearsals_students_are_not_called_people(lab):
    lesson = lab.lesson
    lesson.school_class = create_rehearsal(lesson.teacher, 2)
    lesson.start(format="duel", bot_chance=0, minutes=0.1)
    lesson.wait(70)
    (board,) = lesson.as_teacher(leaderboard.for_teacher).boards
    assert [row.title for row in board.rows] == ["The simulated students"]


def test_an_author_replays_their_bots_games_and_its_opponent_cannot_copy_it(lab):
    lab.enter(lab.zelda)
    lab.play()
    room = lab.room_of(lab.yusuf)
    theirs, opponents = (replays.replay(lab.learner(who), room) for who in (lab.zelda, lab.yusuf))
    assert theirs.played.me is None and "Yusuf" not in repr(theirs)
    assert (theirs.is_open, opponents.is_open) == (True, False)


def test_an_author_is_not_asked_to_spot_their_own_bot(lab):
    lab.enter(lab.zelda)
    lab.play()
    rooms = lab.room_of(lab.zelda), lab.room_of(lab.yusuf)
    lab.lesson.as_teacher(releases.release, rooms)
    author, classmate = (attempts.next_game(lab.learner(who)) for who in (lab.zelda, lab.yusuf))
    assert author is None and classmate.room_id == rooms[0]
    lines = entries(lab.school, lab.lesson.school_class.id, Source.CHAT)
    assert [lab.lesson.student(lab.zelda).id in line.known_to for line in lines] == [True, True]


@pytest.mark.parametrize("how", ["student", "class", "expiry"])
def test_a_students_bots_go_with_them(lab, how):
    lesson = lab.lesson
    lab.enter(lab.zelda, 'stock_lines = ["numbats rule"]', title="Bilby")
    lab.play(said="good morning", answer="numbats rule", prompt="Noor: numbats rule")
    about_her = 'background = "i sit next to Zelda" # like zelda\n[facts]\nzelda = "a friend"'
    lab.version(lab.yusuf, about_her, title="Kept")
    own_bots.create(lab.learner(lab.zelda), "an unfinished wombat")
    lesson.as_teacher(contest.set_paused, True)
    before = lesson.as_teacher(debrief.debrief).found.overall
    if how == "student":
        # What the other room's bot said is the fixture's, not hers.
        lesson.as_teacher(deletion.delete_student, lesson.student(lab.zelda).id)
        assert lesson.as_teacher(debrief.debrief).found.overall == before
        assert (
            own_bots.as_persona(own_bots.list_bots(lab.learner(lab.yusuf))[0].draft).title == "Kept"
        )
        who = lab.learner(lab.yusuf), lab.room_of(lab.yusuf)
        assert "numbats" not in repr((replays.replay(*who), replays.causes(*who)))
    elif how == "class":
        lesson.as_teacher(deletion.delete_class)
    else:
        lesson.now += 8 * 24 * 3600
        retention.set_keep_days(lesson.teacher, 7)
    gone = ["Bilby", "wombat", "Zelda", *["numbats"] * (how != "student")]
    assert [text for text in gone if on_disk(lesson, text)] == []
