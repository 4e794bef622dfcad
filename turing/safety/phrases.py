"""The rules in phrases.toml, for harm that is done with ordinary words."""

import re
import tomllib
from functools import cache
from importlib.resources import files

DATA = tomllib.loads(files(__package__).joinpath("phrases.toml").read_text(encoding="utf-8"))


def breaks_rule(name: str, readings: list[str], allowed: re.Pattern[str] | None = None) -> bool:
    """An allowed phrase excuses only a match that lies wholly inside it.

    So a teacher who allows "kill" has not allowed "kill yourself".
    """
    for reading in readings:
        if matches := list(rule(name).finditer(reading)):
            excuses = [*rule("harmless").finditer(reading)]
            excuses += allowed.finditer(reading) if allowed else []
            if not all(is_inside(match, excuses) for match in matches):
                return True
    return False


def has_harmless_phrase(reading: str) -> bool:
    return bool(rule("harmless").search(reading))


def is_inside(match: re.Match[str], others: list[re.Match[str]]) -> bool:
    return any(other.start() <= match.start() and match.end() <= other.end() for other in others)


@cache
def rule(name: str) -> re.Pattern[str]:
    choices = "|".join(with_terms(phrase) for phrase in DATA["rules"][name])
    # A space is optional, so that running words together hides nothing.
    return re.compile(rf"\b(?:{choices})\b".replace(" ", " ?").replace("_", " "))


def with_terms(phrase: str) -> str:
    """Replace each <term> with the choices that it stands for."""
    return re.sub(r"<(\w+)>", lambda term: f"(?:{with_terms(choices_for(term[1]))})", phrase)


def choices_for(term: str) -> str:
    return "|".join(line.strip() for line in DATA["terms"][term].strip().splitlines())
