"""The one thread that plays every bot's seat and deals the lobby. It never waits for a model."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import asdict
from random import Random

from turing.bots.judge import Examiner, simulated_verdict
from turing.bots.persona import parse_persona
from turing.bots.player import Player, Today
from turing.bots.temper import walks_out
from turing.classroom.filter import filter_of
from turing.classroom.gate import Bot, play
from turing.classroom.jobs import logging_faults, repeating
from turing.classroom.people.classes import todays_facts
from turing.classroom.people.devices import new_token
from turing.classroom.play.controls import make_up_for_sleep
from turing.classroom.play.half_time import nudge_rooms
from turing.classroom.play.lobby import deal_pools
from turing.classroom.school import School
from turing.errors import Problem
from turing.game.formats import Role
from turing.game.leaving import bot_leaves_at, departures
from turing.game.moves import Judge, Leave, Say
from turing.game.room import Phase
from turing.game.view import View
from turing.store.queries import persona_by_id
from turing.store.rooms import StoredRound
from turing.store.tables import SeatRow

TICK_SECONDS = 0.2


class Runner:
    def __init__(
        self, school: School, waiting: dict[int, tuple[Bot, object]] | None = None
    ) -> None:
        self.school, self.waiting = school, waiting
        """Where the switchboard collects each seat's move. With none, moves are played at once."""
        self.players: dict[int, Player | Examiner] = {}
        """By seat id. All else is in the store, so after a restart the bots carry on."""
        self.removed: dict[int, int] = {}
        """By seat id: how many lines the teacher had hidden when its player sat down."""

    def running(self) -> AbstractContextManager[None]:
        def work() -> None:
            with carrying_on():
                make_up_for_sleep(self.school)
                self.tick()

        return repeating("The bot runner", TICK_SECONDS, work)

    def tick(self) -> None:
        school, active = self.school, set()
        with carrying_on():
            deal_pools(school)
        for round in school.live_rounds():
            with carrying_on():
                nudge_rooms(school, round.id)
            people = departures(school.rooms(round))
            for seat in (seat for seat in round.seats.values() if seat.persona_id):
                # Asked first, or the view could be from just before its move was played.
                is_waiting = seat.id in (self.waiting or ())
                view = school.view(round, seat)
                if view.phase is Phase.CHAT or view.may_judge:
                    active.add(seat.id)
                    if not is_waiting:
                        with carrying_on():
                            self.play_seat(round, seat, view, people)
        for seat_id in self.players.keys() - active:
            self.retire(seat_id)

    def retire(self, seat_id: int) -> None:
        player = self.players.pop(seat_id)
        del self.removed[seat_id]
        player.close()
        if player.missed:
            with self.school.store.write() as session:
                if seat := session.get(SeatRow, seat_id):
                    seat.missed += player.missed

    def play_seat(
        self, round: StoredRound, seat: SeatRow, view: View, people: list[float | None]
    ) -> None:
        if view.paused:
            return
        removed = sum(line.hidden for line in self.school.room(round, seat.room_id).lines)
        if self.removed.get(seat.id, removed) != removed:
            # The reply that it is typing, and that reply's record, may quote the hidden line.
            self.retire(seat.id)
            return
        if seat.id not in self.players:
            self.players[seat.id], self.removed[seat.id] = self.new_player(round, seat), removed
        player, actor = self.players[seat.id], Bot(round.id, seat.id)
        if view.may_judge:
            verdict = (
                player.verdict(view)
                if isinstance(player, Examiner)
                else simulated_verdict(view, seat.seed)
            )
            if verdict:
                self.post(actor, Judge(verdict))
        elif not seat.student_id and self.is_leaving(round, seat, view, people):
            self.post(actor, Leave())
        elif line := player.step(view):
            # Only a simulated judge has a choice of sides.
            side = Random(len(view.lines)).choice(view.suspects) if view.suspects else None
            self.post(
                Bot(round.id, seat.id, asdict(line.cause)),
                Say(line.text, new_token(), side),
            )

    def post(self, actor: Bot, move: object) -> None:
        if self.waiting is None:
            play(self.school, actor, move)
        else:
            self.waiting[actor.seat_id] = actor, move

    def is_leaving(
        self, round: StoredRound, seat: SeatRow, view: View, people: list[float | None]
    ) -> bool:
        at = bot_leaves_at(seat.seed, self.school.room(round, seat.room_id), people)
        return bool(at and view.now >= at) or walks_out(view, seat.seed)

    def new_player(self, round: StoredRound, seat: SeatRow) -> Player | Examiner:
        school, school_class = self.school, self.school.school_class(round.row.class_id)

        def allowed(text: str) -> bool:
            return filter_of(school, school_class.id).allows(text)

        if seat.role == Role.JUDGE and not seat.student_id:
            return Examiner(seat.seed, school.models, allowed)
        version = school.store.recall(persona_by_id, seat.persona_id)
        today = Today(school_class.age, todays_facts(school_class, school.clock()))
        return Player(
            parse_persona(version.source, version.key), seat.seed, school.models, today, allowed
        )


@contextmanager
def carrying_on() -> Iterator[None]:
    """A refused line is just not said, and one bot's fault must not silence the others."""
    with logging_faults("A bot"), suppress(Problem):
        yield
