import pytest

from tests.classroom.played import join_as, on_disk, reveal
from turing.bots.comparing import beyond_luck, compare
from turing.bots.what_if import NewLine
from turing.classroom.experiments import replays
from turing.classroom.experiments.session import LabSession
from turing.classroom.experiments.wording import STOPPED
from turing.classroom.people import conduct
from turing.classroom.records import deletion
from turing.classroom.safeguarding import inbox
from turing.features.lab import experiments, tryouts
from turing.features.lab.own_bots import as_persona
from turing.features.lab.tryouts import Tryout
from turing.game.moves import Refused, Report
from turing.game.room import Line

HEAD = 'title = "x"\nabout = "x"\nkind = "scripted"\n'
ECHO = as_persona(HEAD + '[[rules]]\nwhen = ["quokka"]\nsay = ["a quokka is cute"]')


def session(lab):
    return LabSession(lab.learner(lab.zelda))


def test_a_game_is_replayed_only_by_its_players_and_only_after_the_reveal(lab):
    lab.lesson.start(bot_chance=1)
    room = lab.room_of(lab.zelda)
    assert replays.games(lab.learner(lab.zelda)) == {}
    with pytest.raises(Refused):
        replays.causes(lab.learner(lab.zelda), room)
    reveal(lab.lesson)
    assert replays.replay(lab.learner(lab.zelda), room).room.bot
    with pytest.raises(Refused):
        replays.replay(lab.learner(lab.yusuf), room)


def test_a_cause_is_shown_through_the_filter_and_the_name_mask(lab):
    lab.play(raw="mail dingo@example.com", changes=["typos: yusuf → yusfu"])
    cause = replays.causes(lab.learner(lab.zelda), lab.room_of(lab.zelda))[3]
    assert (cause.prompt, cause.raw) == ("Kai: my pet is a quokka", STOPPED)
    assert cause.changes == ("typos: [name] → yusfu",)


def test_what_if_sets_the_edit_beside_the_unedited_bot_under_other_seeds(lab):
    lab.play()
    again = replays.replay(lab.learner(lab.zelda), lab.room_of(lab.zelda))
    experiments.ask_what_if(session(lab), "x", again, ECHO)
    done = lab.finish(session(lab).latest("x"))
    runs, (edited, *controls) = zip(*experiments.lines_by_run(done).items(), strict=True)
    assert edited[0].line.text == "a quokka is cute"
    assert [len(lines) for lines in (edited, *controls)] == [2, 2, 2]
    assert [run.persona for run in runs[1:]] == [again.persona] * 2
    assert len({run.seed for run in runs}) == 3
    assert runs[0].seed == lab.bot_with(lab.zelda).seed


def test_a_branch_carries_on_from_its_line(lab):
    lab.play()
    again = replays.replay(lab.learner(lab.zelda), lab.room_of(lab.zelda))
    talk = tryouts.keep(session(lab), "x", Tryout.carrying_on(again, again.chat.lines[:3]))
    lab.chat(lab.zelda, ECHO, "yes a quokka")
    said = [x.text for x in talk.talk.view.lines[2:]]
    assert said == ["no way", "yes a quokka", "a quokka is cute"]
    assert talk.talk.you == again.played.me


def test_a_hidden_line_leaves_replays_results_and_branches(lab):
    lab.play()
    room = lab.room_of(lab.zelda)
    again = replays.replay(lab.learner(lab.zelda), room)
    tryouts.keep(session(lab), "talk", Tryout.carrying_on(again, again.chat.lines))
    experiments.ask_what_if(session(lab), "x", again, ECHO)
    lab.lesson.as_teacher(conduct.hide_line, room, 2)
    assert (session(lab).latest("x"), tryouts.current(session(lab), "talk").opening) == (None, ())
    who = lab.learner(lab.zelda), room
    assert "quokka" not in repr((replays.replay(*who).room, replays.causes(*who)))


def test_a_reported_line_stays_out_of_replays(lab):
    lab.play(answer="a wombat")
    lab.lesson.move(lab.zelda, Report(3))
    who = lab.learner(lab.zelda), lab.room_of(lab.zelda)
    assert "wombat" not in repr((replays.replay(*who).room, replays.causes(*who)))


def test_a_word_that_was_blocked_after_the_game_stays_out_of_its_replay(lab):
    lab.enter(lab.zelda)
    lab.play()
    lab.lesson.as_teacher(conduct.set_words, "quokka", "")
    who = lab.learner(lab.zelda), lab.room_of(lab.yusuf)
    shown = repr((replays.replay(*who).room, replays.causes(*who)))
    assert "quokka" not in shown and "what else is new" in shown


def test_a_worrying_line_in_the_test_chat_reaches_the_teacher(lab):
    with pytest.raises(Refused, match="teacher has been told"):
        lab.chat(lab.zelda, ECHO, "i want to kill myself")
    assert lab.lesson.as_teacher(inbox.alerts)[0].worrying


def test_the_same_worrying_line_on_another_day_reaches_the_teacher_again(lab):
    for wait in (0, 1, 24 * 3600):
        lab.lesson.now += wait
        with pytest.raises(Refused, match="teacher has been told"):
            lab.chat(lab.zelda, ECHO, "i want to kill myself")
    assert len(lab.lesson.as_teacher(inbox.alerts)) == 2


def test_a_deleted_students_name_leaves_a_line_that_the_lab_held_back(lab):
    with pytest.raises(Refused, match="not for class"):
        lab.chat(lab.zelda, ECHO, "shit, i forgot to ask Yusuf")
    lab.lesson.as_teacher(deletion.delete_student, lab.lesson.student(lab.yusuf).id)
    assert on_disk(lab.lesson, "forgot to ask") and not on_disk(lab.lesson, "Yusuf")


def test_a_bot_in_the_lab_cannot_say_what_a_live_one_cannot(lab):
    join_as(lab.lesson, "Xanthe")
    rules = '[[rules]]\nwhen = ["one"]\nsay = ["where do you live"]\n'
    nosy = as_persona(HEAD + rules + '[[rules]]\nwhen = ["two"]\nsay = ["hi xanthe"]')
    said = [lab.chat(lab.zelda, nosy, text) for text in ("one", "two")]
    assert "live" not in said[0].line.text and said[1].line.text == "hi [name]"


def test_probes_mark_their_tells(lab):
    clever = as_persona(HEAD + '[[rules]]\nwhen = ["70764"]\nsay = ["105721"]')
    answers = lab.finish(experiments.probe(session(lab), "x", clever)).results
    tells = {probe.name: new.tells for probe, new in answers}
    assert "did a hard sum in no time" in tells["Turing's sum"]
    assert "forgot what it was just told" not in tells["Memory"]


def test_two_versions_are_compared_over_every_game(lab):
    for _ in range(3):
        lab.play()
    loud = '[[rules]]\nwhen = ["quokka", "new"]\nsay = ["THAT IS {GOOD|NEWS|ODD|FINE}."]'
    calm = as_persona(HEAD + "[tricks]\ntyping_time = true")
    experiments.compare_over_games(lab.learner(lab.zelda), "x", [as_persona(HEAD + loud), calm])
    games = experiments.finished_pairs(lab.finish(session(lab).latest("x")))
    found = compare(games)
    assert len(games) == 3 and found.first.clean.count < found.second.clean.count


def lines(clean, total):
    return [NewLine(Line(1, "a", "x", 0), None, () if n < clean else ("t",)) for n in range(total)]


@pytest.mark.parametrize(
    ("games", "may_be_chance"),
    [
        ([(1, 9), (2, 8), (0, 9), (1, 7)], False),
        ([(1, 9), (2, 8)], True),
        ([(5, 6), (5, 6), (5, 6)], True),
        ([(0, 10), (6, 4), (0, 10), (5, 5)], True),
    ],
)
def test_a_difference_must_be_large_and_steady_not_to_be_chance(games, may_be_chance):
    assert compare([(lines(a, 10), lines(b, 10)) for a, b in games]).may_be_chance == may_be_chance


def test_an_edit_must_beat_the_controls_by_more_than_they_differ():
    controls = [lines(4, 10), lines(6, 10)]
    assert [beyond_luck(lines(n, 10), controls) for n in (1, 2, 8, 9)] == [-1, 0, 0, 1]
