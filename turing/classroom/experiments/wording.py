"""The class's filter and name mask, for the long texts of the lab: files and prompts."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any

from turing.bots.form import BLANK, SETTINGS, built_in_text, starting_points
from turing.bots.persona import builtin_personas
from turing.bots.phrases import data
from turing.bots.utterance import Cause
from turing.classroom.filter import filter_of
from turing.classroom.held import HeldBack, held_row
from turing.classroom.school import School
from turing.game.moves import Refused
from turing.store.tables import StudentRow

STOPPED = "[stopped by the message filter]"
TITLED = re.compile(r"\b(?:(?i:mrs?|ms|mx|dr|prof|coach)\.? +[^\W\d]{2,}|(?:Miss|Sir) [A-Z]\w+)")


def strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield from (line.strip() for line in value.splitlines())
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from strings(inner)


def lines_in(source: str) -> list[str]:
    """Every line of words in a persona's file: its texts, its facts' names and its comments."""
    written = tomllib.loads(source)
    comments = [line.partition("#")[2].strip() for line in source.splitlines()]
    return list(filter(None, [*strings(written), *written.get("facts", {}), *comments]))


@cache
def built_in_lines() -> frozenset[str]:
    """No student wrote these, and a Harry in the class must not rule out "harry potter"."""
    files = [*(p.source for p in builtin_personas().values()), *starting_points().values(), BLANK]
    choices = [choice for setting in SETTINGS for choice in setting.choices]
    texts = [data("prompts"), built_in_text("eliza_script", {}), choices]
    return frozenset(
        [
            *strings(texts),
            *(s.path.rpartition(".")[2] for s in SETTINGS),
            *(line for file in files for line in lines_in(file)),
        ]
    )


def own_words(source: str) -> list[str]:
    return [line for line in dict.fromkeys(lines_in(source)) if line not in built_in_lines()]


def titled_names(source: str) -> list[str]:
    """Such as "Mr Okafor". Only the teacher can tell whether one is a real person."""
    return list(dict.fromkeys(name for line in own_words(source) for name in TITLED.findall(line)))


def check_for_others(school: School, student: StudentRow, source: str) -> None:
    """Refuse a file that classmates may not see. It is slow, so it belongs in a move's `check`."""
    rules = filter_of(school, student.class_id)
    for line in own_words(source):
        first = f"Change this first: “{line[:80]}”."
        if not (ruling := rules.ruling(line)).delivered:
            raise HeldBack(
                f"{first} {ruling.explanation}", held_row(school, student.id, line, ruling)
            )
        if rules.masked(line) != line:
            raise Refused(
                f"{first} It has the name of someone in your class, "
                "and a bot must not imitate or talk about a real person."
            )


def shown(school: School, class_id: int, text: str, aliases: tuple[str, ...] = ()) -> str:
    """By today's filter and today's class list, which may have changed since it was written."""
    rules = filter_of(school, class_id)

    def shown_line(line: str) -> str:
        if not line.strip() or line.strip() in built_in_lines():
            return line
        return rules.shown(line, aliases) or STOPPED

    return "\n".join(map(shown_line, text.split("\n")))


def shown_cause(school: School, class_id: int, cause: Cause, aliases: tuple[str, ...]) -> Cause:
    """What a model wrote before the tricks has passed no filter yet."""
    system, prompt, raw, *changes = (
        shown(school, class_id, text, aliases)
        for text in (cause.system, cause.prompt, cause.raw, *cause.changes)
    )
    return replace(cause, system=system, prompt=prompt, raw=raw, changes=tuple(changes))
