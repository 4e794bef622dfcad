"""The one queue for the model servers: live bots by deadline, then learners' work in turn."""

import logging
import math
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from turing.llm.request import Generate, ModelError

T = TypeVar("T")

LAST = math.inf
"""When a job is due that gives way to every live bot, and is left out of their estimates."""


class Job(Future[T]):
    def __init__(self, due: float, work: Callable[[Generate], T], turn: float = 0) -> None:
        """Of jobs that are due together, the lowest `turn` goes first, and then the oldest."""
        super().__init__()
        self.work, self.rank, self.is_live = work, (due, turn), due < LAST

    def run(self, generate: Generate) -> None:
        try:
            result = self.work(generate)
        except Exception as error:
            self.set_exception(error)
        else:
            self.set_result(result)


def collect(job: Future[T]) -> T | None:
    """Never waits. A job that is not done is given up, and None means that rules must stand in."""
    if job.cancel() or not job.done():
        return None
    if not (error := job.exception()):
        return job.result()
    if not isinstance(error, ModelError):
        logging.getLogger(__name__).error("A bot failed to write", exc_info=error)
    return None


class Jobs:
    def __init__(self) -> None:
        self._jobs: list[Job[Any]] = []
        """Running or waiting."""
        self._changed = threading.Condition()

    def live_waiting(self) -> int:
        return sum(job.is_live for job in self._waiting())

    def place(self, job: Job[Any]) -> int:
        """1 for the front of the line, and 0 for a job that is not waiting."""
        with self._changed:
            waiting = self._waiting()
            running = sum(each.running() for each in self._jobs)
        return running + waiting.index(job) + 1 if job in waiting else 0

    def add(self, job: Job[T]) -> Job[T]:
        with self._changed:
            self._jobs.append(job)
            self._changed.notify_all()
        job.add_done_callback(self._remove)
        return job

    def take(self, able: Callable[[], bool], timeout: float) -> Job[Any] | None:
        """The most urgent job, marked as running, once there is one and the taker is able."""
        with self._changed:
            while waiting := self._changed.wait_for(lambda: able() and self._waiting(), timeout):
                if waiting[0].set_running_or_notify_cancel():
                    return waiting[0]
        return None

    def fail_all(self, message: str) -> None:
        while job := self.take(lambda: True, timeout=0):
            job.set_exception(ModelError(message))

    def _waiting(self) -> list[Job[Any]]:
        with self._changed:
            waiting = (job for job in self._jobs if not (job.running() or job.done()))
            return sorted(waiting, key=lambda job: job.rank)

    def _remove(self, job: Future[Any]) -> None:
        with self._changed:
            self._jobs = [each for each in self._jobs if each is not job]
