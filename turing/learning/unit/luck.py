"""What chance alone does to a small test."""

from random import Random

from turing.analysis import luck
from turing.analysis.shares import Share
from turing.analysis.standings import PASS_MARK

JUDGES = 30
EUGENE = {
    "Called him human": Share(6, JUDGES),
    "Called him human, or were unsure of him": Share(10, JUDGES),
    "Got either side wrong, or were unsure of one": Share(13, JUDGES),
}
"""Three ways to count the judges who were fooled, from Warwick and Shah's report of 2015."""


def contests(true_rate: float, count: int, rng: Random) -> list[Share]:
    """Simulated contests, in which each judge is fooled with the same chance."""
    return [
        Share(sum(rng.random() < true_rate for _ in range(JUDGES)), JUDGES) for _ in range(count)
    ]


def passes(result: Share) -> bool:
    return result.rate > PASS_MARK


def against(result: Share, mark: float) -> str:
    words = ("clearly below {}", "too close to {} to call", "clearly above {}")
    return words[luck.against(result, mark) + 1].format(f"{mark:.0%}")
