import threading

import pytest

from turing.bots.conversation import SHRUG, Conversation, Surroundings
from turing.bots.persona import parse_persona
from turing.game.moves import Refused
from turing.llm.lab_queue import MODEL_FAILED, LabQueue

BOT = parse_persona('title = "Plain"\nabout = "No tricks."', "plain")


@pytest.fixture
def chat():
    return Conversation.between("Sam", "Robin", seed=1, now=0)


@pytest.fixture
def queue(fake, open_models):
    return LabQueue(open_models(), lambda: False)


def test_the_model_answers_and_is_shown_what_was_said_before(chat, queue, fake, eventually):
    for text in "my rabbit is called waffles", "tell me about the rabbit":
        chat.say(text, BOT, 0, queue=queue)
        eventually(lambda: not chat.is_waiting(0))
    assert [line.speaker for line in chat.view.lines] == ["Sam", "Robin"] * 2
    assert chat.answers[0][1].line.text == "i had pasta"
    assert "waffles" in fake.requests[-1]["prompt"]


def test_rules_answer_once_for_a_late_model_and_a_second_question_waits(chat, queue, fake):
    fake.mode = "hang"
    chat.say("what is on the wall", BOT, 0, queue=queue, patience=30)
    with pytest.raises(Refused, match="Wait"):
        chat.say("what is on the wall", BOT, 0, queue=queue)
    assert [chat.is_waiting(now) for now in (29, 31, 31)] == [True, False, False]
    [(asked, answer)] = chat.answers
    assert asked == "what is on the wall" and answer.cause.stand_in


def test_rules_answer_for_a_failing_model_and_the_job_says_why(chat, queue, fake, eventually):
    fake.mode = "error"
    chat.say("what is on the wall", BOT, 0, queue=queue)
    eventually(lambda: not chat.is_waiting(0))
    assert chat.answer().cause.stand_in and chat.job.problem == MODEL_FAILED


def test_a_word_blocked_while_the_model_wrote_is_not_shown(chat, queue, eventually):
    blocked = []
    around = Surroundings(allowed=lambda text: text not in blocked)
    chat.say("what is on the wall", BOT, 0, around, queue=queue)
    eventually(lambda: chat.job.results)
    blocked.append("i had pasta")
    assert chat.answer().line.text != "i had pasta"


@pytest.mark.parametrize(("may_be_silent", "text"), [(False, SHRUG), (True, "")])
def test_a_bot_with_nothing_to_say_shrugs_unless_it_may_be_silent(chat, may_be_silent, text):
    chat.may_be_silent = may_be_silent
    chat.say("hi", BOT, 0, Surroundings(allowed=lambda text: False))
    assert chat.answer().line.text == text


def test_a_conversation_that_is_due_goes_before_learners(chat, queue, fake, eventually):
    go = threading.Event()
    busy = queue.models.submit(0, lambda _: go.wait(30))
    eventually(busy.running)
    urgent = Conversation.between("Judge", "Robin", seed=1, now=0)
    chat.say("what is on the wall", BOT, 0, queue=queue)
    eventually(lambda: queue.place(chat.job))
    urgent.say("what is on the floor", BOT, 0, queue=queue, due=45)
    eventually(lambda: queue.place(urgent.job))
    assert [queue.place(each.job) for each in (urgent, chat)] == [2, 3]
    go.set()
