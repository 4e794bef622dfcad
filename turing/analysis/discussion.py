"""Questions for the class, drawn from what happened. Each claims no more than its sample shows."""

from collections.abc import Iterator
from typing import NamedTuple

from turing.analysis.findings import Findings
from turing.analysis.luck import against
from turing.analysis.shares import Share
from turing.analysis.tells import TELLS
from turing.game.moves import CONFIDENCES, REASONS

FEWEST = 5
"""Verdicts before a reason, a bot or a level of confidence is singled out."""


class Prompt(NamedTuple):
    fact: str
    question: str


def prompts(found: Findings) -> list[Prompt]:
    if not found.overall.share.total:
        return []
    topics = (about_luck, about_mistakes, about_confidence, about_reasons, about_bots, about_time)
    return [prompt for topic in topics for prompt in topic(found)]


def times(share: Share) -> str:
    return (
        f"{share.count} of {share.total} times" if share.total > 1 else f"{share.count} of 1 time"
    )


def about_luck(found: Findings) -> Iterator[Prompt]:
    result = found.overall
    fact = f"We were right {times(result.share)}. Guessing gets about {result.expected:.0%}."
    if result.is_below:
        yield Prompt(fact, "That is worse than guessing. Which clue led us the wrong way?")
    elif not result.is_above:
        yield Prompt(fact, "That could be luck. How could we find out if we can really tell?")
    elif against(result.share, found.habit) <= 0:
        yield Prompt(
            f"{fact} One habit, such as always saying “No bots” or never, gets {found.habit:.0%}.",
            "Did we spot the bots, or just work out how common they were?",
        )
    else:
        yield Prompt(fact, "What gave the bots away? Will it still work in five years?")


def about_mistakes(found: Findings) -> Iterator[Prompt]:
    if found.eliza_effect.count:
        yield Prompt(
            f"A bot was taken for a person {times(found.eliza_effect)}.",
            "Does that show that it can think? Where else might this happen to you?",
        )
    elif found.eliza_effect.total:
        yield Prompt("No bot fooled anyone.", "What would you change to make one that does?")
    if found.confederate_effect.count:
        yield Prompt(
            f"A person was taken for a bot {times(found.confederate_effect)}.",
            "It happened to adults in real tests too. What do we expect people to sound like?",
        )


def about_confidence(found: Findings) -> Iterator[Prompt]:
    for stated, result in reversed(found.confidence.items()):
        if result.share.total >= FEWEST and (result.is_below or result.is_above):
            yield Prompt(
                f"When we said “{CONFIDENCES[stated]}”, we were right {times(result.share)}.",
                "Why did we feel surer than we should have?"
                if result.is_below
                else "Did we know more than we thought?",
            )
            return


def about_reasons(found: Findings) -> Iterator[Prompt]:
    common = {key: r for key, r in found.reasons.items() if r.share.total >= FEWEST}
    if best := next((key for key in common if common[key].is_above), None):
        yield Prompt(
            f"The reason “{REASONS[best]}” was right {times(common[best].share)}.",
            "Why does it work? How could a bot's maker beat it?",
        )
    elif common:
        favourite = max(common, key=lambda key: common[key].share.total)
        yield Prompt(
            f"Our favourite reason, “{REASONS[favourite]}”, was right "
            f"{times(common[favourite].share)}.",
            "Is it a real clue, or does it only feel like one?",
        )


def about_bots(found: Findings) -> Iterator[Prompt]:
    if clear := next((tell for tell in found.tells if tell.is_clear), None):
        label, shape = TELLS[clear.tell]
        yield Prompt(
            f"{label}: bots {shape.format(clear.bots.value)}, "
            f"people {shape.format(clear.people.value)}.",
            "Did anyone notice? Could a rule that simple catch bots online, and would it be fair?",
        )
    for format in found.formats:
        for bot, share in format.each_bot.items():
            if share.total >= FEWEST and format.people.total and share.rate > format.people.rate:
                yield Prompt(
                    f"{format.format.name}: the bot “{bot}” passed for human {times(share)}. "
                    f"People passed {times(format.people)}.",
                    "Can a machine seem more human than we do? Should it have to say what it is?",
                )
                return


def about_time(found: Findings) -> Iterator[Prompt]:
    periods = list(found.over_time.items())
    if len(periods) > 1:
        (first, before), (last, after) = periods[0], periods[-1]
        yield Prompt(
            f"{first}: {before.share.rate:.0%} right. {last}: {after.share.rate:.0%} right.",
            "Does practice help? What else was different, and could it be luck?",
        )
