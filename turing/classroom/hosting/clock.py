"""The app's time, which never runs backwards, and which remembers when the app was last running."""

import threading
import time
from contextlib import suppress
from pathlib import Path

AWAKE_FILE = "awake"


class SteadyClock:
    """The computer's time. If that is set back, this runs on until the computer's catches up."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / AWAKE_FILE
        self.last_awake: float | None = None
        with suppress(OSError, ValueError):
            self.last_awake = float(self.path.read_text(encoding="ascii"))
        self.lock = threading.Lock()
        self.ahead = (self.last_awake or 0) - time.monotonic()

    def __call__(self) -> float:
        with self.lock:
            steady = time.monotonic()
            self.ahead = max(self.ahead, time.time() - steady)
            return steady + self.ahead

    def note_awake(self) -> None:
        # Written over in place, which needs no room on the disk and never leaves it empty.
        with suppress(OSError), self.path.open("r+b" if self.path.exists() else "wb") as file:
            file.write(b"%20.3f" % self())
