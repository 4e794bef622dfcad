"""Marking, the quiz and the gradebook."""

import csv
import io

import pytest
from markupsafe import Markup

from turing.classroom.people import class_list, conduct
from turing.classroom.people.teacher import Teacher
from turing.classroom.records import class_file, merging, retention, work
from turing.classroom.results.gradebook import Grade, gradebook, gradebook_csv
from turing.features.lessons import marking, paper_marks, progress, quiz
from turing.features.lessons.terms import with_terms
from turing.game.moves import Refused
from turing.learning.unit.lessons import lessons
from turing.learning.unit.quiz import quiz as questions

EXPLAIN = "eliza", "explain"
ELIZA = lessons()["eliza"]
EXTRAS = [task for step in ELIZA.extras for task in step.tasks]
ASKED = [question for question in ELIZA.questions if question.answer and question not in EXTRAS]
QUIZ = list(questions().values())


def answer_rightly(lesson, device):
    for question in ASKED:
        lesson.move(device, progress.Choose("eliza", question.key, question.answer.text))


def row_of(lesson, device):
    return progress.own_progress(lesson.learner(device))["eliza"].rows["explain"]


def mark(lesson, device, given, read):
    place = lesson.student(device).id, *EXPLAIN, marking.version_of(read)
    lesson.as_teacher(marking.give_mark, *place, given)


def totals(lesson):
    book = lesson.as_teacher(gradebook)
    return [book.total(student) for student in book.students]


@pytest.mark.parametrize(
    ("text", "done"),
    [
        ("idk", False),
        ("I really don’t know sorry miss", False),
        ("a a a a a a", False),
        ("It copies my words", True),
        ("I don't know, maybe it finds a keyword", True),
        ("它只是重复我说的话", True),
    ],
)
def test_a_non_answer_is_kept_but_does_not_finish_the_step(lesson, text, done):
    (ana,) = lesson.join()
    lesson.move(ana, progress.Reflect(*EXPLAIN, text))
    assert (row_of(lesson, ana).text, row_of(lesson, ana).done) == (text, done)


def test_a_mark_is_for_the_answer_that_was_read_and_counts_until_the_next(lesson):
    (ana,) = lesson.join()
    lesson.move(ana, progress.Reflect(*EXPLAIN, "first"))
    lesson.move(ana, progress.Reflect(*EXPLAIN, "second"))
    mark(lesson, ana, 1, read="first")
    assert marking.is_waiting(row_of(lesson, ana))
    assert totals(lesson) == [Grade(1, len(ASKED) + 2)]
    mark(lesson, ana, 2, read="second")
    lesson.move(ana, progress.Reflect(*EXPLAIN, "second"))
    assert marking.current_mark(row_of(lesson, ana)) == 2


def test_the_total_counts_what_the_class_was_set_and_lists_what_was_missed(lesson):
    marked, unmarked, silent, away, on_paper = lesson.join(5)
    for device in (marked, unmarked, silent):
        answer_rightly(lesson, device)
    for device in (marked, unmarked):
        lesson.move(device, progress.Reflect(*EXPLAIN, "It copies my words"))
    mark(lesson, marked, 1, read="It copies my words")
    lesson.move(marked, progress.Choose("eugene", "first-view", "Yes"))
    lesson.as_teacher(
        paper_marks.set_paper_marks, "Lesson 2", 10, {lesson.student(on_paper).id: "7,5"}
    )
    n = len(ASKED)
    expected = [Grade(n + 1, n + 2), Grade(n, n), Grade(n, n + 2), Grade(0, 0), Grade(7.5, 10)]
    assert totals(lesson) == expected
    book = lesson.as_teacher(gradebook)
    assert [book.missed(student) for student in book.students] == [[], [], [], ["Lesson 2"], []]
    assert book.students[3].id == lesson.student(away).id


def test_the_spreadsheet_has_plain_numbers_and_no_formulas(lesson):
    (ana,) = lesson.join()
    ana_id = lesson.student(ana).id
    lesson.as_teacher(conduct.edit_student, ana_id, "=Zoë", None)
    lesson.as_teacher(paper_marks.add_paper_work, "=Poster", 6, {ana_id: " 5/6 "})
    lesson.as_teacher(paper_marks.add_paper_work, "Total", 4, {ana_id: "0"})
    [row] = csv.DictReader(io.StringIO(lesson.as_teacher(gradebook_csv).decode("utf-8-sig")))
    assert (row["Student"], row["'=Poster"], row["'=Poster out of"]) == ("'=Zoë", "5", "6")
    assert (row["Total"], row["Total out of"], row["Total %"]) == ("5", "10", "50")


@pytest.mark.parametrize("typed", ["11", "-1", "B+", "7/20", "nan"])
def test_a_bad_paper_mark_names_the_student_and_saves_none(lesson, typed):
    ids = [lesson.student(device).id for device in lesson.join(2)]
    with pytest.raises(Refused, match="Student 1's mark"):
        lesson.as_teacher(paper_marks.add_paper_work, "Poster", 10, {ids[0]: "3", ids[1]: typed})
    assert lesson.as_teacher(paper_marks.paper_marks) == {}


def test_comments_and_paper_marks_expire(lesson):
    (ana,) = lesson.join()
    ana_id = lesson.student(ana).id
    lesson.as_teacher(marking.comment_on, ana_id, *EXPLAIN, "wombat")
    lesson.as_teacher(paper_marks.add_paper_work, "wombat", 10, {ana_id: "3"})
    lesson.now += 8 * retention.DAY
    lesson.screen(ana)
    retention.set_keep_days(lesson.teacher, 7)
    assert b"wombat" not in b"".join(path.read_bytes() for path in lesson.path.parent.iterdir())


def choose(lesson, device, question, right=True):
    choice = next(choice for choice in question.choices if choice.right == right)
    lesson.now += 10
    lesson.move(device, quiz.AnswerQuiz(question.key, choice.text))
    return choice


def test_the_quiz_is_marked_and_answers_cannot_change_once_results_are_out(lesson):
    ana, ben, away = lesson.join(3)
    with pytest.raises(Refused, match="closed"):
        choose(lesson, ana, QUIZ[0])
    lesson.as_teacher(quiz.set_open, True)
    choose(lesson, ana, QUIZ[1], right=False)
    for question in QUIZ:
        choose(lesson, ana, question)
    wrong = [choose(lesson, device, QUIZ[0], right=False) for device in (ana, ben)]
    lesson.as_teacher(quiz.set_open, False)
    assert lesson.as_teacher(quiz.class_quiz).misconceptions == [(wrong[0].misconception, 2)]
    assert totals(lesson) == [Grade(len(QUIZ) - 1, len(QUIZ)), Grade(0, len(QUIZ)), Grade(0, 0)]
    lesson.now += 100
    lesson.as_teacher(quiz.set_open, True)
    choose(lesson, away, QUIZ[0])
    with pytest.raises(Refused, match="closed"):
        choose(lesson, ben, QUIZ[0])


def test_a_student_with_extra_time_has_as_long_again_for_the_quiz(lesson):
    slow, other = lesson.join(2)
    lesson.as_teacher(class_list.set_support, lesson.student(slow).id, "extra_time", True)
    lesson.as_teacher(quiz.set_open, True)
    for device in (slow, other) * 2:
        choose(lesson, device, QUIZ[0])
    lesson.as_teacher(quiz.set_open, False)
    with pytest.raises(Refused, match="closed"):
        choose(lesson, other, QUIZ[1])
    choose(lesson, slow, QUIZ[1])
    lesson.now += 10
    with pytest.raises(Refused, match="closed"):
        choose(lesson, slow, QUIZ[2])


def test_a_term_is_tappable_once_and_never_inside_code():
    html = with_terms(Markup("<p><code>token</code> A Token is a token.</p>"))
    assert html.count("<button") == 1 and ">Token</button>" in html


def test_a_student_can_use_none_of_it(lesson):
    (ana,) = lesson.join()
    ana_id = lesson.student(ana).id
    for action, *arguments in (
        (gradebook,),
        (marking.give_mark, ana_id, *EXPLAIN, 0, 2),
        (paper_marks.set_paper_marks, "Quiz", 10, {ana_id: "10"}),
        (quiz.set_open, True),
        (quiz.class_quiz,),
        (class_list.add_students, ["Will"]),
        (class_list.reset_card, ana_id),
        (class_list.set_support, ana_id, "extra_time", True),
        (merging.merge_students, ana_id, ana_id),
        (work.student_record, ana_id, True),
        (class_file.save_class,),
        (class_file.open_class_file, io.BytesIO()),
    ):
        with pytest.raises(Refused, match="Only the teacher"):
            action(Teacher(lesson.school, ana, lesson.school_class.id), *arguments)
