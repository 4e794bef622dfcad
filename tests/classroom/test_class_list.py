"""Reading a class list, signing in from it, and support for one student."""

import io
from itertools import permutations

import pytest

from tests.classroom.played import end_chat, join_as
from turing.classroom.gate import play
from turing.classroom.people import class_list, classes, codes, devices
from turing.classroom.people.joining import Arrive, ComeBack, Join, Pictures, Visitor
from turing.classroom.people.name_lists import names_in, names_in_file
from turing.errors import Problem
from turing.game.moves import Refused
from turing.store.tables import Standing

NAMES = ["Zoë Müller", "Seán O'Brien", "Zoë Müller"]


@pytest.mark.parametrize(
    "text",
    [
        "Zoë Müller\n\n  Seán   O'Brien \nZoe\u0308 Müller",
        "1. Müller, Zoë\n2. O'Brien, Seán\n3. Müller, Zoë",
        "Zoë\tMüller\nSeán\tO'Brien\nZoë\tMüller",
        "Zoë Müller <z@example.org>\nSeán O'Brien <s@example.org>\nZoë Müller",
        'Name\nMüller, Zoë\n"O\'Brien, Seán"\nZoë Müller',
        "Last Name,First Name,Email Address,Quiz\n,,Points,10\nClass average,,,7\n"
        "Müller,Zoë,z@example.org,7\nO'Brien,Seán,s@example.org,\nMüller,Zoë,y@example.org,7",
        "Class 9B, autumn;;\n\nParent name;Student name;Form\nA Müller;Müller, Zoë;9B\n"
        "B O'Brien;O'Brien, Seán;9B\nParent name;Student name;Form\nC Müller;Müller, Zoë;9B",
        'Class name,9B\n"Surname, First name",Year\n"Müller, Zoë",9\n'
        '"O\'Brien, Seán",9\n"Müller, Zoë",9\nTotal,3',
        "Student\tPreferred Forename\tLegal Surname\n17\tZoë\tMüller\n18\tSeán\tO'Brien\n"
        "19\tZoë\tMüller",
    ],
)
def test_a_list_reads_the_same_however_it_was_saved(text):
    saved = text.replace("\n", "\r\n").encode("utf-8-sig")
    assert names_in(text) == names_in_file(io.BytesIO(saved)) == NAMES


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Zoë".encode("cp1252"), "not UTF-8"),
        ("Name\nZoe".encode("utf-16"), "not UTF-8"),
        ("Name\nZoe".encode("utf-16-le"), "not UTF-8"),
        (b"PK\x03\x04", "workbook"),
        (b"Ana,Lee,Green", "Line 1 has several columns"),
        (b"Ana,9B", "Line 1 has several columns"),
        (b"Name,Form\nLee, Ana,9B", "Line 2 has more cells"),
        (b"Ana\nben@example.org", "Line 2 has"),
        (b"Ana\n" + b"x" * 41, "line 2 can be at most"),
        (b"Name\n", "no names"),
        (b"Ana\n" * 501, "can have 500"),
        (b"a" * 500_001, "far more"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_list_that_cannot_be_read_says_why(content, message):
    with pytest.raises(Problem, match=message):
        names_in_file(io.BytesIO(content))


@pytest.fixture
def listed(lesson):
    lesson.as_teacher(class_list.add_students, NAMES)
    return sorted(
        (member.student for member in lesson.as_teacher(classes.roster)), key=lambda s: s.id
    )


def tap(lesson, name, pictures):
    device = devices.new_token()
    play(lesson.school, Visitor(device), Pictures(lesson.school_class.code, name, list(pictures)))
    return device


def test_the_pictures_on_printed_cards_never_change():
    assert codes.pictures_of("CDFGHJKM") == ["cat", "ball", "frog"]


def test_a_list_given_twice_adds_only_who_is_new(lesson, listed):
    lesson.as_teacher(class_list.add_students, ["muller zoe", *NAMES[1:], "Will"])
    assert len(lesson.as_teacher(classes.roster)) == 4


def test_the_start_of_a_name_and_its_pictures_sign_in_and_only_those_here_are_dealt(lesson, listed):
    first = tap(lesson, "ZO", codes.pictures_of(listed[2].return_code))
    second = tap(lesson, "obri", codes.pictures_of(listed[1].return_code))
    assert [lesson.student(device).id for device in (first, second)] == [listed[2].id, listed[1].id]
    lesson.start()
    assert set(lesson.round.students) == {listed[1].id, listed[2].id}


def test_the_class_code_tells_nothing_of_who_is_on_the_list(lesson, listed):
    wrong = codes.pictures_of(listed[0].return_code)[:2]

    def answers(name):
        heard = [play(lesson.school, Visitor(name), Arrive(lesson.school_class.code, name))]
        for _ in range(10):
            with pytest.raises(Refused) as refusal:
                tap(lesson, name, wrong)
            heard.append(str(refusal.value))
        return heard

    assert answers("Zoë") == answers("Xavier")
    assert len(lesson.as_teacher(classes.roster)) == len(NAMES)


def test_wrong_tries_are_limited_on_every_device_until_a_new_card(lesson, listed):
    sean, right = listed[1], codes.pictures_of(listed[1].return_code)
    phone = tap(lesson, "Sean", right)
    guesses = (guess for guess in permutations(codes.PICTURES, 3) if list(guess) != right)
    for name in ["se", "sea", "Seán O", "SEAN"] * 2:
        with pytest.raises(Refused, match="do not go together"):
            tap(lesson, name, next(guesses))
    join_as(lesson, "Selma")
    with pytest.raises(Refused, match="Too many"):
        tap(lesson, "Sean", right)
    lesson.as_teacher(class_list.reset_card, sean.id)
    assert not devices.identify(lesson.school, phone).student
    with pytest.raises(Refused, match="not right"):
        play(lesson.school, Visitor("old card"), ComeBack(sean.return_code))
    new = codes.pictures_of(lesson.school.student(sean.id).return_code)
    assert lesson.student(tap(lesson, "Sean", new)).id == sean.id


def test_someone_who_is_not_on_the_list_waits_to_be_let_in(lesson, listed):
    assert lesson.student(join_as(lesson, "Will")).standing is Standing.PENDING


def test_with_no_list_a_known_name_is_asked_and_its_sleeping_device_is_not_dealt(lesson):
    code = lesson.school_class.code
    assert play(lesson.school, Visitor("old"), Arrive(code, "Sam Jones")) is None
    lesson.now += 600
    assert play(lesson.school, Visitor("new"), Arrive(code, "sam")) == "namesake"
    assert len(lesson.as_teacher(classes.roster)) == 1
    play(lesson.school, Visitor("new"), Join(code, "sam"))
    lesson.start()
    assert list(lesson.round.students) == [lesson.student("new").id]


def test_extra_time_is_one_students_and_changes_nothing_that_another_sees(lesson):
    slow, other, late = lesson.join(3)
    lesson.as_teacher(class_list.set_support, lesson.student(slow).id, "extra_time", True)
    lesson.start(bot_chance=0)
    end_chat(lesson)
    ended = lesson.now
    assert [lesson.room(each)["deadline"] - ended for each in (slow, other)] == [120, 60]
    lesson.judge(other)
    assert lesson.room(other)["deadline"] == ended + 60
    lesson.now += 119
    with pytest.raises(Refused, match="Time ran out"):
        lesson.judge(late)
    lesson.judge(slow)
    lesson.now += 1
    assert lesson.room(other)["reveal"]["tally"]["verdicts"] == 2
    assert "stretch" not in str(lesson.screen(other))


def test_suggested_questions_reach_one_student_and_pass_the_filter(lesson):
    helped, other = lesson.join(2)
    lesson.as_teacher(class_list.set_support, lesson.student(helped).id, "suggestions", True)
    lesson.start(bot_chance=0)
    offered = lesson.room(helped)["suggestions"]
    assert len(offered) == 3 and not lesson.room(other)["suggestions"]
    for text in offered:
        lesson.say(helped, text)
    assert lesson.texts(other) == offered != lesson.room(helped)["suggestions"]
