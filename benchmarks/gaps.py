"""Part of bots.py: the gaps between a bot's lines, when real chats are replayed around it.

The clock is simulated and the model answers at once, so this measures the pacing alone.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from dataclasses import replace
from itertools import cycle, groupby, pairwise
from typing import Any, cast

import numpy as np
from real_chats import Row, llmafia, people

from turing.bots.persona import builtin_personas
from turing.bots.player import Player, Today
from turing.game.games import GAMES
from turing.game.room import Line
from turing.game.view import View
from turing.llm.models import Models
from turing.llm.request import Completion, Generate

QUANTILES = [10, 25, 50, 75, 90]


class Recording:
    """Takes the place of Models, and plays back lines that the real model wrote."""

    ready = True

    def __init__(self, texts: list[str]) -> None:
        self.texts = cycle(texts)

    def backlog(self) -> float:
        return 0

    def submit(self, due: float, job: Callable[[Generate], Any]) -> Future[Any]:
        future: Future[Any] = Future()
        future.set_result(job(lambda _: Completion(next(self.texts), "recording", True, 0, 0)))
        return future


def replay(day: list[Row], name: str, player: Player) -> Iterator[float]:
    """The times at which the bot posts, in the seat of `name`."""
    start = day[0]["seconds"]
    players = tuple(dict.fromkeys([name, *(row["speaker"] for row in day)]))
    waiting = [row for row in day if row["speaker"] != name]
    view = View(GAMES["free-chat"], name, players, (), start, start)
    for now in np.arange(start, day[-1]["seconds"], 0.2).tolist():
        said = []
        if line := player.step(replace(view, now=now)):
            said.append((name, line.text))
            yield now
        while waiting and waiting[0]["seconds"] <= now:
            row = waiting.pop(0)
            said.append((row["speaker"], row["text"]))
        for speaker, text in said:
            view = replace(view, lines=(*view.lines, Line(len(view.lines) + 1, speaker, text, now)))


def measure(texts: list[str]) -> dict[str, Any]:
    models = cast(Models, Recording(texts))
    flagships = cycle(persona for persona in builtin_personas().values() if persona.level == 5)
    bot: list[float] = []
    human: list[float] = []
    for seed, rows in enumerate(llmafia().values()):
        for _, group in groupby(rows, key=lambda row: row["day"]):
            day = list(group)
            for name in {row["speaker"] for row in day if not row["is_llm"]}:
                times = [row["seconds"] for row in day if row["speaker"] == name]
                human += [later - earlier for earlier, later in pairwise(times)]
            for name in people(day)[:1]:
                player = Player(next(flagships), seed, models, Today(), lambda text: True)
                bot += [later - earlier for earlier, later in pairwise(replay(day, name, player))]
    ours, theirs = (np.percentile(gaps, QUANTILES).round(1).tolist() for gaps in (bot, human))
    inside = theirs[1] <= ours[2] <= theirs[3] and theirs[0] <= ours[0] and ours[4] <= theirs[4]
    return {"quantiles": QUANTILES, "bot": ours, "people": theirs, "gaps": len(bot), "met": inside}
