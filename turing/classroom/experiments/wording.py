"""The class's filter and name mask, for the long texts of the lab: files and prompts."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any

from limits import RateLimitItemPerMinute

from turing.bots.form import built_in_text, settings, starting_points
from turing.bots.persona import builtin_personas
from turing.bots.phrases import data
from turing.bots.utterance import Cause
from turing.classroom.filter import HeldBack, keep_for_teacher, ruling_on, screened
from turing.classroom.people.devices import digest
from turing.classroom.school import School
from turing.game.moves import Refused
from turing.safety.names import mask_names
from turing.store.queries import real_names
from turing.store.tables import StudentRow

STOPPED = "[stopped by the message filter]"
TRIES = RateLimitItemPerMinute(60, namespace="lab")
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
    files = [*(p.source for p in builtin_personas().values()), *starting_points().values()]
    choices = [choice for setting in settings() for choice in setting.choices]
    texts = [data("prompts"), built_in_text("eliza_script", {}), choices]
    return frozenset(
        [
            *strings(texts),
            *(s.path.rpartition(".")[2] for s in settings()),
            *(line for file in files for line in lines_in(file)),
        ]
    )


def own_words(source: str) -> list[str]:
    return [line for line in dict.fromkeys(lines_in(source)) if line not in built_in_lines()]


def titled_names(source: str) -> list[str]:
    """Such as "Mr Okafor". Only the teacher can tell whether one is a real person."""
    return list(dict.fromkeys(name for line in own_words(source) for name in TITLED.findall(line)))


def slow_down(school: School, student: StudentRow) -> None:
    if not school.limiter.hit(TRIES, str(student.id)):
        raise Refused("Slow down, and try again in a minute.")


def passed(school: School, student: StudentRow, text: str) -> str:
    """A student's line as others would see it. One that is stopped goes to the teacher."""
    # A repeat within the hour is one report. Erasing does not look in tickets, so this has no text.
    ticket = f"learning {digest(text)[:16]} {school.clock() // 3600}"
    try:
        return screened(school, student.class_id, text, student_id=student.id, ticket=ticket)
    except HeldBack as held:
        slow_down(school, student)
        with school.store.write() as session:
            keep_for_teacher(session, held.record)
        raise Refused(str(held)) from held


def check_for_others(school: School, student: StudentRow, source: str) -> None:
    """Refuse a file that classmates may not see."""
    if student.muted:
        raise Refused("Your teacher has muted you for now.")
    slow_down(school, student)
    for line in own_words(source):
        try:
            masked = passed(school, student, line)
        except Refused as refused:
            raise Refused(f"Change this first: “{line[:80]}”. {refused}") from refused
        if masked != line:
            raise Refused(
                f"Change this first: “{line[:80]}”. It has the name of someone in your class, "
                "and a bot must not imitate or talk about a real person."
            )


def shown(school: School, class_id: int, text: str, aliases: tuple[str, ...] = ()) -> str:
    """By today's filter and today's class list, which may have changed since it was written."""
    names = school.store.recall(real_names, class_id)

    def shown_line(line: str) -> str:
        if not line.strip() or line.strip() in built_in_lines():
            return line
        allowed = ruling_on(school, class_id, line).action == "allow"
        return mask_names(line, names, aliases) if allowed else STOPPED

    return "\n".join(map(shown_line, text.split("\n")))


def shown_cause(school: School, class_id: int, cause: Cause, aliases: tuple[str, ...]) -> Cause:
    """What a model wrote before the tricks has passed no filter yet."""
    system, prompt, raw, *changes = (
        shown(school, class_id, text, aliases)
        for text in (cause.system, cause.prompt, cause.raw, *cause.changes)
    )
    return replace(cause, system=system, prompt=prompt, raw=raw, changes=tuple(changes))
