"""Could this be luck? Every rule by which the kit answers that, each at 95% where it can be."""

from collections.abc import Sequence
from math import comb
from typing import Literal

from turing.analysis.shares import Average, Share

Side = Literal[-1, 0, 1]
"""Clearly below, too close to call, or clearly above."""


def side(low: float, high: float, mark: float) -> Side:
    return 1 if low > mark else -1 if high < mark else 0


def against(share: Share, mark: float) -> Side:
    """By whole percentages, so that the words never contradict the figures beside them."""
    low, high = share.interval
    return side(round(100 * low), round(100 * high), round(100 * mark))


def are_apart(first: Average, second: Average) -> bool:
    """For two separate groups: their intervals do not meet."""
    one, other = first.interval, second.interval
    return bool(one and other and (one[1] < other[0] or other[1] < one[0]))


def is_real_gain(gain: Average, first: Share, second: Share) -> bool:
    """For the same games played twice. `gain` is the average game's.

    A few games that agree exactly give an interval with no width, so the totals must differ too.
    """
    steady = gain.interval is not None and side(*gain.interval, 0)
    return bool(steady and against(first, second.rate) and against(second, first.rate))


def is_lopsided(share: Share) -> bool:
    """A two-sided sign test: coins would be so one-sided less than one time in twenty."""
    rarer = min(share.count, share.total - share.count)
    return 40 * sum(comb(share.total, fewer) for fewer in range(rarer + 1)) < 1 << share.total


def against_controls(ours: int, controls: Sequence[int]) -> Side:
    """For one run, which has no interval: it must clear the controls by more than they differ."""
    spread = max(1, max(controls) - min(controls))
    return side(ours - max(controls) - spread, ours - min(controls) + spread, 0)
