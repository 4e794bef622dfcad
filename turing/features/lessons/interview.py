"""A lesson's chat with a bot that the learner knows to be one. Nothing of it is stored."""

from dataclasses import dataclass, field

from turing.bots.batch import Chat, Said
from turing.bots.persona import builtin_personas
from turing.bots.scene import Scene, Today
from turing.bots.utterance import Utterance
from turing.classroom.experiments.bot_chats import SayToBot, keep_exchange
from turing.classroom.experiments.witness import Writing
from turing.classroom.filter import filter_of
from turing.classroom.people.classes import todays_facts
from turing.classroom.people.learner import Learner
from turing.game.games import GAMES
from turing.game.moves import Refused
from turing.llm.jobs import LAST

BOT, LEARNER = "Robin", "Sam"
MOST_EXCHANGES = 30
PATIENCE = 30
"""Seconds. After that the rules answer, as they do in a game when the model is late."""


@dataclass
class Interview:
    seed: int
    exchanges: list[tuple[str, Utterance]] = field(default_factory=list)
    question: str = ""
    """Waiting for its answer."""
    writing: Writing | None = None
    asked_at: float = 0

    def ask(self, learner: Learner, text: str) -> None:
        school = learner.school
        school_class = school.school_class(learner.class_id)
        if self.writing:
            raise Refused("Wait for the answer first.")
        question, now = learner.play(SayToBot(text)), school.clock()
        del self.exchanges[:-MOST_EXCHANGES]
        chat = [
            Said(speaker=speaker, text=line)
            for asked, answer in self.exchanges
            for speaker, line in ((LEARNER, asked), (BOT, answer.text))
        ]
        chat.append(Said(speaker=LEARNER, text=question))
        view = Chat(name=BOT, chat=chat).view(GAMES["free-chat"], now)
        today = Today(school_class.age, todays_facts(school_class, now))
        self.writing = Writing(
            Scene(builtin_personas()["default"], self.seed, today, view),
            filter_of(school, school_class.id).allows,
            school.models,
            LAST,
        )
        self.question, self.asked_at = question, now

    def is_waiting(self, learner: Learner) -> bool:
        """Takes in the answer, if it has come."""
        school, student = learner.school, learner.student
        if self.writing and (self.writing.is_done or school.clock() > self.asked_at + PATIENCE):
            self.exchanges.append((self.question, self.writing.collect()))
            keep_exchange(school, student.id, self.question, self.exchanges[-1][1].text)
            self.question, self.writing = "", None
        return bool(self.writing)
