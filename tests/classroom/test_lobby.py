import pytest

from turing.classroom.play import controls, lobby, rounds
from turing.classroom.play.lobby import Invite, Play, Respond
from turing.game.moves import Refused


def open_lobby(lesson, count, online=True, **setup):
    students = lesson.join(count)
    lesson.as_teacher(lobby.open_lobby, rounds.Setup(**setup), online)
    return students


def shown(lesson, student):
    return lesson.screen(student)["lobby"]


def test_the_countdown_runs_in_full_and_hides_who_joins(lesson):
    starter, watcher, *joiners = open_lobby(lesson, 8)
    lesson.move(starter, Play("rhyme-chain"))
    before = shown(lesson, starter), shown(lesson, watcher)
    assert before[1]["countdowns"] == {"rhyme-chain": lesson.now + 15}
    lesson.wait(5)
    for joiner in joiners:
        lesson.move(joiner, Play("rhyme-chain"))
    lesson.restart()
    lesson.wait(9)
    assert (shown(lesson, starter), shown(lesson, watcher)) == before
    lesson.wait(1)
    assert {lesson.room(student)["title"] for student in (starter, *joiners)} == {"Rhyme Chain"}
    assert lesson.room(watcher) is None and shown(lesson, watcher)["countdowns"] == {}
    with pytest.raises(Refused, match="in a game already"):
        lesson.move(starter, Play("free-chat"))


def test_two_games_run_at_once_and_names_change_afterwards(lesson):
    one, other, watcher = open_lobby(lesson, 3)
    names = shown(lesson, watcher)["online"]
    lesson.move(one, Play("free-chat"))
    lesson.wait(10)
    lesson.move(other, Play("would-you-rather"))
    lesson.wait(20)
    assert shown(lesson, watcher)["online"] == []
    lesson.now += 170
    lesson.judge(one)
    assert [lesson.room(student)["phase"] for student in (one, other)] == ["reveal", "chat"]
    assert len(shown(lesson, watcher)["online"]) == 2
    assert not set(names) & set(shown(lesson, watcher)["online"])


@pytest.mark.parametrize("twin", [False, True])
def test_an_invitation_looks_the_same_to_both_whether_it_is_for_a_person_or_a_bot(lesson, twin):
    sender, receiver = open_lobby(lesson, 2)
    (name,) = (
        n for n in shown(lesson, sender)["online"] if (n != shown(lesson, receiver)["name"]) == twin
    )
    for accept in (False, True):
        lesson.move(sender, Invite(name))
        got = shown(lesson, receiver)["got"]
        assert got == {"name": got["name"], "until": lesson.now + 20}
        assert got["name"] in shown(lesson, receiver)["online"]
        assert shown(lesson, sender)["sent"] == {
            "name": name,
            "until": lesson.now + 20,
            "declined": False,
            "lapsed": False,
        }
        lesson.now += 4
        lesson.move(receiver, Respond(got["name"], accept))
        assert accept or shown(lesson, sender)["sent"]["declined"]
    lesson.now += 400
    for student in (sender, receiver):
        room = lesson.room(student)
        assert (len(room["players"]), bool(room["reveal"]["bot"])) == (2, twin)


def test_an_invitation_runs_out_and_the_list_is_off_unless_switched_on(lesson):
    sender, receiver = open_lobby(lesson, 2)
    name = shown(lesson, sender)["online"][0]
    lesson.move(sender, Invite(name))
    asker = shown(lesson, receiver)["got"]["name"]
    lesson.now += 21
    with pytest.raises(Refused, match="run out"):
        lesson.move(receiver, Respond(asker, True))
    lesson.as_teacher(lobby.open_lobby, rounds.Setup(), False)
    assert shown(lesson, sender)["online"] is None
    with pytest.raises(Refused, match="switched off"):
        lesson.move(sender, Invite(name))


def test_closing_the_lobby_stops_its_countdowns(lesson):
    (student,) = open_lobby(lesson, 1)
    lesson.move(student, Play("free-chat"))
    lesson.as_teacher(lobby.shut_lobby)
    lesson.wait(20)
    assert lesson.room(student) is None
    with pytest.raises(Refused, match="closed"):
        lesson.move(student, Play("free-chat"))


def test_a_game_that_starts_during_a_pause_waits_for_its_end(lesson):
    early, late = open_lobby(lesson, 2)
    lesson.move(early, Play("free-chat"))
    lesson.wait(15)
    lesson.as_teacher(controls.set_paused, True)
    lesson.move(late, Play("free-chat"))
    lesson.wait(25)
    assert lesson.room(late)["phase"] == "waiting"
    lesson.as_teacher(controls.set_paused, False)
    lesson.wait(5)
    assert [lesson.room(student)["phase"] for student in (early, late)] == ["chat", "chat"]
