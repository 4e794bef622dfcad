"""Whether one bot's lines have fewer tells than another's, or only seem to."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, median

from turing.analysis.luck import against_controls, is_real_gain
from turing.analysis.shares import Average, Share, average
from turing.analysis.tells import has_full_stop
from turing.bots.what_if import NewLine


@dataclass(frozen=True)
class Summary:
    clean: Share
    """Lines with no tell."""
    tells: list[tuple[str, int]]
    """The most common first."""
    words: float
    seconds: float
    full_stops: float
    by_model: int


def summary(lines: Sequence[NewLine]) -> Summary:
    texts = [new.line.text for new in lines if new.line.text]
    causes = [new.cause for new in lines if new.cause]
    delays = [c.planned_at - c.prompted_at for c in causes if c.planned_at and c.prompted_at]
    return Summary(
        clean=Share(sum(not new.tells for new in lines), len(lines)),
        tells=Counter(tell for new in lines for tell in new.tells).most_common(),
        words=fmean([len(text.split()) for text in texts] or [0]),
        seconds=median(delays or [0]),
        full_stops=fmean([has_full_stop(text) for text in texts] or [0]),
        by_model=sum(cause.source == "model" for cause in causes),
    )


@dataclass(frozen=True)
class Comparison:
    first: Summary
    second: Summary
    gain: Average
    """The second's share of clean lines less the first's, for the average game."""
    may_be_chance: bool


def compare(games: Sequence[tuple[Sequence[NewLine], Sequence[NewLine]]]) -> Comparison:
    """Each game counts once, since the lines of one game depend on each other."""
    gains = [summary(second).clean.rate - summary(first).clean.rate for first, second in games]
    gain = average(gains)
    first, second = (summary([line for game in games for line in game[side]]) for side in (0, 1))
    return Comparison(
        first, second, gain, may_be_chance=not is_real_gain(gain, first.clean, second.clean)
    )


def beyond_luck(edited: Sequence[NewLine], controls: Sequence[Sequence[NewLine]]) -> int:
    """1 if the edit has clearly more clean lines than the controls, and -1 if clearly fewer."""
    theirs = [summary(run).clean.count for run in controls]
    return against_controls(summary(edited).clean.count, theirs)
