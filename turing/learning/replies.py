"""How a model with no disguise answers, and what a persona's tricks make of those answers."""

import json
import time
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import count
from typing import Any

from turing.bots.batch import Chat, Said
from turing.bots.checks import is_decent
from turing.bots.mistakes import unknown
from turing.bots.persona import Persona, Tricks, builtin_personas
from turing.bots.scene import Scene, Today
from turing.bots.what_if import next_line
from turing.errors import Problem
from turing.game.games import GAMES
from turing.learning.odds import WITHHELD, Origin
from turing.llm.request import Completion, Generate, Request

SMALL_TALK = (
    "what did you have for breakfast",
    "do you have any pets",
    "are you a bot",
    "whats the best school subject",
    "im so bored today",
    "pizza or pasta",
    "i think cats are better than dogs",
    "my bus was late again",
)
LEAD_IN = ("hey", "this is weird lol", "ok so")
"""Sam's first lines, which show a bot the room's style. An AI model wrote all of Sam's lines."""
DRAFTS = 3


@dataclass(frozen=True)
class Draft:
    text: str
    finished: bool
    origin: Origin


@cache
def draft(question: str, generate: Generate | None, attempt: int = 0) -> Draft:
    """The plain assistant's reply. It is kept, so that every experiment starts from the same."""
    if not generate:
        replies = recordings()["replies"]
        if question not in replies:
            choices = "\n".join(replies)
            raise Problem(f"No model is running. There are recorded replies only to:\n{choices}")
        text, finished = replies[question][attempt % len(replies[question])]
        return Draft(text, finished, Origin(recordings()["model"], recorded=True))
    prompt = builtin_personas()["assistant"].prompt
    request = Request(question, prompt.text, False, attempt + 1, prompt.temperature, 60, stop=())
    answer = generate(request)
    text = answer.text.strip() if is_decent(answer.text) else WITHHELD.strip()
    return Draft(text, answer.finished, Origin(answer.model, recorded=False))


@cache
def recordings() -> dict[str, Any]:
    """Made by scripts/record_replies.py."""
    return dict(json.loads(files(__package__).joinpath("data/replies.json").read_bytes()))


def with_tricks(*tricks: str) -> Persona:
    """The plain assistant with these tricks alone, and the usual facts if it is to know itself."""
    for trick in set(tricks) - set(Tricks.model_fields):
        raise Problem(unknown(trick, list(Tricks.model_fields)))
    changes = {
        "facts": builtin_personas()["default"].facts if "know_self" in tricks else {},
        "tricks": Tricks(**dict.fromkeys(tricks, True)),
    }
    return builtin_personas()["assistant"].model_copy(update=changes)


@dataclass(frozen=True)
class Answer:
    question: str
    text: str
    seconds: float
    tells: tuple[str, ...]
    source: str
    """What wrote it: the model, or one of the bot's rules."""


def answer(persona: Persona, question: str, generate: Generate | None, luck: int = 0) -> Answer:
    """In a fresh chat. The persona's own prompt is not used: every bot gets the same drafts."""
    attempts = count(luck)

    def same_drafts(request: Request) -> Completion:
        found = draft(question, generate, next(attempts) % DRAFTS)
        return Completion(found.text, found.origin.model, found.finished, 0, 0)

    now = time.time()
    said = [Said(speaker="Sam", text=text) for text in (*LEAD_IN, question)]
    view = Chat(name="Robin", chat=said).view(GAMES["free-chat"], now)
    scene = Scene(persona, luck, Today(), view, read=len(LEAD_IN))
    new = next_line(scene, same_drafts, lambda text: True, now)
    source = "model" if new.cause and new.cause.source == "model" else "rule"
    return Answer(question, new.line.text, round(new.line.at - now, 1), new.tells, source)
