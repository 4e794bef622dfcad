"""Why a device cannot connect, from what the laptop knows and what the teacher saw."""

import tomllib
from dataclasses import dataclass
from importlib.resources import files
from ipaddress import IPv4Address
from typing import Any

from turing.classroom.hosting.connection_check import STEPS, Arrival
from turing.classroom.hosting.laptop import Laptop
from turing.classroom.hosting.network import listens_everywhere, site
from turing.errors import Problem

TEXTS: dict[str, Any] = tomllib.loads(
    files(__package__).joinpath("connection_causes.toml").read_text(encoding="utf-8")
)
BROWSER_SAID: dict[str, str] = TEXTS["browser_said"]
HOTSPOT: dict[str, str] = TEXTS["hotspot"]

# What the browser can say that points to one cause, whatever the addresses are.
TELLING = {"filter": "filter", "sign_in": "sign_in", "secure": "https", "search": "mistyped"}


@dataclass(frozen=True)
class Answers:
    """What the teacher saw when nothing arrived. Each may be left out."""

    address: str = ""
    said: str | None = None
    hotspot: str | None = None

    @property
    def device(self) -> IPv4Address | None:
        try:
            return IPv4Address(self.address.strip()) if self.address.strip() else None
        except ValueError as error:
            raise Problem(
                "An IP address is four numbers with dots between them, such as 192.168.1.23."
            ) from error


@dataclass(frozen=True)
class Cause:
    key: str
    title: str
    why: str
    fix: str
    windows: str = ""
    macos: str = ""
    request: str = ""
    """What to ask of IT. Empty where the teacher can put it right alone."""


@dataclass(frozen=True)
class Diagnosis:
    causes: tuple[Cause, ...]
    """Likeliest first. With more than one, the evidence cannot tell them apart."""
    next_step: str
    """What would tell them apart."""
    request: str


def of_arrival(laptop: Laptop, arrival: Arrival) -> Diagnosis | None:
    """None unless another device got the page, and something after it failed."""
    failed = [step for step, well in arrival.steps.items() if not well]
    if arrival.is_this_computer or not arrival.is_over or not failed:
        return None
    seen = [f"Student device's address, as the laptop saw it: {arrival.address}"]
    # With no script, the later steps were never tried.
    tried = ["page", "script"] if "script" in failed else STEPS
    seen += [f"{STEPS[step]}: {'failed' if step in failed else 'got through'}" for step in tried]
    # A browser that is too old for the game is too old for the lessons too.
    causes = [
        step for step in failed if step in tried and (step != "lessons" or "game" not in failed)
    ]
    return diagnosis(laptop, causes, "", seen)


def of_silence(laptop: Laptop, answers: Answers) -> Diagnosis | None:
    """None while there is nothing to go on."""
    device = answers.device
    if device and laptop.has(str(device)):
        raise Problem("That is this computer's address. Look on the student's device for its own.")
    keys, step = suspects(laptop, answers)
    seen = ["No request from the student device reached the app."]
    if device:
        seen.append(f"Student device's address: {device}")
    if answers.said:
        seen.append(f"Its browser showed: {BROWSER_SAID[answers.said]}")
    if answers.hotspot:
        seen.append(f"With the laptop on a phone's hotspot: {HOTSPOT[answers.hotspot]}")
    near = laptop.beside(device) if device else None
    better = site(str(near.address.ip), laptop.listening.port) if near else ""
    return diagnosis(laptop, keys, step, seen, better) if keys else None


def suspects(laptop: Laptop, answers: Answers) -> tuple[list[str], str]:
    """The causes that fit, and the step that tells them apart."""
    host, port = laptop.listening
    if not laptop.site:
        return ["no_network" if listens_everywhere(host) else "narrow"], ""
    if answers.said in TELLING:
        return [TELLING[answers.said]], ""
    device = answers.device
    if answers.said == "offline" or (device and (device.is_link_local or device.is_unspecified)):
        return ["device_offline"], ""
    near = laptop.beside(device) if device else None
    if near and site(str(near.address.ip), port) != laptop.site:
        return ["other_address" if listens_everywhere(host) else "narrow"], ""
    if not device and not answers.said:
        return [], ""
    return silent_suspects(laptop, answers, elsewhere=bool(device and not near))


def silent_suspects(laptop: Laptop, answers: Answers, elsewhere: bool) -> tuple[list[str], str]:
    """A firewall, a VPN and the network all drop a request without saying who did."""
    on_laptop = ["vpn", "firewall"] if laptop.vpns else ["firewall"]
    network = ["other_network"] if elsewhere else ["isolation"]
    if not answers.device:
        network.append("other_network")
    if answers.hotspot == "failed":
        return on_laptop, "vpn" if laptop.vpns else ""
    if answers.hotspot == "worked":
        return [*network, "filter"], "own_phone"
    if answers.said == "refused" and not elsewhere:
        return ["mistyped", *on_laptop], "scan"
    # A firewall lets its computer be found, so "unreachable" points at the network.
    network_first = elsewhere or answers.said == "unreachable"
    keys = network + on_laptop if network_first else on_laptop + network
    return keys, "same_wifi" if elsewhere else "vpn" if laptop.vpns else "hotspot"


def diagnosis(
    laptop: Laptop, keys: list[str], step: str, seen: list[str], better: str = ""
) -> Diagnosis:
    facts = {
        "site": laptop.site,
        "better": better,
        "port": laptop.listening.port,
        "host": laptop.listening.host,
        "program": laptop.program,
        "system": laptop.system,
        "vpns": ", ".join(laptop.vpns),
        "adapters": ", ".join(f"{each.address} ({each.name})" for each in laptop.adapters),
    }
    causes = tuple(
        Cause(key, **{part: text.format_map(facts) for part, text in TEXTS["causes"][key].items()})
        for key in keys
    )
    wanted = [f"{cause.title}. {cause.request}" for cause in causes if cause.request]
    request = TEXTS["request"].format(**facts, seen=listed(seen), wanted=listed(wanted))
    next_step = TEXTS["steps"][step].format(**TEXTS["steps"]) if step else ""
    return Diagnosis(causes, next_step, request if wanted else "")


def listed(lines: list[str]) -> str:
    return "\n".join(f"- {line}" for line in lines)
