import pytest

from turing.classroom.people import conduct
from turing.classroom.people.teacher import Teacher
from turing.classroom.records import backup, deletion, retention
from turing.classroom.safeguarding import inbox
from turing.errors import Problem
from turing.features.lessons import progress, run
from turing.features.lessons.markbook import markbook
from turing.learning.unit.lessons import lessons
from turing.store.tables import Standing

PREDICT = "eliza", "predict"
EXPLAIN = "eliza", "explain"
VOTE = "eugene", "first-view"


def own(lesson, device, key="eliza"):
    return progress.own_progress(lesson.learner(device))[key]


def on_disk(lesson):
    return b"".join(path.read_bytes() for path in lesson.path.parent.glob("classroom.db*"))


def test_a_question_stays_open_until_it_is_right_and_the_first_try_is_what_counts(lesson):
    (ana,) = lesson.join()
    question = lessons()["eliza"].tasks["predict"]
    lesson.learner(ana).play(progress.Choose(*PREDICT, "WHY CATS"))
    assert not own(lesson, ana).has_done(question)
    for text in ("WHY CATS", "WHY MORE FISH", "WHY WANT"):
        lesson.learner(ana).play(progress.Choose(*PREDICT, text))
    lesson.restart()
    mine = own(lesson, ana)
    assert mine.has_done(question)
    assert mine.tries(question) == ["WHY CATS", "WHY MORE FISH"]
    assert (mine.first_tries.count, mine.first_tries.total) == (0, 1)


def test_a_learner_goes_on_from_the_first_unfinished_step(lesson):
    (ana,) = lesson.join()
    for key in ("talk", "trace"):
        lesson.learner(ana).play(progress.Finish("eliza", key))
    assert (own(lesson, ana).next_step, own(lesson, ana).steps.count) == (2, 2)


def test_the_teacher_sees_each_students_work_and_nobody_else_does(lesson):
    ana, _ = lesson.join(2)
    lesson.learner(ana).play(progress.Choose(*PREDICT, "WHY CATS"))
    lesson.learner(ana).play(progress.Reflect(*EXPLAIN, "It found a keyword"))
    lesson.learner(lesson.device).play(progress.Reflect(*EXPLAIN, "The teacher's own try"))
    book, eliza = lesson.as_teacher(markbook), lessons()["eliza"]
    assert [work["eliza"].steps.count for _, work in book.students] == [1, 0]
    assert book.choices(eliza, eliza.tasks["predict"]) == {"WHY CATS": 1}
    written = [work["eliza"].text(eliza.tasks["explain"]) for _, work in book.students]
    assert written == ["It found a keyword", ""]
    with pytest.raises(Problem, match="Only the teacher"):
        markbook(Teacher(lesson.school, ana, lesson.school_class.id))


def test_a_tally_shows_only_to_a_voter_and_only_when_it_hides_each_vote(lesson):
    *voters, last, abstainer = lesson.join(progress.FEWEST_VOTES + 1)
    for device in voters:
        lesson.learner(device).play(progress.Choose(*VOTE, "Yes"))
    assert not progress.class_vote(lesson.learner(voters[0]), *VOTE)
    for text in ("No", "Yes"):
        lesson.learner(last).play(progress.Choose(*VOTE, text))
    assert progress.class_vote(lesson.learner(last), *VOTE) == {"Yes": 4, "No": 1}
    assert not progress.class_vote(lesson.learner(abstainer), *VOTE)


def test_only_members_of_a_class_whose_lessons_are_open_may_work(lesson):
    ana, removed = lesson.join(2)
    lesson.as_teacher(conduct.set_standing, lesson.student(removed).id, Standing.REMOVED)
    for device in ("a stranger", removed):
        with pytest.raises(Problem):
            lesson.learner(device).play(progress.Finish("eliza", "talk"))
    lesson.as_teacher(run.let_loose, "", False)
    with pytest.raises(Problem, match="closed"):
        lesson.learner(ana).play(progress.Finish("eliza", "talk"))


@pytest.mark.parametrize(
    ("action", "arguments", "message"),
    [
        (progress.Choose, (*PREDICT, "WHY NOT"), "Choose one"),
        (progress.Finish, ("eliza", "nothing"), "no such task"),
        (progress.Finish, ("nothing", "talk"), "no such lesson"),
        (progress.Reflect, (*EXPLAIN, " \n"), "Type your answer"),
        (progress.Reflect, (*EXPLAIN, "a" * 601), "at most 600"),
        (progress.KeepWork, ("eliza", "rules", "a" * 4001), "at most 4000"),
    ],
)
def test_bad_input_is_refused_and_stores_nothing(lesson, action, arguments, message):
    (ana,) = lesson.join()
    with pytest.raises(Problem, match=message):
        lesson.learner(ana).play(action(*arguments))
    assert not own(lesson, ana).rows


def test_a_flood_of_writes_is_refused(lesson):
    (ana,) = lesson.join()
    for _ in range(progress.ACTIONS.amount):
        lesson.learner(ana).play(progress.Finish("eliza", "talk"))
    with pytest.raises(Problem, match="Slow down"):
        lesson.learner(ana).play(progress.Finish("eliza", "talk"))


def test_distress_in_a_lesson_reaches_the_teacher_once(lesson):
    (ana,) = lesson.join()
    for _ in range(2):
        lesson.learner(ana).play(progress.Reflect(*EXPLAIN, "i want to kill myself"))
    (held,) = lesson.as_teacher(inbox.alerts)
    assert held.worrying and own(lesson, ana).rows["explain"].text == held.row.text


def test_a_deleted_students_work_and_name_leave_no_trace(lesson):
    ana, ben = lesson.join(2)
    lesson.as_teacher(conduct.edit_student, lesson.student(ana).id, "Xiomara", None)
    lesson.learner(ana).play(progress.Reflect(*EXPLAIN, "zebra crossing"))
    lesson.learner(ben).play(progress.Reflect(*EXPLAIN, "Xiomara helped me"))
    lesson.as_teacher(deletion.delete_student, lesson.student(ana).id)
    assert b"zebra" not in on_disk(lesson)
    assert b"Xiomara" not in on_disk(lesson)
    assert b"helped me" in on_disk(lesson)


def test_old_work_expires_even_if_its_student_stays(lesson):
    (ana,) = lesson.join()
    lesson.learner(ana).play(progress.Reflect(*EXPLAIN, "zebra crossing"))
    lesson.now += 8 * retention.DAY
    lesson.screen(ana)
    retention.set_keep_days(lesson.teacher, 7)
    assert not own(lesson, ana).rows
    assert b"zebra" not in on_disk(lesson)


def test_a_backup_brings_progress_back(lesson, tmp_path):
    (ana,) = lesson.join()
    lesson.learner(ana).play(progress.Reflect(*EXPLAIN, "first draft"))
    (copy := tmp_path / "copy").write_bytes(backup.make_backup(lesson.teacher))
    lesson.learner(ana).play(progress.Reflect(*EXPLAIN, "second draft"))
    with copy.open("rb") as file:
        backup.restore(lesson.teacher, file)
    assert own(lesson, ana).rows["explain"].text == "first draft"


def test_a_second_debate_or_a_stale_tab_never_replaces_the_first(lesson):
    ana = lesson.learner(*lesson.join())

    def said():
        return progress.own_progress(ana)["trust"].rows["debate"].text.splitlines()

    for part, text in ((0, progress.SIDES[0]), (1, "my case"), (3, "my reply")):
        ana.play(progress.Argue("trust", "debate", part, text))
    first = said()
    assert first[2] in lessons()["trust"].tasks["debate"].lines[:3]
    ana.play(progress.Argue("trust", "debate", 4, progress.SIDES[1]))
    with pytest.raises(Problem, match="moved on"):
        ana.play(progress.Argue("trust", "debate", 0, progress.SIDES[1]))
    assert said() == [*first, progress.SIDES[1]]
