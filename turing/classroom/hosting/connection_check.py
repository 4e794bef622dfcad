"""What got through from the devices that opened the check page.

Anyone on the network can open that page, so little is kept, only in memory, and none of it is text
that the device chose.
"""

import threading
from contextlib import suppress
from dataclasses import dataclass, replace
from ipaddress import ip_address

from turing.classroom.people.devices import new_token
from turing.classroom.school import Memory, School

MOST_ARRIVALS = 6
WAIT_SECONDS = 10
KEEP_SECONDS = 3600
STEPS = {
    "page": "The page",
    "script": "Its script",
    "game": "The browser, for the game",
    "lessons": "The browser, for the lessons",
    "cookie": "The cookie",
    "socket": "The live connection (WebSocket)",
}
BROWSER_STEPS = ("game", "lessons")


def outcome(step: str, well: bool) -> str:
    if step in BROWSER_STEPS:
        return "✅ New enough" if well else "⛔ Too old"
    return "✅ Got through" if well else "⛔ Blocked"


@dataclass(frozen=True)
class Arrival:
    address: str
    reached: str
    """Which of this computer's addresses it came to."""
    at: float
    steps: dict[str, bool | None]
    """For each of STEPS, whether it got through. None while it still may."""

    @property
    def is_this_computer(self) -> bool:
        return self.address == self.reached

    @property
    def is_over(self) -> bool:
        return None not in self.steps.values()


class Checks(Memory):
    def __init__(self, school: School) -> None:
        self.school = school
        self._arrivals: dict[str, Arrival] = {}
        """By ticket, oldest first."""
        self._lock = threading.Lock()

    def arrive(self, address: str, reached: str) -> str:
        """The page was asked for. Returns the ticket that the later steps show."""
        steps: dict[str, bool | None] = {**dict.fromkeys(STEPS), "page": True}
        new = Arrival(plain_address(address), plain_address(reached), self.school.clock(), steps)
        ticket = new_token()
        with self._lock:
            # One place for each device, so that reloading cannot push the others out.
            others = [(t, old) for t, old in self._arrivals.items() if old.address != new.address]
            self._arrivals = dict([*others, (ticket, new)][-MOST_ARRIVALS:])
        return ticket

    def record(self, ticket: str, **steps: bool) -> bool:
        """False if the ticket is unknown. A step that has failed stays failed."""
        with self._lock:
            if old := self._arrivals.get(ticket):
                news = {step: well for step, well in steps.items() if old.steps[step] is not False}
                self._arrivals[ticket] = replace(old, steps={**old.steps, **news})
        return old is not None

    def arrivals(self) -> list[Arrival]:
        """Newest first."""
        now = self.school.clock()
        with self._lock:
            kept = [each for each in self._arrivals.values() if now - each.at < KEEP_SECONDS]
        return [given_up(each) if now - each.at >= WAIT_SECONDS else each for each in kept[::-1]]

    def forget(self) -> None:
        with self._lock:
            self._arrivals = {}


def given_up(arrival: Arrival) -> Arrival:
    return replace(arrival, steps={step: bool(well) for step, well in arrival.steps.items()})


def plain_address(text: str) -> str:
    """A server that listens on IPv6 too writes IPv4 addresses as ::ffff:1.2.3.4."""
    with suppress(ValueError):
        return str(ip_address(text.removeprefix("::ffff:").partition("%")[0]))
    return "unknown"
