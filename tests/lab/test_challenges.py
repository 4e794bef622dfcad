import pytest

from tests.classroom.lesson import Lesson
from tests.classroom.played import join_as, on_disk
from tests.lab.conftest import Lab
from turing.analysis.shares import Share
from turing.classroom.experiments import replays
from turing.classroom.people import conduct
from turing.classroom.play.half_time import nudge_rooms
from turing.classroom.records import deletion
from turing.features.lab import challenges, leaderboard, sharing
from turing.features.lab.challenges import Challenge
from turing.game.moves import Refused
from turing.store.tables import StudentRow

LLAMAS = '[[rules]]\nwhen = ["hello"]\nsay = ["llamas are great"]'


def offered(lab, device):
    return [offer.name for offer in challenges.offers(lab.school, lab.lesson.student(device))]


def offer(lab, version=None):
    lab.lesson.as_teacher(challenges.set_open, True)
    version = version or lab.version(lab.zelda, LLAMAS)
    for device in lab.zelda, lab.yusuf:
        lab.lesson.screen(device)
    lab.learner(lab.zelda).play(Challenge(version.id))
    return version


def duel(lab, monkeypatch, bots, version=None):
    version = offer(lab, version)
    monkeypatch.setattr(
        challenges, "DUEL", challenges.Setup("duel", bot_chance=bots, practice=True)
    )
    (name,) = offered(lab, lab.yusuf)
    lab.learner(lab.yusuf).play(Challenge(lab.version(lab.yusuf, title="Goat").id, name))
    lab.lesson.round = lab.school.round(lab.lesson.student(lab.zelda).round_id)
    return version


def finish(lab, accuse=False):
    lesson = lab.lesson
    lesson.now = lesson.round.times.chat_ends_at
    for device in lab.zelda, lab.yusuf:
        lesson.judge(device, lesson.room(device)["suspects"][0] if accuse else None)


@pytest.mark.parametrize("bots", [0, 1])
def test_the_two_screens_are_mirror_images_whichever_way_the_coin_falls(lab, monkeypatch, bots):
    version = duel(lab, monkeypatch, bots)
    assert len(lab.lesson.round.room_ids) == 1 + bots
    for seconds in (0, 6, 65, 60):
        lab.lesson.now += seconds
        nudge_rooms(lab.school, lab.lesson.round.id)
        hers, his = (lab.lesson.room(device) for device in (lab.zelda, lab.yusuf))
        assert (hers["me"],) == his["suspects"] and (his["me"],) == hers["suspects"]
        assert {key for key in hers if hers[key] != his[key]} == {"me", "suspects"}
        assert "Llama" not in repr((hers, his)) and replays.games(lab.learner(lab.zelda)) == {}
        assert offered(lab, lab.yusuf) == [] and not challenges.just_played(lab.learner(lab.zelda))
    lab.lesson.judge(lab.yusuf)
    assert challenges.fooled(lab.learner(lab.zelda), version.bot_id) == Share(0, 0)


def test_the_coin_is_fair(tmp_path):
    lab = Lab(Lesson(tmp_path / "classroom.db", seed=3))
    hers, his, rooms = lab.version(lab.zelda), lab.version(lab.yusuf), []
    for _ in range(24):
        offer(lab, hers)
        lab.learner(lab.yusuf).play(Challenge(his.id, *offered(lab, lab.yusuf)))
        rooms.append(len(lab.school.round(lab.lesson.student(lab.zelda).round_id).room_ids))
        lab.lesson.now += 200
    lab.school.store.close()
    assert 6 <= rooms.count(2) <= 18


def test_the_author_sees_how_many_it_fooled_and_replays_them(lab, monkeypatch):
    lesson, author = lab.lesson, lab.learner(lab.zelda)
    version = duel(lab, monkeypatch, 1)
    lesson.now += 5
    while lesson.room(lab.yusuf)["turn"].alias != lesson.room(lab.yusuf)["me"]:
        lesson.now += 1
    lesson.say(lab.yusuf, "hello")
    lesson.wait(19)
    asked, answered = lab.school.room(lesson.round, lab.room_of(lab.yusuf)).lines[1:3]
    assert answered.text == "llamas are great" and answered.at - asked.at > 3
    finish(lab)
    assert challenges.just_played(author)[0].bot
    assert replays.replay(author, lab.room_of(lab.yusuf)).is_open
    for bots, accuse in (1, True), (0, False):
        duel(lab, monkeypatch, bots, version)
        finish(lab, accuse)
    assert challenges.fooled(author, version.bot_id) == Share(1, 2)
    assert leaderboard.for_student(author).boards == []
    lesson.as_teacher(deletion.delete_student, lesson.student(lab.zelda).id)
    assert not on_disk(lesson, "llamas are great")


def test_it_needs_the_teachers_leave_and_a_bot_that_could_be_shared(lab, monkeypatch):
    learner = lab.learner(lab.zelda)
    with pytest.raises(Refused, match="not switched challenges on"):
        learner.play(Challenge(lab.version(lab.zelda).id))
    with pytest.raises(Refused, match="someone in your class"):
        offer(lab, lab.version(lab.zelda, 'background = "i am yusuf"'))
    version = duel(lab, monkeypatch, 0)
    with pytest.raises(Refused, match="Wait for the round"):
        learner.play(Challenge(version.id))
    finish(lab)
    assert sharing.on_offer(lab.learner(lab.yusuf)) == {}
    lab.lesson.as_teacher(sharing.take_down, version.id)
    with pytest.raises(Refused, match="sent this version back"):
        learner.play(Challenge(version.id))


@pytest.mark.parametrize("why", ["table", "muted", "late", "withdrawn", "taken", "own", "blocked"])
def test_a_challenge_that_no_longer_stands_cannot_be_taken(lab, why):
    lesson, third, version = lab.lesson, join_as(lab.lesson, "Xanthe"), offer(lab)
    (name,), taker = offered(lab, lab.yusuf), lab.yusuf
    if why == "table":
        with lab.school.store.write() as session:
            for device in lab.zelda, lab.yusuf:
                session.get(StudentRow, lesson.student(device).id).table = 3
    elif why == "muted":
        lesson.as_teacher(conduct.set_muted, lesson.student(lab.zelda).id, True)
    elif why == "blocked":
        lesson.as_teacher(conduct.set_words, "llamas", "")
    elif why == "late":
        lesson.now += challenges.OFFER_SECONDS
    elif why == "withdrawn":
        challenges.withdraw(lab.learner(lab.zelda))
    elif why == "taken":
        lab.learner(third).play(Challenge(lab.version(third).id, name))
    else:
        taker = lab.zelda
    with pytest.raises(Refused, match="run out"):
        lab.learner(taker).play(
            Challenge((version if why == "own" else lab.version(taker)).id, name)
        )
