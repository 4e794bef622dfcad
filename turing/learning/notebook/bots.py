"""In a notebook, a bot is a plain function from a message to a reply."""

import random
import time
from collections.abc import Callable

from turing.bots.batch import MAX_TEXT
from turing.bots.conversation import Conversation
from turing.bots.eliza import Eliza, Script, parse_script
from turing.bots.persona import Persona, builtin_personas
from turing.bots.reply import eliza_script
from turing.errors import Problem
from turing.learning import packs
from turing.learning.notebook.showing import note
from turing.learning.replies import draft
from turing.llm.request import Generate

Bot = Callable[[str], object]

BARE_SCRIPT = "(HELLO) START (I = YOU) (MY = YOUR) (NONE ((0) (GO ON)))"


def script_with(rules: str) -> Script:
    """On one line with the rest, so that the line numbers in a mistake are the learner's."""
    return parse_script(f"{BARE_SCRIPT} {rules}")


def eliza_bot(rules: str | None = None) -> Bot:
    """ELIZA with the school script, or with only the rules given."""
    eliza = Eliza(eliza_script("") if rules is None else script_with(rules))
    return lambda message: eliza.reply(message).text


def doctor_bot() -> Bot:
    """ELIZA with the 1966 script, in which it plays a therapist."""
    if not (script := packs.doctor_script()):
        raise Problem("The 1966 script is not installed. Run: python3 start.py data get eliza")
    eliza = Eliza(parse_script(script))
    return lambda message: eliza.reply(message).text


def game_bot(persona: Persona | None = None, model: Generate | None = None) -> Bot:
    """A bot from the game. With no model, its rules and ready-made lines do all the talking."""
    playing = persona or builtin_personas()["default"]
    chat = Conversation.between("Sam", "Robin", random.getrandbits(31), time.time())

    def bot(message: str) -> str:
        chat.say(message[:MAX_TEXT].strip(), playing, time.time())
        return chat.answer(model).line.text

    return bot


def ask(question: str, model: Generate | None) -> None:
    """Show how a model with no disguise answers, and where the answer came from."""
    found = draft(question, model)
    cut = "" if found.finished else " … (we stopped it here)"
    note(f"{found.text}{cut}\n\n({found.origin})")
