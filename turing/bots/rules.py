"""When a line looks like this, say one of those. Probes and small talk are both made of rules."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from turing.bots.english import turned
from turing.bots.phrases import any_of, data, fill
from turing.bots.scene import Scene
from turing.bots.utterance import Cause, Utterance

TRIES = 8


Slots = Mapping[str, str]
NONE: Slots = {}


@dataclass(frozen=True)
class ReplyRule:
    name: str
    say: Sequence[str]
    when: re.Pattern[str] | None = None
    """A named group, such as (?P<thing>...), becomes $thing. So do thing2, thing3..."""
    unless: re.Pattern[str] | None = None
    cue: str | None = None
    """First words for a model, which then writes its own line in place of `say`."""
    trick: str = ""
    steady: bool = False
    """An opinion: asked again about the same thing, the bot gives the same answer."""

    def match(self, heard: str) -> Slots | None:
        found = self.when and self.when.search(heard)
        if not found or (self.unless and self.unless.search(heard)):
            return None
        groups = found.groupdict().items()
        return {name.rstrip("0123456789"): turned(text) for name, text in groups if text}

    def answers(self, scene: Scene, source: str, slots: Slots = NONE) -> Iterator[Utterance]:
        phrases = self.say
        if self.steady and "that" in slots:
            # "Dogs or cats" must get the same answer as "cats or dogs".
            slots = dict(zip(("this", "that"), sorted(slots.values()), strict=True))
        if self.steady:
            phrases = [scene.nature(" ".join(sorted(slots.values()))).choice(phrases)]
        return say(phrases, scene, source, self.name, slots)


def say(
    phrases: Sequence[str], scene: Scene, source: str, why: str, slots: Slots = NONE
) -> Iterator[Utterance]:
    """A few ways to put it, so that another is ready if the first has been used."""
    for phrase in scene.rng.choices(phrases, k=TRIES) if phrases else ():
        if text := fill(phrase, {**scene.slots, **slots}, scene.rng):
            yield Utterance(
                text, Cause(source, seed=scene.seed, raw=text, changes=(f"rule: {why}",))
            )


@cache
def rules_in(file: str) -> dict[str, ReplyRule]:
    def compiled(rule: dict[str, Any]) -> dict[str, Any]:
        return rule | {key: any_of(rule[key]) for key in ("when", "unless") if key in rule}

    return {rule["name"]: ReplyRule(**compiled(rule)) for rule in data(file)["rules"]}
