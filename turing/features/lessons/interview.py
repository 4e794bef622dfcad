"""A lesson's chat with a bot that the learner knows to be one. Nothing of it is stored."""

from turing.bots.conversation import Conversation, Surroundings
from turing.bots.persona import builtin_personas
from turing.bots.scene import Today
from turing.bots.what_if import NewLine
from turing.classroom.experiments.bot_chats import SayToBot, keep_exchange
from turing.classroom.filter import filter_of
from turing.classroom.people.classes import todays_facts
from turing.classroom.people.learner import Learner
from turing.classroom.school import School

BOT, LEARNER = "Robin", "Sam"
MOST_EXCHANGES = 30
PATIENCE = 30
"""Seconds. After that the rules answer, as they do in a game when the model is late."""


def begin(school: School) -> Conversation:
    return Conversation.between(LEARNER, BOT, school.rng.randrange(2**31), school.clock())


def ask(learner: Learner, chat: Conversation, text: str) -> None:
    school, student = learner.school, learner.student
    question, now = learner.play(SayToBot(text)), school.clock()
    school_class = school.school_class(student.class_id)

    def read_along(answer: NewLine) -> NewLine:
        keep_exchange(school, student.id, question, answer.line.text)
        return answer

    today = Today(school_class.age, todays_facts(school_class, now))
    around = Surroundings(today, filter_of(school, school_class.id).allows, read_along)
    persona = builtin_personas()["default"]
    chat.say(question, persona, now, around, queue=school.lab, owner=student.id, patience=PATIENCE)
