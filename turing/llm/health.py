"""How the model is doing, in words for the teacher."""

from dataclasses import dataclass, replace
from enum import StrEnum

MEANWHILE = "Meanwhile, rules write the bots' lines."


class State(StrEnum):
    """From best to worst."""

    READY = "ready"
    CHECKING = "checking"
    TROUBLE = "trouble"
    NO_MODEL = "no_model"
    STOPPED = "stopped"
    NO_OLLAMA = "no_ollama"
    """Not installed, as opposed to stopped."""


@dataclass(frozen=True)
class Health:
    state: State
    message: str
    model: str | None = None
    """The model in use, or the one that is wanted."""
    installed: tuple[str, ...] = ()
    """Local chat models only."""
    seconds_per_reply: float | None = None
    warning: bool = False
    """Bots get replies, but the message tells of slowness, a failure or a server that is down."""

    @property
    def is_good(self) -> bool:
        return self.state is State.READY and not self.warning


def combined(servers: dict[str, Health]) -> Health:
    """Several servers are as well as the best of them."""
    best = min(servers.values(), key=lambda health: list(State).index(health.state))
    if len(servers) == 1:
        return best
    message = " ".join(f"{host}: {health.message}" for host, health in servers.items())
    return replace(
        best,
        message=message.replace(f" {MEANWHILE}", "") if best.state is State.READY else message,
        installed=tuple(sorted({name for health in servers.values() for name in health.installed})),
        warning=best.state is State.READY
        and any(health.warning or health.state is not State.READY for health in servers.values()),
    )
