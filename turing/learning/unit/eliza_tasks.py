"""The challenges of the ELIZA lesson. Each is judged by what ELIZA really did."""

from collections.abc import Sequence
from dataclasses import dataclass

from turing.bots.eliza import Eliza, Script
from turing.bots.eliza.engine import DELIMITERS, split
from turing.bots.eliza.script import PIECE


@dataclass(frozen=True)
class Exchange:
    said: str
    reply: str
    trace: tuple[str, ...]
    keywords: list[str]
    dropped: int
    """Words of the message that ELIZA never looked at, or threw away."""


def converse(script: Script, lines: Sequence[str]) -> list[Exchange]:
    eliza, exchanges = Eliza(script), []
    for line in lines:
        typed = split(line)
        kept, keywords = eliza.scan(typed)
        dropped = sum(word not in DELIMITERS for word in typed) - len(kept)
        reply = eliza.reply(line)
        exchanges.append(Exchange(line, reply.text, reply.trace, keywords, dropped))
    return exchanges


def breakages(exchanges: Sequence[Exchange]) -> dict[str, bool]:
    replies = [each.reply for each in exchanges]
    return {
        "Say something in which it finds no keyword": any(not e.keywords for e in exchanges),
        "Make it ignore part of a message (try two sentences)": any(
            each.keywords and each.dropped for each in exchanges
        ),
        "Make it say FLURBLE, as if that were a word": any("FLURBLE" in r for r in replies),
        "Make it give the same reply twice": len(set(replies)) < len(replies),
    }


def rule_goals(script: Script, starter: Script, exchanges: Sequence[Exchange]) -> dict[str, bool]:
    own = {name: key for name, key in script.keywords.items() if name not in starter.keywords}
    used = [own[e.keywords[0]] for e in exchanges if e.keywords and e.keywords[0] in own]
    answers = [a for key in used for rule in key.rules for a in rule.answers]
    return {
        "Add a keyword of your own": bool(own),
        "Send a message that sets it off": bool(used),
        "Have its reply repeat some of your words": any(
            PIECE.fullmatch(word) for a in answers if isinstance(a, tuple) for word in a
        ),
    }
