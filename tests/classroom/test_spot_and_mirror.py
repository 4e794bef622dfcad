import pytest
from click.testing import CliRunner

from tests.browser.driving import wait_until
from tests.classroom.played import alias_of, end_chat, join_as, on_disk, reveal
from tests.fake_ollama import FakeOllama
from turing.classroom.people import conduct
from turing.classroom.people.classes import create_class
from turing.classroom.people.teacher import Teacher
from turing.classroom.records import deletion, retention
from turing.classroom.results import releases
from turing.classroom.school import School
from turing.cli import main
from turing.features.mirror import fables, mirror_judging, mirror_runs
from turing.features.mirror.fables import WriteFable
from turing.features.mirror.mirror_judging import Pick
from turing.features.mirror.mirror_runs import Choices
from turing.features.mirror.mirror_sources import Source, entries
from turing.features.spot import attempts, spot_results
from turing.features.spot.attempts import Series, Spot
from turing.game.moves import Refused, Report
from turing.llm.models import Models

FABLE = "A quokka " + "hopped and hopped " * 7 + "home."
MODEL_TEXT = "Once a wombat " + "dug and dug " * 7 + "down."
CHAT = ["good morning", "hello there", "my gerbil sings opera", "so does Priyanka", "ha ha ha"]


@pytest.fixture
def played(lesson):
    """Two students who have finished a game, and a reader who joined later."""
    players = [join_as(lesson, "Ines"), join_as(lesson, "Omar")]
    lesson.start(bot_chance=0)
    for turn, text in enumerate(CHAT):
        lesson.now += 3
        lesson.say(players[turn % 2], text)
    lesson.room_id = lesson.round.room_ids[0]
    with pytest.raises(Refused, match="finished"):
        lesson.as_teacher(releases.release, [lesson.room_id])
    end_chat(lesson)
    lesson.judge(players[0])
    lesson.judge(players[1], alias_of(lesson, players[0]))
    reveal(lesson)
    return [*players, join_as(lesson, "Priyanka")]


@pytest.fixture
def fake(lesson, home, monkeypatch):
    def reply(request):
        is_writing = request["options"]["temperature"]
        return f"{MODEL_TEXT} Yours, {request['model'][0]}." if is_writing else "Story 1"

    with FakeOllama(models=("a:1", "b:1")) as fake:
        fake.reply = reply
        monkeypatch.setenv("OLLAMA_HOST", fake.host)
        with Models(home) as models:
            assert models.wait_ready(30)
            lesson.school = School(lesson.school.store, models, lesson.school.clock)
            yield fake


def to_read(lesson, device):
    return attempts.next_game(lesson.learner(device))


def texts(item):
    return [line.text for line in item.lines]


def number_of(lesson, text):
    room = lesson.school.room(lesson.round, lesson.room_id)
    return next(line.number for line in room.lines if line.text == text)


def test_a_game_is_read_only_once_released_and_never_by_its_players(lesson, played):
    *players, reader = played
    assert to_read(lesson, reader) is None
    with pytest.raises(Refused, match="Only the teacher"):
        releases.release(Teacher(lesson.school, reader, lesson.school_class.id), [lesson.room_id])
    lesson.as_teacher(releases.release, [lesson.room_id])
    item = to_read(lesson, reader)
    assert texts(item) == [text.replace("Priyanka", "[name]") for text in CHAT]
    assert item.choices == (*sorted(alias_of(lesson, player) for player in players), None)
    outsider = join_as(lesson, "Zed", create_class(lesson.teacher, "7A").code)
    assert [to_read(lesson, device) for device in (*players, outsider)] == [None] * 3
    lesson.as_teacher(releases.release, [lesson.room_id], False)
    with pytest.raises(Refused, match="not open"):
        lesson.move(reader, Spot(Series.PRACTICE, item.key, None))


@pytest.mark.parametrize("how", ["hidden", "reported", "blocked"])
def test_a_line_taken_out_later_does_not_resurface(lesson, played, how):
    lesson.as_teacher(releases.release, [lesson.room_id])

    def everything():
        return repr((to_read(lesson, played[2]), lesson.as_teacher(chat_entries)))

    def chat_entries(teacher):
        return entries(teacher.school, teacher.class_id, Source.CHAT)

    assert "gerbil" in everything()
    if how == "hidden":
        lesson.as_teacher(conduct.hide_line, lesson.room_id, number_of(lesson, CHAT[2]))
    elif how == "reported":
        lesson.move(played[1], Report(number_of(lesson, CHAT[2])))
    else:
        lesson.as_teacher(conduct.set_words, "gerbil", "")
    assert "gerbil" not in everything() and "hello there" in everything()


def test_readers_get_feedback_and_are_compared_with_the_live_judges(lesson, played):
    lesson.as_teacher(releases.release, [lesson.room_id])
    item = to_read(lesson, played[2])
    assert attempts.last_game(lesson.learner(played[2])) is None
    for accused in (None, item.choices[0]):
        lesson.move(played[2], Spot(Series.PRACTICE, item.key, accused))
    assert attempts.last_game(lesson.learner(played[2]))[1].right
    juries = lesson.as_teacher(spot_results.class_juries)
    assert (juries.games, juries.readers.share.total, juries.readers.share.rate) == (1, 1, 1)
    assert (juries.live.share.rate, juries.live.expected) == (0.5, 0.5)
    assert juries.readers.expected == pytest.approx(1 / 3)


def test_a_fable_passes_the_filter_the_mask_and_the_mute(lesson):
    writer, _ = join_as(lesson, "Ines"), join_as(lesson, "Omar")
    for text, refusal in [("Too short", "at least 20"), (f"{FABLE} example.com", "link")]:
        with pytest.raises(Refused, match=refusal):
            lesson.move(writer, WriteFable("greed", text))
    lesson.move(writer, WriteFable("greed", f"{FABLE}\n\nOmar saw."))
    assert fables.own_fables(lesson.learner(writer))[0].text == f"{FABLE} [name] saw."
    lesson.as_teacher(conduct.set_muted, lesson.student(writer).id, True)
    with pytest.raises(Refused, match="muted"):
        lesson.move(writer, WriteFable("looks", FABLE))


def test_the_writer_of_a_removed_fable_learns_of_it_and_may_write_again(lesson):
    (writer,) = lesson.join()
    for _ in range(2):
        lesson.move(writer, WriteFable("greed", FABLE))
        [fable] = fables.own_fables(lesson.learner(writer))
        assert fable.text == FABLE
        lesson.as_teacher(fables.remove_fable, fable.id)
        assert [(f.moral, f.text) for f in fables.own_fables(lesson.learner(writer))] == [
            ("greed", "")
        ]
        assert lesson.as_teacher(fables.class_fables) == []
        assert entries(lesson.school, lesson.school_class.id, Source.FABLES) == []


def run(lesson, source, models=("a:1", "b:1")):
    choices = Choices(source, models, 5, ["plain"])
    lesson.as_teacher(mirror_runs.start_run, choices)
    wait_until(lambda: not lesson.as_teacher(mirror_runs.latest_run).running)
    return lesson.as_teacher(mirror_runs.steps_of, choices)


def test_a_run_carries_on_and_students_judge_all_but_their_own(lesson, fake):
    writer, judge = lesson.join(2)
    lesson.move(writer, WriteFable("greed", FABLE))
    assert run(lesson, Source.FABLES, ["b:1"]) == (3, 3)
    lesson.school.lab.forget()
    fake.requests.clear()
    assert run(lesson, Source.FABLES) == (14, 14) and len(fake.requests) == 11
    assert {request["model"] for request in fake.requests} == {"a:1", "b:1"}

    assert mirror_judging.next_showing(lesson.learner(writer), Source.FABLES) is None
    showing = mirror_judging.next_showing(lesson.learner(judge), Source.FABLES)
    assert "wombat" in showing.pair.shown(showing.truth)[showing.truth - 1]
    for answer in (showing.truth, 3 - showing.truth):
        lesson.move(judge, Pick(Source.FABLES, showing.pair.key, answer))
    assert mirror_judging.own_score(lesson.learner(judge), Source.FABLES).rate == 1
    assert mirror_judging.next_showing(lesson.learner(judge), Source.FABLES) is None
    assert len(mirror_runs.trials_of(lesson.learner(judge), Source.FABLES)) == 13
    with pytest.raises(Refused, match="Only the teacher"):
        mirror_runs.start_run(
            Teacher(lesson.school, judge, lesson.school_class.id), Choices("fables", ["a:1"], 1)
        )
    with pytest.raises(Refused, match="installed"):
        run(lesson, Source.FABLES, ["other:cloud"])


def test_a_run_waits_for_a_live_round(lesson, fake):
    lesson.move(lesson.join(2)[0], WriteFable("greed", FABLE))
    lesson.start(bot_chance=0)
    lesson.as_teacher(mirror_runs.start_run, Choices(Source.FABLES, ["a:1"], 1))
    latest = lesson.as_teacher(mirror_runs.latest_run)
    wait_until(lambda: latest.held)
    assert not latest.results
    reveal(lesson)
    wait_until(lambda: not latest.running)
    assert latest.results[-1] == (7, 7)


@pytest.mark.parametrize("how", ["student", "class", "expiry", "teacher"])
def test_what_a_student_wrote_and_all_that_echoes_it_can_be_erased(lesson, played, fake, how):
    writer, _, reader = played
    lesson.move(writer, WriteFable("greed", FABLE))
    lesson.as_teacher(releases.release, [lesson.room_id])
    lesson.as_teacher(attempts.open_after_test, True)
    lesson.move(reader, Spot(Series.PRACTICE, to_read(lesson, reader).key, None))
    for source in (Source.FABLES, Source.CHAT):
        assert run(lesson, source, ["a:1"])[0] >= 3
        showing = mirror_judging.next_showing(lesson.learner(reader), source)
        lesson.move(reader, Pick(source, showing.pair.key, 1))
    assert on_disk(lesson, "quokka") and on_disk(lesson, "wombat")
    if how == "student":
        lesson.as_teacher(deletion.delete_student, lesson.student(writer).id)
        lesson.as_teacher(deletion.delete_student, lesson.student(reader).id)
    elif how == "class":
        lesson.as_teacher(deletion.delete_class)
    elif how == "expiry":
        lesson.now += 8 * retention.DAY
        retention.set_keep_days(lesson.teacher, 7)
    else:
        lesson.as_teacher(fables.remove_fable, fables.own_fables(lesson.learner(writer))[0].id)
        lesson.as_teacher(conduct.hide_line, lesson.room_id, number_of(lesson, CHAT[2]))
    assert not any(on_disk(lesson, word) for word in ("quokka", "wombat", "gerbil"))


def test_the_command_runs_on_a_classs_texts(lesson, played, fake, tmp_path, monkeypatch):
    def turing(source, folder):
        arguments = ["--source", source, "--class", "9b", "--wording", "quiz"]
        return CliRunner().invoke(main, ["mirror", "run", str(tmp_path / folder), *arguments])

    monkeypatch.setenv("TURING_HOME", str(lesson.path.parent))
    assert "Release games" in turing("chat", "one").stderr
    lesson.as_teacher(releases.release, [lesson.room_id])
    lesson.move(played[0], WriteFable("greed", FABLE))
    assert "0 of 4" in turing("chat", "one").stdout
    assert "holds a run on other texts" in turing("fables", "one").stderr
    assert "0 of 2" in turing("fables", "two").stdout
