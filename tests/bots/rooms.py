"""Made-up rooms and a scripted model, for the bots' tests."""

from concurrent.futures import Future
from dataclasses import replace
from datetime import datetime
from itertools import cycle

from turing.bots.persona import builtin_personas
from turing.bots.player import Player
from turing.bots.reply import reply
from turing.bots.scene import Scene, Today
from turing.game.games import GAMES
from turing.game.room import Line
from turing.game.view import View
from turing.llm.request import Completion

START = datetime(2027, 3, 9, 10, 40).timestamp()


def view_of(*chat, game="free-chat"):
    """Each line is "Speaker: text", or "* text" for an announcement. The bot is Noor."""
    pairs = [(None, s[2:]) if s.startswith("* ") else s.split(": ", 1) for s in chat]
    lines = tuple(Line(n, who, text, START) for n, (who, text) in enumerate(pairs, 1))
    return View(GAMES[game], "Noor", ("Tom", "Noor", "Mia"), lines, START, START)


def persona(key="default", **tricks):
    found = builtin_personas()[key]
    return found.model_copy(update={"tricks": found.tricks.model_copy(update=tricks)})


class Model:
    """Gives these answers in turn, round and round."""

    def __init__(self, *answers, finished=True):
        self.answers, self.finished, self.requests = cycle(answers), finished, []

    def __call__(self, request):
        self.requests.append(request)
        answer = next(self.answers)
        if isinstance(answer, Exception):
            raise answer
        return Completion(answer, "fake", self.finished, 0.1, 10)


class Queue:
    """Stands in for Models. With no model, its jobs hang."""

    ready = True

    def __init__(self, model=None, backlog=1.0):
        self.model, self.futures, self.backlog = model, [], lambda: backlog

    def submit(self, due, job):
        future = Future()
        self.futures.append(future)
        if self.model:
            try:
                future.set_result(job(self.model))
            except Exception as error:
                future.set_exception(error)
        return future


def says(*chat, who=None, model=None, seed=0, game="free-chat", today=None, allowed=bool, later=0):
    view = replace(view_of(*chat, game=game), now=START + later)
    scene = Scene(who or persona(typos=False), seed, today or Today(), view)
    return reply(scene, allowed, model)


def play(script, seconds, who=None, models=None, seed=0, view=None, allowed=bool):
    """A room on a simulated clock, where `script` maps a second to a line."""
    player = Player(who or persona(), seed, models, Today(), allowed)
    view, posts = view or view_of(), []

    def add(speaker, text):
        line = Line(len(view.lines) + 1, speaker, text, view.now)
        return replace(view, lines=(*view.lines, line))

    begin = view.now
    for tick in range(2 * seconds):
        view = replace(view, now=begin + tick / 2)
        if tick / 2 in script:
            view = add(*script[tick / 2].split(": ", 1))
        if line := player.step(view):
            posts.append((tick / 2, line))
            view = add(view.me, line.text)
    return posts, player
