"""One person talking to one bot outside a round: on the projector, in a lesson, lab or notebook."""

import math
import threading
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Self

from turing.bots.cost import cost
from turing.bots.persona import Persona
from turing.bots.reply import Allowed
from turing.bots.scene import Scene, Today
from turing.bots.utterance import Cause
from turing.bots.what_if import NewLine, next_line
from turing.game.games import GAMES
from turing.game.moves import Refused
from turing.game.room import Line
from turing.game.view import View
from turing.llm.jobs import LAST
from turing.llm.lab_queue import Experiment, LabQueue
from turing.llm.request import Generate

MOST_LINES = 400
SHRUG = "?"


@dataclass(frozen=True)
class Surroundings:
    """What a class adds to a conversation. Give it afresh with each line, since it changes."""

    today: Today = field(default_factory=Today)
    allowed: Allowed = lambda text: True
    shown: Callable[[NewLine], NewLine] = lambda new: new
    """Is given each answer once, to hide real names in it or to let the teacher read along."""


@dataclass(frozen=True)
class Question:
    scene: Scene
    around: Surroundings
    give_up_at: float


@dataclass
class Conversation:
    view: View
    """The bot's. It may begin with lines from a game."""
    you: str
    seed: int
    may_be_silent: bool = False
    """Otherwise a bot with nothing to say shrugs."""
    answers: list[tuple[str, NewLine]] = field(default_factory=list)
    """What you said each time, and the bot's answer with its cause."""
    asked: str = ""
    """Your line that is waiting for its answer."""
    job: Experiment[NewLine] | None = None
    """The model's work on the latest answer: it tells of a place in the queue, or of a problem."""
    _question: Question | None = None
    _lock: threading.RLock = field(default_factory=threading.RLock)

    @classmethod
    def between(cls, you: str, bot: str, seed: int, now: float, **view: Any) -> Self:
        """`view` changes the bot's view of the chat, such as its `game` or its first `lines`."""
        empty = View(GAMES["free-chat"], bot, (you, bot), (), now, now)
        return cls(replace(empty, **view), you, seed)

    def say(
        self,
        text: str,
        persona: Persona,
        now: float,
        around: Surroundings | None = None,
        *,
        queue: LabQueue | None = None,
        owner: Hashable = None,
        due: float = LAST,
        patience: float = math.inf,
    ) -> None:
        """Never waits. With no text, the bot speaks anyway.

        The model writes in the `owner`'s turn or, given a time that it is `due`, as a live bot's
        does. Rules answer if it fails, or has not answered after `patience` seconds.
        """
        with self._lock:
            if self._question:
                raise Refused("Wait for the answer first.")
            around, self.asked, self.job = around or Surroundings(), text, None
            self._add(self.you, text, now)
            scene = Scene(persona, self.seed, around.today, self.view)
            self._question = Question(scene, around, now + patience)

            def work(generate: Generate | None) -> Iterator[NewLine]:
                # A copy, so that the model's thread and the stand-in do not share their luck.
                yield next_line(replace(scene), generate, around.allowed, scene.view.now)

            if queue and queue.has_model and persona.needs_model:
                self.job = queue.start(
                    owner or ("conversation", id(self)), "chat", work, 1, cost, due=due
                )

    def is_waiting(self, now: float) -> bool:
        """Takes in the answer, if it has come."""
        with self._lock:
            if not self._question:
                return False
            if self.job and self.job.running and now <= self._question.give_up_at:
                return True
            self.answer()
            return False

    def answer(self, generate: Generate | None = None) -> NewLine:
        """The answer as it stands: the model's if it is ready and still allowed, or else a rule's.

        Given `generate`, this waits for that model instead, and raises its errors.
        """
        with self._lock:
            question, self._question = self._question, None
            if not question:
                return self.answers[-1][1]
            scene, allowed = question.scene, question.around.allowed
            written = list(self.job.results) if self.job else []
            self.stop()
            if written and (not written[0].line.text or allowed(written[0].line.text)):
                new = written[0]
            else:
                new = next_line(scene, generate, allowed, scene.view.now)
            if not (new.line.text or self.may_be_silent):
                new = NewLine(replace(new.line, text=SHRUG), Cause("script"), ())
            new = question.around.shown(new)
            self._add(self.view.me, new.line.text, new.line.at)
            self.answers = [*self.answers, (self.asked, new)][-MOST_LINES // 2 :]
            self.asked = ""
            return new

    def stop(self) -> None:
        """Give up the place in the model's queue."""
        if self.job:
            self.job.cancel()

    def _add(self, speaker: str, text: str, at: float) -> None:
        lines, now = self.view.lines, max(self.view.now, at)
        if text:
            line = Line(lines[-1].number + 1 if lines else 1, speaker, text, now)
            lines = (*lines, line)[-MOST_LINES:]
        self.view = replace(self.view, lines=lines, now=now)
