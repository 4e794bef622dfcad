"""Everything that one running app shares between its pages and its bots."""

import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random, SystemRandom
from typing import TypeVar, cast

from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter

from turing.bots import english
from turing.game.room import Phase, Room
from turing.game.view import View, view_for
from turing.llm.lab_queue import LabQueue
from turing.llm.models import Models
from turing.store import queries
from turing.store.database import Store
from turing.store.rooms import StoredRound, times_of
from turing.store.tables import ClassRow, SeatRow, StudentRow


class Memory(ABC):
    """What is kept while the app runs. Get it from `School.memory`, so that erasing reaches it."""

    def __init__(self, school: "School") -> None:
        self.school = school

    @abstractmethod
    def forget(self) -> None:
        """Text has been hidden or deleted: drop all that could hold it."""


Kept = TypeVar("Kept", bound=Memory)


@dataclass
class School:
    store: Store
    models: Models | None = None
    clock: Callable[[], float] = time.time
    rng: Random = field(default_factory=SystemRandom)
    limiter: MovingWindowRateLimiter = field(
        default_factory=lambda: MovingWindowRateLimiter(MemoryStorage())
    )
    awake_at: float | None = None

    def __post_init__(self) -> None:
        self.lab = LabQueue(self.models, self.is_chatting)
        self.memories: dict[type, Memory] = {}
        self.waking = threading.Lock()

    def memory(self, kind: type[Kept]) -> Kept:
        """The school's one store of this kind."""
        if kind not in self.memories:
            self.memories.setdefault(kind, kind(self))
        return cast(Kept, self.memories[kind])

    def scrub(self) -> None:
        """After hiding or deleting text, leave no copy of it in memory or in the store's log."""
        self.store.scrub()
        self.lab.forget()
        english.forget()
        for memory in list(self.memories.values()):
            memory.forget()

    def school_class(self, class_id: int) -> ClassRow:
        return self.store.recall(queries.class_by_id, class_id)

    def student(self, student_id: int) -> StudentRow:
        return self.store.recall(queries.student_by_id, student_id)

    def round(self, round_id: int) -> StoredRound:
        return self.store.recall(queries.round_by_id, round_id)

    def room(self, round: StoredRound, room_id: int) -> Room:
        return self.store.recall(queries.room_by_id, room_id).during(round)

    def rooms(self, round: StoredRound) -> list[Room]:
        return [self.room(round, room_id) for room_id in round.room_ids]

    def view(self, round: StoredRound, seat: SeatRow) -> View:
        return view_for(self.room(round, seat.room_id), seat.alias, round.times.clock(self.clock()))

    def latest_round(self, class_id: int) -> StoredRound | None:
        round_id = self.store.recall(queries.latest_round_id, class_id)
        return self.round(round_id) if round_id else None

    def live_rounds(
        self, class_id: int | None = None, at: float | None = None
    ) -> list[StoredRound]:
        """Those not yet revealed, in one class or in all."""
        wall = at or self.clock()
        return [
            self.round(row.id)
            for row in self.store.recall(queries.recent_rounds)
            if class_id in (None, row.class_id) and times_of(row).clock(wall) < row.reveal_at
        ]

    def is_chatting(self) -> bool:
        """Whether live bots may need the model. With or without bots: that must stay secret."""
        return any(
            not round.times.paused_at and round.phase(self.clock()) is not Phase.VERDICT
            for round in self.live_rounds()
        )

    def is_playing(self, student: StudentRow) -> bool:
        round_id = student.round_id
        return bool(round_id and self.round(round_id).phase(self.clock()) is not Phase.REVEAL)
