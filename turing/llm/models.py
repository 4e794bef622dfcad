"""The app's one door to language models. Only `wait_ready` and `ask` wait for a model."""

import math
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, Self, TypeVar

from turing.errors import Problem
from turing.llm import address
from turing.llm.download import Download, Downloader, get_model
from turing.llm.finding import find
from turing.llm.health import Health, State, combined
from turing.llm.jobs import Job, Jobs
from turing.llm.private import PrivateServer
from turing.llm.request import Completion, Generate, Request
from turing.llm.server import Server
from turing.llm.settings import (
    DEFAULT_MODEL,
    MAX_HOSTS,
    ModelSettings,
    check_model_name,
    full_name,
    load_settings,
    save_settings,
)
from turing.llm.sources import Progress

__all__ = ["Download", "Health", "ModelSettings", "Models", "State"]

T = TypeVar("T")


class Models:
    def __init__(self, data_folder: Path, model: str | None = None) -> None:
        """`model` overrides the teacher's saved choice, and is not saved."""
        if model is not None:
            check_model_name(model)
        self._folder, self._override = data_folder, model
        self._settings, self._settings_problem = ModelSettings(), ""
        try:
            self._settings = load_settings(data_folder)
        except Problem as problem:
            self._settings_problem = str(problem)
        self._private = PrivateServer(data_folder)
        self._jobs = Jobs()
        self._downloader = Downloader()
        self._changed = threading.Condition()
        self._closing = threading.Event()
        self._entered = False
        self._servers = self._new_servers()

    def __enter__(self) -> Self:
        self._entered = True
        for server in self._servers:
            server.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._closing.set()
        for server in self._servers:
            server.stop()
        self._on_change()
        self._private.close()

    @property
    def ready(self) -> bool:
        return any(server.ready for server in self._servers)

    def wait_ready(self, timeout: float) -> bool:
        """False as soon as every server is known to be unusable."""

        def settled() -> bool:
            return self._closing.is_set() or self.health().state is not State.CHECKING

        with self._changed:
            self._changed.wait_for(settled, timeout)
        return self.ready

    def submit(self, due: float, work: Callable[[Generate], T], turn: float = 0) -> Job[T]:
        """Do the work on a worker, earliest `due` first. Fails with ModelError if none is ready."""
        job = self._jobs.add(Job(due, work, turn))
        self._fail_if_stranded()
        return job

    def place(self, job: Job[Any]) -> int:
        return self._jobs.place(job)

    @property
    def is_wanted_live(self) -> bool:
        return self._jobs.live_waiting() > 0

    def ask(self, request: Request) -> Completion:
        """A `Generate` for commands and notebooks. It goes first, so it is not for a page."""
        return self.submit(0, lambda generate: generate(request)).result()

    def backlog(self) -> float:
        """About how many seconds a job submitted now would take, if it went last in the queue."""
        working = [server for server in self._servers if server.ready]
        if not working:
            return math.inf
        # Deal out the waiting jobs, then the new one, each to the server that is free first.
        free = {server: server.seconds_until_free() for server in working}
        for _ in range(self._jobs.live_waiting() + 1):
            taker = min(free, key=free.__getitem__)
            free[taker] += taker.seconds_per_job()
        return free[taker]

    def health(self) -> Health:
        health = combined({server.host or "": server.health() for server in self._servers})
        if problem := self._settings_problem:
            return replace(health, message=f"{health.message} {problem}", warning=True)
        return health

    @property
    def settings(self) -> ModelSettings:
        return self._settings

    def configure(self, settings: ModelSettings) -> None:
        """Check, save and switch. A server that is switched off just now is accepted."""
        hosts = tuple(dict.fromkeys(host.strip() for host in settings.hosts if host.strip()))
        settings = ModelSettings((settings.model or "").strip() or None, hosts)
        if settings.model:
            check_model_name(settings.model)
        if len(hosts) > MAX_HOSTS:
            raise Problem(f"Name at most {MAX_HOSTS} model servers.")
        for host in hosts:
            with suppress(address.Unreachable):
                address.resolve(host)
        with self._changed:
            save_settings(self._folder, settings)
            self._settings_problem = ""
            if settings == self._settings:
                return
            self._settings = settings
            old, self._servers = self._servers, self._new_servers()
            for server in old:
                server.stop()
            if self._entered and not self._closing.is_set():
                for server in self._servers:
                    server.start()
        self._on_change()

    def start_download(self) -> None:
        """Get the chosen or default model in the background, unless a download is under way."""

        def work(progress: Progress) -> None:
            clients, problem = [], None
            for server in self._servers:
                try:
                    clients.append(find(server.host, self._private, self._closing))
                except Problem as error:  # One that is switched off must not hold back the others.
                    problem = error
            try:
                get_model(self._override or self._settings.model, clients, self._folder, progress)
            finally:
                self._check_soon()
            if problem:
                raise problem

        self._downloader.start(work)

    @property
    def could_be_better(self) -> bool:
        """Another model is standing in for the default one, which has yet to be downloaded."""
        installed = map(full_name, self.health().installed)
        return self.ready and not self._settings.model and DEFAULT_MODEL not in installed

    def download(self) -> Download | None:
        """The download under way, or else the last one."""
        return self._downloader.latest

    def _new_servers(self) -> list[Server]:
        wanted = self._override or self._settings.model
        hosts = self._settings.hosts or (None,)
        return [Server(host, wanted, self._private, self._jobs, self._on_change) for host in hosts]

    def _check_soon(self) -> None:
        for server in self._servers:
            server.check_soon()

    def _on_change(self) -> None:
        with self._changed:
            self._changed.notify_all()
        self._fail_if_stranded()

    def _fail_if_stranded(self) -> None:
        if self._closing.is_set():
            self._jobs.fail_all("The model was stopped.")
        elif not self.ready:
            self._jobs.fail_all(self.health().message)
