"""Learners' experiments with the model: behind live rounds, in fair turns, and remembered.

An experiment is a generator that makes one result at a time. For each result it joins the models'
queue anew, so a long experiment never keeps a short one waiting. Results are only in memory.
"""

import logging
import threading
import time
from collections.abc import Callable, Hashable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from os.path import commonprefix
from typing import Any, Generic, TypeVar

from cachetools import LRUCache

from turing.errors import Problem
from turing.llm.client import TooLong
from turing.llm.jobs import LAST, Job
from turing.llm.models import Models
from turing.llm.request import Completion, Generate, ModelError, Request, first_letters

T = TypeVar("T")
Replies = LRUCache[tuple[str | None, Request], Completion]

REMEMBERED_REPLIES, REMEMBERED_EXPERIMENTS = 4000, 1500
GIVE_WAY = 5
"""Quick requests may overtake a slow one for this many times as long as it will take itself."""
LOOK_AGAIN_SECONDS = 0.5
PART_LETTERS = 500
STILL_READ_SECONDS = 30
"""Any longer, and a round may have made the model forget the lab's last prompt."""
MODEL_FAILED = "The AI model did not answer. Try again in a moment."
TOO_LONG = "That is more than the AI model can read. Shorten the prompt or the background."


@dataclass(frozen=True)
class Cost:
    seconds: float
    fits_in_a_round: bool
    """It is too small to make a live bot late."""
    shared: int = 0
    """Letters at its start that the live bots' prompts have too."""


@dataclass(eq=False)
class Experiment(Generic[T]):
    steps: int
    results: list[T] = field(default_factory=list)
    running: bool = True
    cancelled: bool = False
    problem: str = ""
    held: bool = False
    """Its prompt is too long to run beside the round that is being played."""
    call: Job[Completion | None] | None = None
    since: float = field(default_factory=time.monotonic)
    """When it began on its next result."""

    def cancel(self) -> None:
        """The results so far are kept."""
        if self.running:
            self.cancelled, self.running = True, False
            if self.call:
                self.call.cancel()


class LabQueue:
    def __init__(self, models: Models | None, round_is_on: Callable[[], bool]) -> None:
        self.models, self._round_is_on = models, round_is_on
        self._lock = threading.RLock()
        self._replies = Replies(REMEMBERED_REPLIES)
        self._experiments = LRUCache[tuple[Hashable, str], Experiment[Any]](REMEMBERED_EXPERIMENTS)
        self._running: dict[Hashable, Experiment[Any]] = {}
        self._last_read = 0.0, ""
        # Thirty threads that all follow rules at once would slow every page and every live bot.
        self._processor = threading.Lock()

    @property
    def has_model(self) -> bool:
        return bool(self.models and self.models.ready)

    def start(
        self,
        owner: Hashable,
        name: str,
        work: Callable[[Generate | None], Iterable[T]],
        steps: int,
        cost: Callable[[Request], Cost],
        due: float = LAST,
    ) -> Experiment[T]:
        """Never waits. An owner runs one experiment at a time, so this stops their last.

        One that is `due` at some time, because a whole class is watching, goes as a live bot does.
        """
        experiment = Experiment[T](steps)
        with self._lock:
            self.cancel(owner)
            self._experiments[owner, name] = self._running[owner] = experiment
            # After `forget`, a reply that was already being written lands in the abandoned cache.
            generate = partial(self._generate, experiment, cost, due, self._replies)
        arguments = experiment, partial(work, generate if self.has_model else None)
        threading.Thread(target=self._run, args=arguments, name="lab", daemon=True).start()
        return experiment

    def latest(self, owner: Hashable, name: str) -> Experiment[Any] | None:
        with self._lock:
            return self._experiments.get((owner, name))

    def place(self, experiment: Experiment[Any]) -> int:
        """1 for the front of the line, and 0 for one that is not waiting for the model."""
        return self.models.place(experiment.call) if self.models and experiment.call else 0

    def cancel(self, owner: Hashable) -> None:
        with self._lock:
            if experiment := self._running.pop(owner, None):
                experiment.cancel()

    def forget(self) -> None:
        """Stop everything and drop every result: any of them may quote text that was deleted."""
        with self._lock:
            for owner in list(self._running):
                self.cancel(owner)
            self._experiments.clear()
            self._replies, self._last_read = Replies(REMEMBERED_REPLIES), (0.0, "")

    def _run(self, experiment: Experiment[T], work: Callable[[], Iterable[T]]) -> None:
        try:
            with self._processor:
                for result in work():
                    if experiment.cancelled:
                        break
                    experiment.results.append(result)
                    with self._stepping_aside():
                        time.sleep(0.001)
                    experiment.since = time.monotonic()
        except CancelledError:
            pass
        except TooLong:
            experiment.problem = TOO_LONG
        except ModelError:
            experiment.problem = MODEL_FAILED
        except Problem as problem:
            experiment.problem = str(problem)
        except Exception:
            logging.getLogger(__name__).exception("An experiment failed")
            experiment.problem = "Something went wrong. Try again."
        finally:
            experiment.running = False

    @contextmanager
    def _stepping_aside(self) -> Iterator[None]:
        self._processor.release()
        try:
            yield
        finally:
            self._processor.acquire()

    def _generate(
        self,
        experiment: Experiment[Any],
        cost: Callable[[Request], Cost],
        due: float,
        replies: Replies,
        request: Request,
    ) -> Completion:
        models = self.models
        assert models
        key = models.health().model, request
        price = cost(request) if due == LAST else Cost(0, fits_in_a_round=True)

        def is_held() -> bool:
            experiment.held = not price.fits_in_a_round and self._round_is_on()
            return experiment.held

        def known() -> Completion | None:
            with self._lock:
                return replies.get(key)

        def ask(model: Generate) -> Completion | None:
            # While this waited, a classmate may have asked the same, or a round may have begun.
            for part in [request] if price.fits_in_a_round else self._in_parts(request, price):
                if known() or is_held() or experiment.cancelled:
                    break
                answer = model(part)
                with self._lock:
                    if replies is self._replies:
                        self._last_read = time.monotonic(), part.system + part.prompt
                    if part is request:
                        replies[key] = answer
                if models.is_wanted_live:
                    break
            return known()

        with self._stepping_aside():
            while not (answer := known()):
                if experiment.cancelled:
                    raise CancelledError
                if is_held():
                    time.sleep(LOOK_AGAIN_SECONDS)
                else:
                    # A second try at one line keeps its turn.
                    turn = experiment.since + GIVE_WAY * price.seconds
                    experiment.call = models.submit(due, ask, turn)
                    experiment.call.result()
        return answer

    def _in_parts(self, request: Request, price: Cost) -> list[Request]:
        """Ever longer beginnings of a request, and then the whole.

        A model cannot be stopped while it reads, but it remembers what it read last. So this
        costs little extra, and a round that starts meanwhile waits only for one part.
        """
        (at, last), text = self._last_read, request.system + request.prompt
        same = commonprefix([text, last]) if time.monotonic() < at + STILL_READ_SECONDS else ""  # noqa: RUF071
        end, ends = max(len(same), price.shared), []
        while (end := end + len(first_letters(text[end:], PART_LETTERS))) < len(text):
            ends.append(end)
        return [
            replace(
                request,
                system=request.system[:end],
                prompt=text[len(request.system) : end] or ".",
                max_tokens=1,
                stop=(),
            )
            for end in ends
        ] + [request]
