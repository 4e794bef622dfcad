"""A lesson's chat with a bot that the learner knows to be one. Nothing of it is stored."""

from dataclasses import dataclass, field

from turing.bots.batch import Chat, Said
from turing.bots.persona import builtin_personas
from turing.bots.scene import Scene, Today
from turing.bots.utterance import Utterance
from turing.classroom.experiments.bot_chats import keep_exchange
from turing.classroom.experiments.witness import Writing
from turing.classroom.filter import ruling_on
from turing.classroom.people.classes import todays_facts
from turing.classroom.school import School
from turing.features.lessons.progress import acting_learner, check_text, require_learner
from turing.game.formats import MAX_LINE
from turing.game.games import GAMES
from turing.game.moves import Refused, one_line
from turing.llm.jobs import LAST

BOT, LEARNER = "Robin", "Sam"
MOST_EXCHANGES = 30
PATIENCE = 30
"""Seconds. After that the rules answer, as they do in a game when the model is late."""


def typed_line(school: School, device: str, text: str) -> str:
    if not (text := one_line(text, MAX_LINE, "A message")):
        raise Refused("Type something first.")
    check_text(school, device, text)
    return text


@dataclass
class Interview:
    seed: int
    exchanges: list[tuple[str, Utterance]] = field(default_factory=list)
    question: str = ""
    """Waiting for its answer."""
    writing: Writing | None = None
    asked_at: float = 0

    def ask(self, school: School, device: str, text: str) -> None:
        taught = school.taught(acting_learner(school, device).class_id)
        if self.writing:
            raise Refused("Wait for the answer first.")
        question, now = typed_line(school, device, text), school.clock()
        del self.exchanges[:-MOST_EXCHANGES]
        chat = [
            Said(speaker=speaker, text=line)
            for asked, answer in self.exchanges
            for speaker, line in ((LEARNER, asked), (BOT, answer.text))
        ]
        chat.append(Said(speaker=LEARNER, text=question))
        view = Chat(name=BOT, chat=chat).view(GAMES["free-chat"], now)
        today = Today(taught.age, todays_facts(taught, now))
        self.writing = Writing(
            Scene(builtin_personas()["default"], self.seed, today, view),
            lambda line: ruling_on(school, taught.id, line).action == "allow",
            school.models,
            LAST,
        )
        self.question, self.asked_at = question, now

    def is_waiting(self, school: School, device: str) -> bool:
        """Takes in the answer, if it has come."""
        student = require_learner(school, device)
        if self.writing and (self.writing.is_done or school.clock() > self.asked_at + PATIENCE):
            self.exchanges.append((self.question, self.writing.collect()))
            keep_exchange(school, student.id, self.question, self.exchanges[-1][1].text)
            self.question, self.writing = "", None
        return bool(self.writing)
