"""`turing doctor`: check everything that a lesson needs, and say what to fix."""

import shutil
import tempfile
import threading
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import click
import psutil

from turing.classroom.hosting.network import lan_addresses
from turing.classroom.hosting.opening import STORE_FILE
from turing.classroom.records.copies import is_damaged
from turing.errors import Problem
from turing.folders import data_folder
from turing.llm import speed
from turing.llm.choosing import LAPTOP_BYTES, choose
from turing.llm.client import Client
from turing.llm.finding import find
from turing.llm.private import PrivateServer
from turing.llm.settings import DEFAULT_MODEL, ModelSettings, load_settings

OK, NOTE, FIX = "ok", "note", "FIX"
COLOURS = {OK: "green", NOTE: "yellow", FIX: "red"}
ENOUGH_DISK_BYTES = 200_000_000
BUSY_PERCENT = 30
SMALLER_MODEL = "smollm2:360m"

Findings = Iterator[tuple[str, str]]


@click.command()
@click.option("--students", type=click.IntRange(1, 1000), default=30, show_default=True)
def command(students: int) -> None:
    """Check the network, Ollama, the model and its speed, and say what to fix."""
    to_fix = 0
    for mark, text in examine(data_folder(), students):
        click.echo(f"{click.style(mark.ljust(4), fg=COLOURS[mark])}  {text}")
        to_fix += mark == FIX
    if to_fix:
        raise Problem(f"{to_fix} to fix. Then run this again.")


def examine(folder: Path, students: int) -> Findings:
    yield from check_network()
    yield from check_folder(folder)
    if (folder / STORE_FILE).exists():
        if is_damaged(folder / STORE_FILE):
            yield (
                FIX,
                "Records: they are damaged. Start the app, and it goes back to its last copy.",
            )
        else:
            yield OK, "Records: they are sound."
    try:
        settings = load_settings(folder)
    except Problem as problem:
        settings = ModelSettings()
        yield FIX, str(problem)
    with closing(PrivateServer(folder)) as private:
        servers: dict[Client, dict[str, int]] = {}
        for host in settings.hosts or (None,):
            try:
                client = find(host, private, threading.Event())
                servers[client] = client.chat_models({})
            except Problem as problem:
                yield FIX, f"Ollama: {problem} Until then, rounds use the built-in bot."
            else:
                yield OK, f"Ollama: it answers at {client.url}."
                yield from check_model(settings.model, servers[client])
        yield from check_speed(servers, settings.model, students)


def check_network() -> Findings:
    if addresses := lan_addresses():
        yield OK, f"Network: this computer's address is {' or '.join(addresses)}."
        yield NOTE, "Try joining from one student's device: a firewall or guest Wi-Fi may block it."
    else:
        yield FIX, "Network: this computer is on none. Connect it to the students' Wi-Fi."


def check_folder(folder: Path) -> Findings:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder, buffering=0) as file:
            file.write(b"test")
        free = shutil.disk_usage(folder).free
    except OSError as error:
        advice = "Set TURING_HOME to another folder."
        yield FIX, f"Data folder: nothing can be saved in {folder} ({error.strerror}). {advice}"
        return
    if free < ENOUGH_DISK_BYTES:
        yield FIX, f"Data folder: the disk of {folder} is nearly full. Make room on it."
    else:
        yield OK, f"Data folder: {folder}, with {free / 1e9:.1f} GB free."


def check_model(wanted: str | None, sizes: dict[str, int]) -> Findings:
    name, model = wanted or DEFAULT_MODEL, choose(wanted, sizes)
    if not model:
        yield FIX, f"Model: {name} is not installed. Get it with: turing model pull {name}"
    elif not choose(name, sizes):
        yield NOTE, f"Model: bots use {model}. For {name}, run: turing model pull"
    else:
        yield OK, f"Model: bots use {model}."


def check_speed(
    servers: dict[Client, dict[str, int]], wanted: str | None, students: int
) -> Findings:
    needed = speed.replies_needed(students)
    sizes = {model: size for models in servers.values() for model, size in models.items()}
    in_use = {choose(wanted, models) for models in servers.values()}
    if sizes and psutil.cpu_percent(interval=0.25) > BUSY_PERCENT:
        yield NOTE, "Speed: other programs are keeping this computer busy, which slows a model."
    rates: dict[str, float] = {}
    for model in sorted(sizes, key=sizes.__getitem__):
        hopeless = sizes[model] > LAPTOP_BYTES and min(rates.values(), default=needed) < needed
        if hopeless and model not in in_use:
            yield NOTE, f"Speed: {model} was not tried, as a smaller model is already too slow."
            continue
        try:
            rates[model] = sum(
                60 / speed.seconds_per_reply(client, model)
                for client, models in servers.items()
                if model in models
            )
        except Problem as problem:
            yield FIX if model in in_use else NOTE, f"Speed: {model} could not be timed. {problem}"
        else:
            mark = OK if rates[model] >= needed else NOTE
            yield mark, f"Speed: {model} gives {rates[model]:.0f} replies a minute."
    if rates:
        best = speed.recommend(rates, sizes, needed)
        advice = f"Recommended: {best}. A class of {students} needs up to {needed} a minute."
        if best not in in_use:
            advice += " Choose it on the teacher's page."
        if rates[best] < needed:
            advice += " Even that is too slow, so bots will talk less. Add a second model server"
            smaller = not choose(SMALLER_MODEL, sizes)
            advice += f", or try: turing model pull {SMALLER_MODEL}" if smaller else "."
        yield OK if rates[best] >= needed else NOTE, advice
