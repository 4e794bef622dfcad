"""`turing model`: get a language model for the bots."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import click

from turing.folders import data_folder
from turing.llm.download import get_model
from turing.llm.finding import connected
from turing.llm.install import import_model
from turing.llm.settings import DEFAULT_MODEL, check_model_name
from turing.llm.sources import Progress


@click.group()
def command() -> None:
    """Get a language model for the bots."""


@command.command("pull")
@click.argument("name", required=False)
def pull_command(name: str | None) -> None:
    """Download NAME from Ollama's library. Without a name, the default model."""
    check_model_name(name or DEFAULT_MODEL)
    with connected(data_folder()) as clients, progress_bars() as progress:
        get_model(name, clients, data_folder(), progress)
    click.echo(f"{name or DEFAULT_MODEL} is installed.")


@command.command("import")
@click.argument("source")
@click.option("--name", required=True, help=f"What to call it, such as {DEFAULT_MODEL}")
def import_command(source: str, name: str) -> None:
    """Import SOURCE: a Hugging Face repository (owner/model), a folder or a GGUF file."""
    check_model_name(name)
    with connected(data_folder()) as clients:
        for client in clients:
            with progress_bars() as progress:
                can_take_instructions = import_model(client, source, name, progress)
            if not can_take_instructions:
                click.echo(
                    f"The chat format of {name} is not known. It can continue a chat, "
                    "but bots that give it instructions will make little sense.",
                    err=True,
                )
    click.echo(f"{name} is installed.")


@contextmanager
def progress_bars() -> Iterator[Progress]:
    """A new bar for each step. Away from a terminal, click prints only the steps' names."""
    bar: Any = None
    with ExitStack() as open_bar:

        def progress(status: str, fraction: float) -> None:
            nonlocal bar
            if bar is None or bar.label != status:
                open_bar.close()
                bar = click.progressbar(length=100, label=status, show_eta=False, width=20)
                open_bar.enter_context(bar)
            bar.update(round(fraction * 100) - bar.pos)

        yield progress
