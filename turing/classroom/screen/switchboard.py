"""The one thread that takes students' moves and polls the store for their screens.

A Streamlit run for every poll of every student costs more than all the rest of the app, and many
threads that wait on one write lock slow each other down. So the room element has a socket of its
own, and gets a screen only when that has changed.
"""

import json
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import count

from turing.classroom.gate import Bot, Student, play
from turing.classroom.jobs import logging_faults, repeating
from turing.classroom.people.devices import identify, require_student
from turing.classroom.play.controls import make_up_for_sleep
from turing.classroom.play.rounds import last_seat
from turing.classroom.school import Memory, School
from turing.classroom.screen.outbox import deliver
from turing.classroom.screen.payload import Frame, ScreenData
from turing.classroom.screen.student_screen import student_screen
from turing.errors import Problem
from turing.game.moves import Refused

BEAT_SECONDS, HEARTBEAT_SECONDS = 0.05, 1.5
BEATS_A_POLL = 5
"""A screen is polled at once after a move in its room, and otherwise in its turn."""
MAX_TABS = 10
SIGNED_OUT = json.dumps(Frame(signedOut=True))


@dataclass(eq=False)
class Tab:
    device: str
    send: Callable[[str], None]
    """Must not wait."""
    alone: bool = False
    outbox: str = ""
    """The latest from the browser, which holds every move that it has no answer to."""
    delivered: str = ""
    answers: dict[str, str | None] = field(default_factory=dict)
    shown: ScreenData | None = None
    told_at: float = 0
    room_id: int | None = None


class Switchboard(Memory):
    def __init__(self, school: School) -> None:
        self.school = school
        self.tabs: list[Tab] = []
        self.beats = count()
        self.bots_moves: dict[int, tuple[Bot, object]] = {}
        """By seat id. They are played among people's, so that no timing tells the two apart."""

    def forget(self) -> None:
        self.bots_moves.clear()

    @contextmanager
    def connected(
        self, device: str, send: Callable[[str], None], alone: bool = False
    ) -> Iterator[Tab]:
        require_student(self.school, device, alone)
        if sum(tab.device == device for tab in self.tabs) >= MAX_TABS:
            raise Refused("This game is open in too many tabs. Close some of them.")
        tab = Tab(device, send, alone)
        self.tabs.append(tab)
        try:
            yield tab
        finally:
            self.tabs.remove(tab)

    def running(self) -> AbstractContextManager[None]:
        def work() -> float:
            with logging_faults("Making up for sleep"):
                make_up_for_sleep(self.school)
            return self.beat()

        return repeating("The switchboard", BEAT_SECONDS, work)

    def beat(self) -> float:
        tabs, bots = self.tabs.copy(), self.bots_moves.copy()
        movers = [tab for tab in tabs if tab.outbox != tab.delivered]
        moves = [partial(self.take_moves, tab) for tab in movers]
        moves += [partial(self.take_bots_move, seat_id) for seat_id in bots]
        rooms = {tab.room_id for tab in movers if tab.room_id}
        with suppress(Problem):
            rooms |= {
                self.school.round(bot.round_id).seats[s].room_id for s, (bot, _) in bots.items()
            }
        self.school.rng.shuffle(moves)
        do_each(moves)
        started, turn = time.thread_time(), next(self.beats) % BEATS_A_POLL
        stirred = (tab for tab in tabs if tab.room_id in rooms or tab in movers or not tab.shown)
        # With no heartbeat, whose timing would tell of a move that this tab may not see.
        do_each(partial(self.show, tab, heartbeat=False) for tab in stirred)
        do_each(partial(self.show, tab) for tab in tabs[turn::BEATS_A_POLL])
        # However full the hall, leave half of the time to the bots and the teacher.
        return time.thread_time() - started

    def take_bots_move(self, seat_id: int) -> None:
        try:
            if waiting := self.bots_moves.get(seat_id):
                with suppress(Problem):  # A refused line is just not said.
                    play(self.school, *waiting)
        finally:
            self.bots_moves.pop(seat_id, None)

    def take_moves(self, tab: Tab) -> None:
        if (outbox := tab.outbox) != tab.delivered:
            tab.answers = deliver(
                self.school, Student(tab.device, alone=tab.alone), outbox, tab.answers
            )
            tab.delivered = outbox

    def show(self, tab: Tab, heartbeat: bool = True) -> None:
        if not (student := identify(self.school, tab.device, tab.alone).student):
            tab.send(SIGNED_OUT)
            return
        screen = student_screen(self.school, tab.device, tab.alone)
        now, screen["answers"] = self.school.clock(), tab.answers
        if screen != tab.shown:
            seat = last_seat(self.school, student)
            tab.shown, tab.told_at, tab.room_id = screen, now, seat.room_id if seat else None
            tab.send(json.dumps(Frame(now=now, screen=screen)))
        elif heartbeat and abs(now - tab.told_at) > HEARTBEAT_SECONDS:
            tab.told_at = now
            tab.send(json.dumps(Frame(now=now)))


def do_each(jobs: Iterable[Callable[[], None]]) -> None:
    for job in jobs:
        with logging_faults("A student's screen"):
            job()
