"""How many replies a minute a model gives, and how many a class needs."""

import math
import random

from turing.llm.choosing import named
from turing.llm.client import Client
from turing.llm.request import Request
from turing.llm.settings import DEFAULT_MODEL

STUDENTS_PER_ROOM = 3
REPLIES_PER_BOT = 3
"""A minute, counting the ones that are thrown away."""
TRIALS, LINES = 3, 3
PATIENCE = 60
"""Extra seconds for a trial, so that a slow model is called slow and not broken."""

# A bot's prompt starts with text that all rooms share, which Ollama reads only once.
SHARED = """A group chat between school students.
Kit: anyone else starving
Ola: yes lunch is ages away
Kit: whats the best crisp flavour
Bea: salt and vinegar obviously
Ola: no way

Another chat.
"""
SUBJECTS = ("pizza", "football", "maths", "music", "cats", "films", "homework", "the bus", "art")
REMARKS = ("what do you all think about {} then", "i really do not get {} at all", "{} is so good")


def trial(rng: random.Random) -> Request:
    """The shared start, then a few lines that the model has not seen, as in a bot's prompt."""
    lines = [
        f"{rng.choice(['Tom', 'Ann'])}: {rng.choice(REMARKS).format(subject)}"
        for subject in rng.sample(SUBJECTS, LINES)
    ]
    room = f"Room {rng.randrange(10**6)}. Sam likes drawing.\n" + "\n".join(lines)
    # No stop text, so that every model writes the same amount.
    return Request(f"{SHARED}{room}\nSam:", max_tokens=8, stop=())


def seconds_per_reply(client: Client, model: str, enough: float = 0) -> float:
    """The best of a few, since other programs only ever add time. Stops at one quick `enough`."""
    rng = random.Random()  # Unseeded: a repeated prompt would be answered from the cache.
    client.load(model)
    client.try_out(model)
    client.generate(model, Request(SHARED, max_tokens=1))
    best = math.inf
    for _ in range(TRIALS):
        if (best := min(best, client.generate(model, trial(rng), PATIENCE).seconds)) <= enough:
            break
    return best


def replies_needed(students: int) -> int:
    """A minute, with a bot in every room."""
    return math.ceil(students / STUDENTS_PER_ROOM) * REPLIES_PER_BOT


def recommend(rates: dict[str, float], sizes: dict[str, int], needed: int) -> str:
    """Of those that keep up, the default or else the largest. If none does, the fastest."""
    able = [model for model, rate in rates.items() if rate >= needed]
    if default := named(DEFAULT_MODEL, {model: sizes[model] for model in able}):
        return default
    return max(able, key=sizes.__getitem__) if able else max(rates, key=rates.__getitem__)
