"""A room as plain data, secrets included, and the phase that follows from it and the clock.

Times are on the round's own clock, which stands still while the teacher has paused it.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from turing.game.formats import FORMATS, Format, Question, Role
from turing.game.games import NEW_TOPIC, Game

VERDICT_SECONDS = 60
STAY_SECONDS = 60


class Phase(StrEnum):
    WAITING = "waiting"
    CHAT = "chat"
    VERDICT = "verdict"
    REVEAL = "reveal"


@dataclass(frozen=True)
class Line:
    number: int
    """Counts from 1."""
    speaker: str | None
    """An alias, or None for an announcement."""
    text: str
    at: float
    side: str | None = None
    """In a format with sides, the alias of the witness in whose chat this line is."""
    hidden: bool = False
    """The teacher has removed its text."""

    @property
    def is_new_topic(self) -> bool:
        """An announcement that asks every player for an answer."""
        return self.speaker is None and self.text.startswith(NEW_TOPIC)


@dataclass(frozen=True)
class Mark:
    """What a judge made of one side."""

    alias: str
    call: Literal["human", "machine", "unsure"]
    likeness: int | None = None
    """For a machine: how human it seemed, from 0 to 100."""
    age_group: str | None = None
    first_language: str | None = None


@dataclass(frozen=True)
class Verdict:
    accused: str | None
    """An alias, or None for "No bots". With marks, the side marked "machine" if only one is."""
    confidence: int
    reasons: tuple[str, ...] = ()
    comment: str = ""
    line: int | None = None
    """The number of the line that gave it away."""
    marks: tuple[Mark, ...] = ()
    level: int | None = None
    """The guess at a bot's kind."""


@dataclass(frozen=True)
class Seat:
    alias: str
    bot: str | None = None
    """What kind of bot sits here, in words for the reveal. None for a student."""
    left_at: float | None = None
    verdict: Verdict | None = None
    judged_at: float | None = None
    role: Role = Role.PLAYER
    level: int | None = None
    """A bot's."""
    simulated: bool = False
    reason_passed: bool = False
    """Only then may other students read the verdict's comment, which may be about one of them."""
    stretch: int = 1
    """How many times the others' time this student has for a verdict. Only they are told."""


@dataclass(frozen=True)
class Times:
    """A round's deadlines, which all of its rooms share."""

    starts_at: float
    chat_ends_at: float
    reveal_at: float
    paused_at: float | None = None
    paused_for: float = 0
    """The length of all pauses that have ended."""
    stretch: float = 1
    """How many times the usual time a turn and a verdict get."""
    hold: float = 0
    """How long the reveal waits after the last verdict, for the projector's show."""

    def clock(self, wall: float) -> float:
        return self.paused_at or wall - self.paused_for

    @property
    def verdict_seconds(self) -> float:
        return VERDICT_SECONDS * self.stretch

    @property
    def verdicts_close_at(self) -> float:
        return self.chat_ends_at + self.verdict_seconds

    @property
    def verdicts_in_at(self) -> float:
        return self.reveal_at - self.hold

    def phase(self, now: float) -> Phase:
        if now >= self.reveal_at:
            return Phase.REVEAL
        if now >= self.chat_ends_at:
            return Phase.VERDICT
        return Phase.CHAT if now >= self.starts_at else Phase.WAITING


@dataclass(frozen=True)
class Room:
    game: Game
    times: Times
    seats: tuple[Seat, ...]
    lines: tuple[Line, ...]
    format: Format = FORMATS["group"]
    void: bool = False
    """The teacher has taken it out of the statistics."""

    @property
    def bot(self) -> str | None:
        """The alias of the bot that the judges are looking for."""
        return next((s.alias for s in self.seats if s.bot and s.role is not Role.JUDGE), None)

    @property
    def leave_from(self) -> float | None:
        start, end = self.times.starts_at, self.times.chat_ends_at
        wait = 0 if self.format.alone else min(STAY_SECONDS, (end - start) / 2)
        return start + wait if self.format.may_leave else None

    def seat(self, alias: str) -> Seat:
        return next(seat for seat in self.seats if seat.alias == alias)

    def judges(self, seat: Seat) -> bool:
        if self.format.question is Question.NONE or seat.role is Role.WITNESS:
            return False
        return seat.role is Role.JUDGE or not seat.bot

    def chat_ends_at(self, seat: Seat) -> float:
        """A seat's chat ends with the round's, on leaving, or when all the others have left."""
        end = self.times.chat_ends_at
        others = [other.left_at or end for other in self.seats if other.alias != seat.alias]
        return min(end, seat.left_at or end, max(others, default=end))

    def verdict_due(self, seat: Seat) -> float:
        return self.chat_ends_at(seat) + self.times.verdict_seconds * seat.stretch

    def phase(self, seat: Seat, now: float) -> Phase:
        phase = self.times.phase(now)
        return Phase.VERDICT if phase is Phase.CHAT and now >= self.chat_ends_at(seat) else phase


def reveal_time(rooms: Iterable[Room]) -> float:
    """When every judge in the round has given a verdict or run out of time for it."""
    return max(
        seat.judged_at or (room.verdict_due(seat) if room.judges(seat) else room.chat_ends_at(seat))
        for room in rooms
        for seat in room.seats
        if room.judges(seat) or not seat.bot
    )
