"""A fair test of one trick: two bots answer exactly the same chat."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from turing.bots.batch import Chat, Said
from turing.bots.persona import Persona, Tricks, builtin_personas
from turing.bots.reply import Allowed
from turing.bots.scene import Scene, Today
from turing.bots.what_if import NewLine, next_line
from turing.game.games import GAMES
from turing.game.room import Line
from turing.game.view import View
from turing.llm.request import Generate, ModelError

RULE_TRICKS = ("typing_time", "know_self", "know_today", "handle_probes", "match_style", "typos")
MODEL_TRICKS = ("match_length", "self_check")
"""These do nothing to a line that a rule wrote."""
MOST_LINES = 6
TYPO_RATE = 0.5
"""Far more than in a game, or a short replay would seldom show one."""

Run = tuple[str | None, int]
"""The trick that is on, if any, and the seed."""
Exchange = tuple[Line | None, NewLine, NewLine]
"""The line before, and each bot's answer."""


def bot_with(trick: str | None, has_model: bool) -> Persona:
    usual = builtin_personas()["default"]
    return usual.model_copy(
        update={
            # A model's stand-in switches tricks on by itself, which would spoil the control.
            "kind": "model" if has_model else "scripted",
            # A bot uses any facts that it has, so only the one that is to know itself has them.
            **({} if trick == "know_self" else {"facts": {}, "background": ""}),
            "tricks": Tricks(**({trick: True} if trick else {})),
            "habits": usual.habits.model_copy(update={"typo_rate": TYPO_RATE}),
        }
    )


def practice_chat(lines: Sequence[str], now: float) -> View:
    turns = [
        Said(speaker=speaker, text=text)
        for line in lines
        for speaker, text in (("Sam", line), ("Robin", ""))
    ]
    return Chat(name="Robin", chat=turns).view(GAMES["free-chat"], now)


def turns_in(chat: View) -> int:
    return min(MOST_LINES, sum(line.speaker == chat.me for line in chat.lines))


def replayed(
    chat: View,
    control: Run,
    changed: Run,
    generate: Generate | None,
    today: Today,
    allowed: Allowed,
) -> Iterator[Exchange]:
    """If the model fails, rules take over both runs at the same line, so the test stays fair."""
    first, second = ((bot_with(trick, bool(generate)), seed) for trick, seed in (control, changed))
    done = 0
    try:
        for exchange in side_by_side(chat, first, second, generate, today, allowed):
            yield exchange
            done += 1
    except ModelError:
        yield from islice(replayed(chat, control, changed, None, today, allowed), done, None)


def side_by_side(
    chat: View,
    control: tuple[Persona, int],
    changed: tuple[Persona, int],
    generate: Generate | None,
    today: Today,
    allowed: Allowed,
) -> Iterator[Exchange]:
    """Each bot comes with its seed. The chat goes on with the control's lines for both.

    A bot's luck follows from the chat so far, so one changed line would change all later luck.
    """
    lines: list[Line] = []
    left = turns_in(chat)
    for old in chat.lines:
        if old.speaker != chat.me:
            lines.append(old)
        elif (left := left - 1) >= 0:
            since = lines[-1].at if lines else chat.starts_at
            view = replace(chat, lines=tuple(lines), now=max(since, old.at))
            first, second = (
                next_line(Scene(persona, seed, today, view), generate, allowed, since)
                for persona, seed in (control, changed)
            )
            yield (lines[-1] if lines and lines[-1].speaker != chat.me else None), first, second
            if first.line.text:
                lines.append(replace(first.line, number=old.number, at=old.at))
