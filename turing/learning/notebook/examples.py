"""One call of a learner's function, and what it should give."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Wanted:
    """For an exercise that has many right answers."""

    words: str
    holds: Callable[[Any], object]


@dataclass(frozen=True)
class Example:
    arguments: tuple[object, ...]
    wanted: object
    hint: str
    unlike: tuple[object, ...] | None = None
    """Other arguments, for which the result has to be different."""


def matches(result: Any, wanted: object) -> bool:
    """Forgives rounding, and a list in place of a tuple."""
    match wanted:
        case Wanted():
            return result is not None and bool(wanted.holds(result))
        case float():
            return isinstance(result, int | float) and math.isclose(result, wanted, abs_tol=0.005)
        case dict():
            alike = isinstance(result, dict) and result.keys() == wanted.keys()
            return alike and all(matches(result[key], value) for key, value in wanted.items())
        case list() | tuple() if isinstance(result, list | tuple | Iterator):
            items = list(result)
            return len(items) == len(wanted) and all(map(matches, items, wanted))
    return bool(result == wanted)
