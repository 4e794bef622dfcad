"""So many out of so many, and how far that may be from the truth."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from statistics import NormalDist, fmean, stdev

Z = NormalDist().inv_cdf(0.975)
SMALL_SAMPLE = 30


def wilson(k: float, n: float) -> tuple[float, float]:
    """Wilson's 95% interval, which stays sensible for small samples and at 0% or 100%."""
    if not n:
        return 0.0, 1.0
    middle = (k + Z**2 / 2) / (n + Z**2)
    reach = Z / (n + Z**2) * (k * (n - k) / n + Z**2 / 4) ** 0.5
    return max(0.0, middle - reach), min(1.0, middle + reach)


@dataclass(frozen=True)
class Share:
    count: int
    total: int
    worth: float | None = field(default=None, compare=False, kw_only=True, repr=False)
    """How many independent trials it is worth, if that is fewer than its total."""

    @property
    def rate(self) -> float:
        return self.count / self.total if self.total else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        worth = self.worth or self.total
        return wilson(self.rate * worth, worth)

    @property
    def is_small(self) -> bool:
        return self.total < SMALL_SAMPLE


def grouped(outcomes: Iterable[tuple[Hashable, bool]]) -> Share:
    """A share of outcomes that come in groups, such as the verdicts on one chat.

    Its worth follows from how much the groups differ, with Korn and Graubard's allowance for having
    few of them. At worst each group is one trial, and at best each outcome is.
    """
    groups: dict[Hashable, list[bool]] = defaultdict(list)
    for group, outcome in outcomes:
        groups[group].append(outcome)
    sums = [(sum(each), len(each)) for each in groups.values()]
    count, total, many = sum(k for k, _ in sums), sum(n for _, n in sums), len(sums)
    if not total:
        return Share(0, 0)
    rate, least = count / total, total**2 / sum(n**2 for _, n in sums)
    if many < 3 or count in (0, total):
        return Share(count, total, worth=least)
    variance = many / (many - 1) * sum((k - rate * n) ** 2 for k, n in sums) / total**2
    seems = min(total, rate * (1 - rate) / variance) if variance else total
    return Share(count, total, worth=max(least, seems * (Z / t_quantile(many - 1)) ** 2))


def pooled(shares: Sequence[Share]) -> Share:
    """Of samples that have no group in common."""
    total = sum(share.total for share in shares)
    spread = sum(share.total**2 / (share.worth or share.total or 1) for share in shares)
    return Share(sum(s.count for s in shares), total, worth=total**2 / spread if total else None)


@dataclass(frozen=True)
class Average:
    value: float
    interval: tuple[float, float] | None
    """Student's 95% interval. None for fewer than three rooms."""
    rooms: int

    @property
    def is_small(self) -> bool:
        return self.rooms < SMALL_SAMPLE


def t_quantile(freedom: int) -> float:
    """The 97.5% point of Student's t by Fisher's expansion, within 1% from 2 degrees of freedom."""
    terms = (
        Z,
        (Z**3 + Z) / 4,
        (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96,
        (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384,
        (79 * Z**9 + 776 * Z**7 + 1482 * Z**5 - 1920 * Z**3 - 945 * Z) / 92160,
    )
    return float(sum(term / freedom**power for power, term in enumerate(terms)))


def average(values: Sequence[float]) -> Average:
    mean, n = fmean(values), len(values)
    if n < 3:
        return Average(mean, None, n)
    reach = t_quantile(n - 1) * stdev(values) / n**0.5
    return Average(mean, (mean - reach, mean + reach), n)
