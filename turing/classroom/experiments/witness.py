"""The bot's side of the projector game. It answers each question once, and is never waited for."""

import logging
from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import replace
from functools import partial

from turing.bots.batch import Chat, Said
from turing.bots.reply import Allowed, reply
from turing.bots.scene import Scene
from turing.bots.utterance import Cause, Utterance
from turing.classroom.experiments.show_of_hands import JUDGE, Exchange
from turing.game.formats import FORMATS, Role
from turing.game.games import GAMES
from turing.game.view import View
from turing.llm.models import Models
from turing.llm.request import ModelError

# An empty side would give the bot away, so it says this if the filter stops all else.
SHRUG = Utterance("?", Cause("script"))


def witness_view(
    name: str, side: str, exchanges: Sequence[Exchange], question: str, now: float
) -> View:
    """The questions and the bot's own answers. It never reads the volunteer's."""
    chat = []
    for each in exchanges:
        chat += [
            Said(speaker=JUDGE, text=each.question),
            Said(speaker=name, text=each.answers[side]),
        ]
    chat.append(Said(speaker=JUDGE, text=question))
    view = Chat(name=name, chat=chat).view(GAMES["free-chat"], now)
    return replace(view, format=FORMATS["imitation"], role=Role.WITNESS)


class Writing:
    def __init__(self, scene: Scene, allowed: Allowed, models: Models | None, due: float) -> None:
        self.scene, self._allowed = scene, allowed
        self._future: Future[Utterance | None] | None = None
        if models and scene.persona.needs_model:
            # A copy, so that the model's thread and the stand-in do not share their luck.
            self._future = models.submit(due, partial(reply, replace(scene), allowed))

    @property
    def is_done(self) -> bool:
        return not self._future or self._future.done()

    def cancel(self) -> None:
        if self._future:
            self._future.cancel()

    def collect(self) -> Utterance:
        """The model's line if it is ready and still allowed, or else the stand-in's."""
        line = self._written()
        if line and self._allowed(line.text):
            return line
        return reply(self.scene, self._allowed, None) or SHRUG

    def _written(self) -> Utterance | None:
        future = self._future
        if not future or future.cancel() or not future.done():
            return None
        if error := future.exception():
            if not isinstance(error, ModelError):
                logging.getLogger(__name__).error("A bot failed to write", exc_info=error)
            return None
        return future.result()
