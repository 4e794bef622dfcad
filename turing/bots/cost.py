"""What a prompt costs in waiting time, and the caps that keep it from holding up a live round."""

from dataclasses import replace
from functools import cache
from os.path import commonprefix

from turing.bots.batch import Chat, Said
from turing.bots.persona import Persona, builtin_personas
from turing.bots.prompt import request_for
from turing.bots.scene import Scene, Today
from turing.errors import Problem
from turing.game.games import GAMES
from turing.game.view import View
from turing.llm.lab_queue import Cost
from turing.llm.request import Request, letters_in

# SmolLM2-1.7B on two cores. SmolLM3-3B takes about twice as long.
LETTERS_READ, TOKENS_WRITTEN = 230, 12
"""A second."""
USUAL_TOKENS = 10

LONGEST_PROMPT, LONGEST_REPLY = 5000, 60
"""Letters and tokens: the most for anything in the lab."""
ROUND_LETTERS, ROUND_TOKENS = 400, 30
"""The most that may be read and written between two live replies."""
ENTRY_LETTERS = 1200
"""The most for each reply of a bot in the contest."""

EXAMPLE = [
    Said(speaker="Tom", text="hi"),
    Said(speaker="Tom", text="Noor what do you like doing?"),
]


def example_chat(now: float) -> View:
    """It ends on a personal question, after which every persona is told who it is."""
    return Chat(name="Noor", chat=EXAMPLE).view(GAMES["free-chat"], now)


def request_in(chat: View, persona: Persona, today: Today | None = None, seed: int = 0) -> Request:
    return request_for(Scene(persona, seed, today or Today(), chat), "", seed)


@cache
def shared_start() -> str:
    """The example chats that all built-in bots begin with, which the model has read already."""
    return request_in(replace(example_chat(0), lines=()), builtin_personas()["default"]).prompt


def letters(request: Request) -> int:
    return letters_in(request.system + request.prompt)


def shared_letters(request: Request) -> int:
    return len(commonprefix([request.prompt, shared_start()])) if request.raw else 0  # noqa: RUF071


def new_letters(request: Request) -> int:
    return letters(request) - shared_letters(request)


def cost(request: Request) -> Cost:
    """Raises a Problem for a prompt that is too long for the lab."""
    if letters(request) > LONGEST_PROMPT:
        raise Problem(
            f"The prompt counts as {letters(request):,} letters, and the lab can take "
            f"{LONGEST_PROMPT:,}. Shorten the prompt, the background or the example lines."
        )
    # A bot that stops at the end of a line seldom uses all its tokens.
    tokens = min(request.max_tokens, USUAL_TOKENS if request.stop else 3 * USUAL_TOKENS)
    # Any other start makes the model forget the shared one, and a live bot must read it again.
    keeps_start = shared_letters(request) > 0.9 * len(shared_start())
    return Cost(
        seconds=new_letters(request) / LETTERS_READ + tokens / TOKENS_WRITTEN,
        fits_in_a_round=keeps_start
        and new_letters(request) <= ROUND_LETTERS
        and request.max_tokens <= ROUND_TOKENS,
        shared=shared_letters(request),
    )


def fitted(persona: Persona) -> Persona:
    """With no more memory of the chat, and no longer replies, than the lab has room for."""
    if not persona.needs_model:
        return persona
    # Memory stretches to twice its size, and a game's rules and examples need some room.
    room = (LONGEST_PROMPT - 500 - letters(request_in(example_chat(0), persona))) // 2
    memory, tokens = min(persona.prompt.memory, max(50, room)), persona.prompt.max_tokens
    prompt = persona.prompt.model_copy(
        update={"memory": memory, "max_tokens": min(tokens, LONGEST_REPLY)}
    )
    return persona.model_copy(update={"prompt": prompt})


def check_quick_enough(persona: Persona) -> None:
    """All the rooms of a round share one model, so one slow bot would make every bot late."""
    if not persona.needs_model:
        return
    request = request_in(example_chat(0), persona)
    reads = new_letters(request) + persona.prompt.memory
    if reads > ENTRY_LETTERS:
        raise Problem(
            f"This bot reads about {reads:,} new letters for each reply, which would slow every "
            f"room. The contest allows {ENTRY_LETTERS:,}. Shorten its prompt, background, "
            "example lines or memory."
        )
    if persona.prompt.max_tokens > LONGEST_REPLY:
        raise Problem(f"For the contest, set the longest reply to {LONGEST_REPLY} or less.")
