import pytest

from tests.browser.driving import wait_until
from turing.bots.persona import builtin_personas
from turing.classroom.experiments import bot_chats
from turing.classroom.people.teacher import Teacher
from turing.classroom.records import deletion
from turing.features.lessons import interview
from turing.game.moves import Refused
from turing.ui.markup import render


def test_only_the_teacher_reads_along_and_deleting_clears_it(lab):
    lesson, reply = (
        lab.lesson,
        lab.chat(lab.zelda, builtin_personas()["eliza"], "i like <b>toast</b>"),
    )
    chat = interview.begin(lesson.school)
    interview.ask(lab.learner(lab.yusuf), chat, "do you have a pet?")
    wait_until(lambda: not chat.is_waiting(lesson.now))

    chats = lesson.as_teacher(bot_chats.class_chats)
    assert chats == [
        ("Yusuf Vance", (("do you have a pet?", chat.answer().line.text),)),
        ("Zelda Quirk", (("i like <b>toast</b>", reply.line.text),)),
    ]
    assert "&lt;b&gt;toast" in render("bot_chats", chats=chats)
    with pytest.raises(Refused):
        bot_chats.class_chats(Teacher(lab.school, lab.zelda, lesson.school_class.id))
    lesson.as_teacher(deletion.delete_student, lesson.student(lab.zelda).id)
    assert lab.school.memory(bot_chats.BotChats).by_student == {}
