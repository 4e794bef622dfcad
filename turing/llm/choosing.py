"""Which installed model plays the bots."""

import math
from collections.abc import Mapping

from turing.llm.settings import DEFAULT_MODEL, FALLBACK_MODEL, full_name

LAPTOP_BYTES = 2_500_000_000
SLOW_SECONDS = 4.0
"""For a reply. Any slower, and ten rooms wait so long that rules write many of their lines."""
WORTH_CHANGING = 1.25
"""How many times as fast a model that makes less sense must be."""


def named(wanted: str, sizes: Mapping[str, int]) -> str | None:
    return next((name for name in sizes if full_name(name) == full_name(wanted)), None)


def choose(
    wanted: str | None, sizes: Mapping[str, int], seconds: Mapping[str, float] = {}
) -> str | None:
    """The wanted model. If none is, the one that makes most sense and that this computer can carry.

    `seconds` has a reply's time for each model tried so far: infinite for one that is of no use.
    """
    if wanted:
        return named(wanted, sizes)
    usable = {name: size for name, size in sizes.items() if seconds.get(name) != math.inf} or sizes
    best, fallback = named(DEFAULT_MODEL, usable), named(FALLBACK_MODEL, usable)
    if best and fallback:
        taken = seconds.get(best, 0)
        too_slow = taken > max(SLOW_SECONDS, WORTH_CHANGING * seconds.get(fallback, 0))
        return fallback if too_slow else best
    by_size = sorted(usable, key=usable.__getitem__)
    suited = [name for name in by_size if usable[name] <= LAPTOP_BYTES]
    return best or fallback or next(iter(suited[-1:] or by_size), None)
