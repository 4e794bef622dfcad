"""One model server: a thread that watches over it, and a thread that gives it jobs."""

import logging
import math
import statistics
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from turing.errors import Problem
from turing.llm.address import Unreachable
from turing.llm.choosing import SLOW_SECONDS, choose, named
from turing.llm.client import Client, ThinksAloud, TooLong
from turing.llm.finding import find
from turing.llm.health import MEANWHILE, Health, State
from turing.llm.jobs import Jobs
from turing.llm.private import NotInstalled, PrivateServer
from turing.llm.request import Completion, ModelError, Request
from turing.llm.settings import DEFAULT_MODEL, full_name
from turing.llm.speed import seconds_per_reply

CHECK_SECONDS = 3.0
KEEP_LOADED_SECONDS = 15
WARNING_SECONDS = 600
EMPTY_IN_A_ROW = 5
FIRST_GUESS_SECONDS = 2.0
SILENT_SECONDS, SILENT_SECONDS_IF_LONG = 15, 45
"""When the teacher is told of a request that has not come back: a live reply, or a long prompt."""

ADVICE = "If this goes on, close other programs, restart Ollama or choose another model."


class Server:
    def __init__(
        self,
        host: str | None,
        wanted: str | None,
        private: PrivateServer,
        jobs: Jobs,
        on_change: Callable[[], None],
    ) -> None:
        self.host = host
        self._wanted, self._private, self._jobs, self._on_change = wanted, private, jobs, on_change
        self._health = Health(State.CHECKING, "Looking for Ollama.", wanted or DEFAULT_MODEL)
        self._using: tuple[Client, str] | None = None
        """Set while the model is known to work."""
        self._can_chat: dict[tuple[str, int], bool] = {}
        self._timed: dict[str, float] = {}
        """Each model's seconds for a trial reply. Infinite for one that thinks aloud."""
        self._reply_seconds: deque[float] = deque(maxlen=5)
        """Of the trial and then of live bots' replies: learners' prompts can be far longer."""
        self._is_live = False
        self._awaited: tuple[float, float] | None = None
        """When the request in hand was sent, and how long it may well take."""
        self._job_seconds: deque[float] = deque(maxlen=20)
        self._job_started: float | None = None
        self._last_used = 0.0
        self._last_failure: tuple[float, str] | None = None
        self._empty = 0
        self._stopping, self._check_now = threading.Event(), threading.Event()

    def start(self) -> None:
        for loop in (self._watch, self._work):
            threading.Thread(target=loop, name=f"model{loop.__name__}", daemon=True).start()

    def stop(self) -> None:
        self._stopping.set()
        self._check_now.set()

    def check_soon(self) -> None:
        self._check_now.set()

    @property
    def ready(self) -> bool:
        return self._using is not None and not self._stopping.is_set()

    def health(self) -> Health:
        health, timings, failure = self._health, self._reply_seconds.copy(), self._last_failure
        if health.state is not State.READY:
            return health
        seconds, awaited = statistics.median_low(timings or [0]), self._awaited
        health = replace(health, seconds_per_reply=seconds or None)
        if awaited and (silent := time.monotonic() - awaited[0]) > awaited[1]:
            trouble = (
                f"The model {health.model} has not answered for {silent:.0f} seconds. {MEANWHILE}"
            )
        elif seconds > SLOW_SECONDS:
            trouble = (
                f"The model {health.model} takes {seconds:.0f} seconds for a reply, which is too "
                "slow for a class. Rules write the lines that it is late for."
            )
        elif failure and time.time() < failure[0] + WARNING_SECONDS:
            when = time.strftime("%H:%M", time.localtime(failure[0]))
            trouble = f"{health.message} It had trouble at {when}: {failure[1]}"
        else:
            return health
        return replace(health, message=f"{trouble} {ADVICE}", warning=True)

    def seconds_per_job(self) -> float:
        return statistics.mean(self._job_seconds.copy() or [FIRST_GUESS_SECONDS])

    def seconds_until_free(self) -> float:
        """A job that has overrun is expected to overrun by as much again."""
        started = self._job_started
        return 0.0 if started is None else abs(started + self.seconds_per_job() - time.monotonic())

    # Watching

    def _watch(self) -> None:
        while not self._stopping.is_set():
            self._check_now.clear()
            try:
                self._check()
            except NotInstalled as error:
                if self._timed:  # It has answered before, so it is somewhere that we do not know.
                    self._report(State.STOPPED, f"Ollama has stopped. Open it again. {MEANWHILE}")
                else:
                    self._report(State.NO_OLLAMA, str(error))
            except Unreachable as error:
                self._report(State.STOPPED, f"{error} {MEANWHILE}")
            except ModelError as error:
                self._fail(error)
            except Problem as error:
                self._report(State.STOPPED, str(error))
            except Exception as error:  # Without this thread, nothing would ever recover.
                logging.getLogger(__name__).exception("Checking the model server failed")
                self._fail(ModelError(f"Ollama could not be checked ({error})."))
            self._check_now.wait(CHECK_SECONDS)

    def _check(self) -> None:
        client = find(self.host, self._private, self._stopping)
        sizes = client.chat_models(self._can_chat)
        model = choose(self._wanted, sizes, self._timed)
        name = model or self._wanted or DEFAULT_MODEL
        self._health = replace(self._health, model=name, installed=tuple(sorted(sizes)))
        using = self._using
        if not model:
            self._report(
                State.NO_MODEL,
                f"Ollama is running, but the model {name} is not installed in it. "
                f"Download it{', or choose another' if sizes else ''}. {MEANWHILE}",
            )
        elif self._timed.get(model) == math.inf:
            self._report(
                State.TROUBLE if self._wanted else State.NO_MODEL,
                f"{model} thinks aloud before it answers, so it cannot play a bot. Use another.",
            )
        elif not using or (using[0].url, using[1]) != (client.url, model):
            self._warm_up(client, model, sizes)
        elif self._empty >= EMPTY_IN_A_ROW:
            self._try_out(client, model)
        elif not self._job_started and time.time() > self._last_used + KEEP_LOADED_SECONDS:
            with self._waiting(SILENT_SECONDS):
                client.load(model)
            self._last_used = time.time()

    def _warm_up(self, client: Client, model: str, sizes: dict[str, int]) -> None:
        if self._health.state is not State.TROUBLE:
            self._report(State.CHECKING, f"Loading {model}. This can take a minute.")
        try:
            self._timed[model] = seconds = seconds_per_reply(client, model, enough=SLOW_SECONDS)
        except ThinksAloud:
            self._timed[model] = seconds = math.inf
        if seconds == math.inf or choose(self._wanted, sizes, self._timed) != model:
            self._check_now.set()
            return
        self._reply_seconds = deque([seconds], self._reply_seconds.maxlen)
        self._job_seconds.clear()
        self._last_used, self._empty = time.time(), 0
        message = f"The model {model} is ready."
        if not self._wanted and full_name(model) != DEFAULT_MODEL and named(DEFAULT_MODEL, sizes):
            message += f" It was chosen because {DEFAULT_MODEL} does not run well on this computer."
        self._report(State.READY, message, using=(client, model))

    @contextmanager
    def _waiting(self, patience: float) -> Iterator[None]:
        self._awaited = time.monotonic(), patience
        try:
            yield
        finally:
            self._awaited = None

    def _try_out(self, client: Client, model: str) -> None:
        client.try_out(model)
        self._empty = 0

    def _fail(self, error: ModelError) -> None:
        self._last_failure = time.time(), str(error)
        self._report(State.TROUBLE, f"{error} It will be tried again. {MEANWHILE} {ADVICE}")

    def _report(self, state: State, message: str, using: tuple[Client, str] | None = None) -> None:
        installed = () if state in (State.NO_OLLAMA, State.STOPPED) else self._health.installed
        self._using = using
        self._health = Health(state, message, self._health.model, installed)
        self._on_change()

    # Working

    def _work(self) -> None:
        while not self._stopping.is_set():
            if job := self._jobs.take(lambda: self.ready, timeout=0.5):
                self._job_started = started = time.monotonic()
                self._is_live = job.is_live
                job.run(self._generate)
                if job.is_live:
                    self._job_seconds.append(time.monotonic() - started)
                self._job_started = None

    def _generate(self, request: Request) -> Completion:
        using = self._using
        if not using:
            raise ModelError(self._health.message)
        client, model = using
        if request.model not in (None, model):
            return self._ask_another(client, request)
        # A single token is a bot having the model read ahead.
        is_reply = self._is_live and request.max_tokens > 1
        try:
            with self._waiting(SILENT_SECONDS if is_reply else SILENT_SECONDS_IF_LONG):
                completion = client.generate(model, request)
        except TooLong:
            self._last_failure = time.time(), "A bot's prompt was longer than the model can read."
            raise
        except ModelError as error:
            self._fail(error)
            self.check_soon()
            raise
        self._last_used = time.time()
        if is_reply:
            self._reply_seconds.append(completion.seconds)
        # One empty answer is a bot with nothing to say. A run of them calls for a trial.
        self._empty = 0 if completion.text.strip() else self._empty + 1
        if self._empty == EMPTY_IN_A_ROW:
            self._last_failure = time.time(), "The model answered with nothing several times."
            self.check_soon()
        return completion

    def _ask_another(self, client: Client, request: Request) -> Completion:
        """Its speed and its failures say nothing about the bots' model."""
        if request.model not in self._health.installed:
            raise ModelError(f"The model {request.model} is not installed.")
        return client.asking_any_model(request)
