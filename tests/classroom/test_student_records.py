"""Merging, exporting and moving all that is a student's, on a store that has every kind of work."""

import io
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.classroom.lesson import Lesson
from tests.classroom.played import join_as, on_disk
from turing.classroom.gate import play
from turing.classroom.people import classes
from turing.classroom.people.joining import ComeBack, Visitor
from turing.classroom.records import backup, class_file, deletion, export, work
from turing.classroom.records.merging import merge_students, naming_a_student
from turing.classroom.results.gradebook import gradebook_csv
from turing.features.lessons import marking, paper_marks, progress
from turing.features.mirror import fables
from turing.game.moves import Refused
from turing.learning.class_export import load_class
from turing.store.columns import is_under, schema, table_of, under
from turing.store.tables import ClassRow

OLD = Path(__file__).parents[1] / "stores" / "0.1.0.db"
EXPLAIN = "eliza", "explain"


@pytest.fixture
def full(tmp_path):
    """The first release's recorded class, with marks added. Its students are Zelda and Yusuf."""
    (tmp_path / "ours").mkdir()
    lesson = Lesson(Path(shutil.copy(OLD, tmp_path / "ours")))
    lesson.school_class, lesson.now = lesson.school.school_class(1), lesson.now + 10_000
    students = [member.student for member in lesson.as_teacher(classes.roster)]
    for student in students:
        name = student.name.split()[0].lower()
        play(lesson.school, Visitor(name), ComeBack(student.return_code))
        setattr(lesson, name, student.id)
    lesson.move("zelda", progress.Reflect(*EXPLAIN, "Yusuf showed me a quokka keyword"))
    lesson.as_teacher(marking.comment_on, lesson.zelda, *EXPLAIN, "a wombat of an answer")
    lesson.as_teacher(paper_marks.add_paper_work, "Poster", 10, {lesson.zelda: "7"})
    yield lesson
    lesson.school.store.close()


def query(lesson, sql):
    with closing(sqlite3.connect(lesson.path)) as db:
        return db.execute(sql).fetchall()


def counts(lesson):
    top = table_of(ClassRow)
    with lesson.school.store.read() as session:
        run, ours = session.connection().execute, [lesson.school_class.id]
        tables = (table for table in schema().sorted_tables if is_under(table, top))
        return {t.name: len(run(t.select().where(under(t, top, ours))).all()) for t in tables}


def exported(lesson, names):
    return json.loads(lesson.as_teacher(export.class_json, names))


def test_merging_keeps_all_the_work_of_both_and_the_doubles_device(full):
    double = join_as(full, "zelda zizi")
    double_id, moral = full.student(double).id, next(iter(fables.MORALS))
    full.move(double, progress.Choose("eliza", "predict", "WHY MORE FISH"))
    full.move(double, progress.Reflect(*EXPLAIN, "Zizi says it swaps the words"))
    full.move(double, fables.WriteFable(moral, "A snail went home. " * 6))
    full.as_teacher(merge_students, double_id, full.zelda)
    rows = progress.own_progress(full.learner("zelda"))["eliza"].rows
    assert full.student("zelda").id == double_id
    assert (rows["predict"].tries, rows["predict"].done) == (["WHY CATS"], True)
    assert "quokka" in rows["explain"].text and "swaps" in rows["explain"].text
    [(fable,)] = query(full, "select text from fable")
    assert "hare" in fable and "snail" in fable
    assert query(full, "select count(*) from entry") == [(1,)]
    for column in naming_a_student():
        naming = f'select * from "{column.table.name}" where {column.name} = {full.zelda}'
        assert query(full, naming) == []
    full.as_teacher(deletion.delete_student, double_id)
    assert not any(on_disk(full, text) for text in ("quokka", "snail", "wombat", "Poster"))


def test_merging_waits_for_the_round_and_stays_in_the_class(full):
    outsider = full.student(join_as(full, "Zelda", classes.create_class(full.teacher, "7A").code))
    with pytest.raises(Refused, match="not in this class"):
        full.as_teacher(merge_students, full.zelda, outsider.id)
    with pytest.raises(Refused, match="two different"):
        full.as_teacher(merge_students, full.zelda, full.zelda)
    full.start(levels=(2,))
    with pytest.raises(Refused, match="being played"):
        full.as_teacher(merge_students, full.zelda, full.yusuf)
    full.now += 1000
    full.as_teacher(merge_students, full.zelda, full.yusuf)
    assert full.room("yusuf")["reveal"] and exported(full, True)["seats"]


def test_the_export_holds_every_kind_of_work_and_its_words_only_with_names(full, tmp_path):
    named, nameless = exported(full, True), exported(full, False)
    for table in ("progress", "paper_mark", "fable", "spot", "mirror", "own_bot", "version"):
        assert len(named[f"work_{table}"]) == len(nameless[f"work_{table}"]) > 0
    assert {row["student"] for row in named["work_version"]} == {"Zelda Quirk"}
    assert {row["student"][:1] for row in nameless["work_progress"]} == {"W"}
    for private in ("quokka", "wombat", "A hare ran", "Not yet", "Poster", "Zelda"):
        assert private in str(named) and private not in str(nameless)
    assert "Yusuf" not in str(nameless)
    export.write_export(full.school, 1, tmp_path / "out", names=True)
    assert "quokka" in (tmp_path / "out" / "work_progress.csv").read_text(encoding="utf-8")
    assert load_class(tmp_path / "out").rooms and load_class(OLD.with_suffix(".json")).rooms


def test_a_students_record_is_theirs_alone_and_has_safety_records_only_if_asked(full):
    zelda = full.as_teacher(work.student_record, full.zelda, False)
    assert {"student", "message", "verdict", "answer", "game", "fable", "version"} <= {
        *zelda.tables
    }
    text = str(zelda.tables)
    assert "quokka" in text and "Yusuf" not in text and "i am tired" not in text
    assert zelda.student.return_code not in text
    full.move("yusuf", progress.Reflect(*EXPLAIN, "i want to kill myself"))
    assert "kill myself" not in str(exported(full, True))
    for safety in (False, True):
        text = str(full.as_teacher(work.student_record, full.yusuf, safety).tables)
        assert ("where do you live" in text) == ("kill myself" in text) == safety


def test_a_class_opens_whole_beside_a_colleagues_own(full, lesson, pair):
    lesson.say(pair[0], "our own line")
    lesson.now = full.now
    join_as(full, "Xanthe", classes.create_class(full.teacher, "7A").code)
    own, before, saved = lesson.school_class, counts(lesson), full.as_teacher(class_file.save_class)
    assert b"Xanthe" not in saved
    for name in ("9B (copy)", "9B (copy)"):
        lesson.as_teacher(class_file.open_class_file, io.BytesIO(saved))
        lesson.school_class = lesson.as_teacher(classes.list_classes)[0]
        assert (lesson.school_class.name, counts(lesson)) == (name, counts(full))
        assert lesson.as_teacher(gradebook_csv) == full.as_teacher(gradebook_csv)
        theirs, ours = exported(full, True), exported(lesson, True)
        for table in ("messages", "verdicts"):
            for row in theirs[table] + ours[table]:
                del row["room"]
            assert ours[table] == theirs[table]
    assert query(lesson, "pragma foreign_key_check") == []
    assert query(lesson, "select * from spot where item != 'room ' || room_id") == []
    assert (
        query(lesson, "select * from mirror where record not like '%fable-' || fable_id || '%'")
        == []
    )
    machines = "select distinct value from tournament, json_each(machines)"
    seated = "select persona_id from seat join room on room.id = room_id join round on round.id = round_id where tournament_id"  # noqa: E501
    assert set(query(lesson, seated)) - {(None,)} <= set(query(lesson, machines))
    play(lesson.school, Visitor("card"), ComeBack(full.school.student(full.zelda).return_code))
    assert lesson.student("card").name == "Zelda Quirk"
    lesson.school_class = own
    assert counts(lesson) == before


def test_a_file_that_is_not_one_class_changes_nothing(full):
    for content, message in (
        (b"Name\nZelda", "not a Turing Classroom class file"),
        (full.as_teacher(class_file.save_class)[:20_000], "damaged"),
        (full.as_teacher(backup.make_backup), "does not hold one class"),
    ):
        with pytest.raises(Refused, match=message):
            full.as_teacher(class_file.open_class_file, io.BytesIO(content))
    assert len(full.as_teacher(classes.list_classes)) == 2
