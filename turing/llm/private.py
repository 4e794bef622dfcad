"""An Ollama of our own, for when it is installed but not running.

A record in the data folder names the server and the programs that use it. The last of them to
close stops it, so a command can share the app's server, and one left by a crash is adopted.
"""

import os
import shutil
import socket
import sqlite3
import subprocess
import sys
import threading
import time
import uuid
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import filelock
import psutil
from pydantic import TypeAdapter

from turing.llm.address import Unreachable
from turing.llm.request import ModelError
from turing.llm.settings import replace_file

RESTART_SECONDS = 15
MARK_VARIABLE = "TURING_OLLAMA_MARK"

OUR_VARIABLES = {
    "OLLAMA_NO_CLOUD": "1",
    # Tidying at start-up would delete what another Ollama is still downloading.
    "OLLAMA_NOPRUNE": "1",
    "OLLAMA_NUM_PARALLEL": "1",
    "OLLAMA_MULTIUSER_CACHE": "0",
    # Debugging writes chats to the log.
    "OLLAMA_DEBUG": "0",
    "OLLAMA_DEBUG_LOG_REQUESTS": "0",
}


class NotInstalled(Unreachable):
    """Ollama's program is not on this computer."""


def usual_places(platform: str) -> list[Path]:
    """Where installers put Ollama. PATH does not change for a program that is already running."""
    if platform == "win32":
        folders = {"LOCALAPPDATA": "Programs/Ollama", "PROGRAMFILES": "Ollama"}
        return [Path(os.environ[v], f, "ollama.exe") for v, f in folders.items() if v in os.environ]
    if platform == "darwin":
        app = "Applications/Ollama.app/Contents/Resources"
        places = [Path("/", app), Path.home() / app, "/opt/homebrew/bin", "/usr/local/bin"]
        return [Path(str(place), "ollama") for place in places]
    return []


def find_program() -> str | None:
    installed = (str(path) for path in usual_places(sys.platform) if path.is_file())
    return shutil.which("ollama") or next(installed, None)


def desktop_settings(platform: str) -> Path:
    if platform == "win32":
        return Path(os.environ.get("LOCALAPPDATA", ""), "Ollama/db.sqlite")
    folder = "Library/Application Support/Ollama" if platform == "darwin" else ".ollama"
    return Path.home() / folder / "db.sqlite"


def model_folder() -> dict[str, str]:
    """The variable for a folder chosen in Ollama's desktop app, which tells only its own server."""
    with suppress(sqlite3.Error, RuntimeError):
        read_only = f"{desktop_settings(sys.platform).absolute().as_uri()}?mode=ro"
        with closing(sqlite3.connect(read_only, uri=True)) as settings:
            for (folder,) in settings.execute("SELECT models FROM settings WHERE models != ''"):
                return {"OLLAMA_MODELS": str(folder)}
    return {}


@dataclass(frozen=True)
class Identity:
    """A process id is handed out again sooner or later, but never with the same start time."""

    pid: int
    started: float
    mark: str = ""
    """In our server's environment. Setting the clock can shift a start time, but not this."""

    @classmethod
    def of(cls, pid: int, mark: str = "") -> "Identity":
        return cls(pid, psutil.Process(pid).create_time(), mark)

    def process(self) -> psutil.Process | None:
        with suppress(psutil.Error, ValueError):
            process = psutil.Process(self.pid)
            same = process.create_time() == self.started or (
                self.mark and process.environ().get(MARK_VARIABLE) == self.mark
            )
            if same and process.status() != psutil.STATUS_ZOMBIE:
                return process
        return None


@dataclass
class Record:
    server: Identity
    url: str
    users: dict[str, Identity]


JSON = TypeAdapter(Record)


class PrivateServer:
    def __init__(self, data_folder: Path) -> None:
        self.log = data_folder / "ollama.log"
        self._file = data_folder / "ollama.json"
        self._user = uuid.uuid4().hex
        self._lock = threading.Lock()
        self._child: subprocess.Popen[bytes] | None = None
        self._next_start = 0.0
        self._closed = False

    def adopt(self) -> str | None:
        """Become a user of the recorded server, and give its URL, if it is alive."""
        if not os.path.isfile(self._file):  # noqa: PTH113 (Path's raises in a forbidden folder)
            return None
        with self._locked():
            record = self._read()
            return self._join(record) if record and record.server.process() else None

    def start(self) -> str:
        """The URL of our server, which may not be listening yet."""
        if url := self.adopt():
            return url
        program = find_program()
        if not program:
            raise NotInstalled(
                "Ollama, the free program that runs the language model, is not installed. "
                "Install it from ollama.com/download and it will be found by itself."
            )
        with self._locked():
            record = self._read()
            if record and record.server.process():
                return self._join(record)
            if self._closed or time.monotonic() < self._next_start:
                raise ModelError(f"Ollama has stopped. Its own report is in {self.log}.")
            self._next_start = time.monotonic() + RESTART_SECONDS
            server, url = self._launch(program)
            try:
                return self._join(Record(server, url, record.users if record else {}))
            except OSError:
                stop(server)  # Without a record, nobody would ever stop it.
                raise

    def stop(self) -> None:
        """End a server that hangs, whoever uses it. The next `start` makes a new one."""
        with self._locked():
            if record := self._read():
                stop(record.server)

    def close(self) -> None:
        with self._lock:
            self._closed = True
        if not os.path.isfile(self._file):  # noqa: PTH113
            return
        with suppress(ModelError), self._locked():
            record = self._read()
            if not record or not record.users.pop(self._user, None):
                return
            if any(user.process() for user in record.users.values()):
                replace_file(self._file, JSON.dump_json(record))
            else:
                stop(record.server)
                self._file.unlink()
        if self._child:
            self._child.poll()

    @contextmanager
    def _locked(self) -> Iterator[None]:
        try:
            self._file.parent.mkdir(parents=True, exist_ok=True)
            with self._lock, filelock.FileLock(self._file.with_suffix(".lock"), timeout=20):
                yield
        except (OSError, psutil.Error) as error:
            raise ModelError(f"Ollama could not be started ({error}). Open it by hand.") from error

    def _read(self) -> Record | None:
        try:
            return JSON.validate_json(self._file.read_bytes())
        except (FileNotFoundError, ValueError):
            return None

    def _join(self, record: Record) -> str:
        record.users = {name: user for name, user in record.users.items() if user.process()}
        if not self._closed:
            record.users[self._user] = Identity.of(os.getpid())
        if record != self._read():
            replace_file(self._file, JSON.dump_json(record))
        return record.url

    def _launch(self, program: str) -> tuple[Identity, str]:
        with socket.create_server(("127.0.0.1", 0)) as spare:
            host = f"127.0.0.1:{spare.getsockname()[1]}"
        mark = uuid.uuid4().hex
        # Ctrl+C in our terminal must not reach a server that another program may be using.
        # The model takes every core that it can get, so it runs at a lower priority than pages.
        flags, nice = 0, shutil.which("nice", path=os.defpath)
        if sys.platform == "win32":
            flags = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
            flags, nice = flags | subprocess.BELOW_NORMAL_PRIORITY_CLASS, None
        ours = {**model_folder(), **OUR_VARIABLES, "OLLAMA_HOST": host, MARK_VARIABLE: mark}
        with self.log.open("wb") as log:
            self._child = subprocess.Popen(
                [nice, program, "serve"] if nice else [program, "serve"],
                env={**os.environ, **ours},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                # Not a new session: Linux shares time between those equally, whatever the priority.
                process_group=None if sys.platform == "win32" else 0,
                creationflags=flags,
            )
        return Identity.of(self._child.pid, mark), f"http://{host}"


def stop(server: Identity) -> None:
    """End the server, and the processes in which it runs models."""
    process = server.process()
    if not process:
        return
    family = [process]
    with suppress(psutil.Error):
        family += process.children(recursive=True)
    for member in family:
        with suppress(psutil.Error):
            member.terminate()
    for member in psutil.wait_procs(family, timeout=3)[1]:
        with suppress(psutil.Error):
            member.kill()
