import csv
import io
import json

import pytest
from click.testing import CliRunner

from tests.classroom.lesson import Lesson
from tests.classroom.played import join_as, play_pair, reveal
from turing.classroom.people import classes, conduct
from turing.classroom.people.teacher import Teacher
from turing.classroom.play import exit_question
from turing.classroom.play.rehearsal import create_rehearsal
from turing.classroom.records import backup, deletion, export, retention
from turing.classroom.results import debrief
from turing.cli import main
from turing.errors import Problem
from turing.game.formats import CLASS_FORMATS
from turing.game.moves import Refused, Report
from turing.ui.report import report_html


@pytest.fixture
def two(lesson):
    return join_as(lesson, "Zelda Quirk"), join_as(lesson, "Yusuf Vance")


@pytest.fixture
def exported(lesson, tmp_path):
    def written(names=False):
        export.write_export(lesson.school, lesson.school_class.id, tmp_path / "out", names)
        return {path.name: path.read_bytes().decode() for path in (tmp_path / "out").iterdir()}

    return written


def rows(text):
    assert text.startswith("\ufeff")
    return list(csv.DictReader(io.StringIO(text[1:])))


def report(lesson):
    return report_html(lesson.as_teacher(debrief.debrief))


def test_nothing_of_a_round_is_told_before_its_reveal(lesson, two, exported):
    lesson.start(bot_chance=1)
    assert rows(exported()["seats.csv"]) == []
    assert lesson.as_teacher(debrief.debrief).found.rooms == 0
    with pytest.raises(Problem, match="not been revealed"):
        lesson.as_teacher(debrief.debrief, str(lesson.round.id))
    reveal(lesson)
    assert {row["kind"] for row in rows(exported()["seats.csv"])} == {"human", "bot"}
    assert lesson.as_teacher(debrief.debrief).found.rooms == 2


def test_names_appear_only_when_asked_for_and_never_in_text(lesson, two, exported):
    play_pair(lesson, *two, "is that Xanthe", comment="Xanthe talks like that")
    assert "Xanthe" in report(lesson)
    join_as(lesson, "Xanthe Orr")
    everything = "".join(exported().values()) + report(lesson)
    assert not any(name in everything for name in ("Zelda", "Yusuf", "Xanthe"))
    named = exported(names=True)
    assert {row["student"] for row in rows(named["seats.csv"])} == {"Zelda Quirk", "Yusuf Vance"}
    assert rows(named["messages.csv"])[1]["text"] == "is that [name]"


@pytest.mark.parametrize(
    ("typed", "cell"),
    [("=1+1", "'=1+1"), ("-2+3", "'-2+3"), ("a;=1+1", "a;'=1+1"), ('é, "🙂"', 'é, "🙂"')],
)
def test_a_cell_is_never_a_formula_and_json_has_the_exact_text(lesson, two, exported, typed, cell):
    play_pair(lesson, *two, typed)
    files = exported()
    assert rows(files["messages.csv"])[1]["text"] == cell
    assert json.loads(files["class.json"])["messages"][1]["text"] == typed


def test_an_answer_that_the_filter_would_stop_stays_out_of_exports(lesson, two, exported):
    lesson.as_teacher(exit_question.ask, "What did you learn?")
    lesson.move(two[0], exit_question.Answer("write to me at zq@example.com"))
    lesson.move(two[1], exit_question.Answer("bots dodge"))
    answers = [(row["text"], row["withheld"]) for row in rows(exported(True)["answers.csv"])]
    assert answers == [("", "1"), ("bots dodge", "0")]
    assert "bots dodge" not in "".join(exported().values())


def test_the_debrief_escapes_a_line_and_drops_it_once_hidden(lesson, two):
    play_pair(lesson, *two, "<b>hello</b>")
    assert "&lt;b&gt;hello" in report(lesson)
    lesson.as_teacher(conduct.hide_line, lesson.round.room_ids[0], 2)
    assert "hello" not in report(lesson)


def test_the_debrief_drops_a_reported_line(lesson, two):
    play_pair(lesson, *two, "pineapple")
    assert "pineapple" in report(lesson)
    lesson.move(two[1], Report(2))
    assert "pineapple" not in report(lesson)


@pytest.mark.parametrize("format", CLASS_FORMATS)
def test_a_rehearsal_is_marked_as_simulated_everywhere(lesson, exported, format):
    lesson.school_class = create_rehearsal(lesson.teacher, 4)
    lesson.start(format=format, minutes=0.5, levels=(2,))
    lesson.wait(95)
    files = exported()
    verdicts = rows(files["verdicts.csv"])
    share = lesson.as_teacher(debrief.debrief).found.overall.share
    assert (share.count, share.total) == (sum(v["right"] == "1" for v in verdicts), len(verdicts))
    assert {row["simulated"] for row in verdicts + rows(files["seats.csv"])} == {"1"}
    assert json.loads(files["class.json"])["simulated"] is True
    assert "Simulated students" in report(lesson)
    assert "small sample" in report(lesson)


def test_the_command_finds_a_class_by_name_or_code(home, tmp_path):
    def run(which):
        return CliRunner().invoke(main, ["export", which, str(tmp_path / "out")])

    assert "no classes" in run("9B").stderr
    home.mkdir()
    lesson = Lesson(home / "classroom.db")
    play_pair(lesson, *lesson.join(2), "hello")
    assert "1 revealed round " in run("9b").stdout
    assert "hello" in (tmp_path / "out" / "report.html").read_text(encoding="utf-8")
    classes.create_class(lesson.teacher, "9B")
    assert lesson.school_class.code[:3] in run("9B").stderr
    assert run(lesson.school_class.code.lower()).exit_code == 0
    assert run("10A").exit_code == 1
    lesson.school.store.close()


def test_a_student_can_use_none_of_the_records(lesson, two):
    class_id = lesson.school_class.id
    for action, *arguments in (
        (debrief.debrief,),
        (debrief.list_spans,),
        (export.zipped_csv, False),
        (export.class_json, False),
        (backup.make_backup,),
        (backup.restore, io.BytesIO()),
        (backup.kept_copies,),
        (backup.restore_copy, 0),
        (backup.delete_copies,),
        (deletion.delete_student, lesson.student(two[1]).id),
        (deletion.delete_class,),
        (deletion.count_games_alone,),
        (deletion.delete_games_alone,),
        (retention.keep_days,),
        (retention.set_keep_days, 7),
    ):
        with pytest.raises(Refused, match="Only the teacher"):
            action(Teacher(lesson.school, two[0], class_id), *arguments)
