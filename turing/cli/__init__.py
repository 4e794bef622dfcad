"""The `turing` command. Each public module here is one subcommand and defines `command`."""

import importlib
import pkgutil
import sys
from io import TextIOWrapper
from typing import Any, cast

import click

from turing.errors import Problem


class Commands(click.Group):
    """Imports only the subcommand that was asked for, so that each starts quickly."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [m.name for m in pkgutil.iter_modules(__path__) if not m.name.startswith("_")]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Problem as problem:
            raise click.ClickException(str(problem)) from problem


@click.group(cls=Commands)
@click.version_option(package_name="turing-classroom")
def main() -> None:
    """Turing Classroom: chat, vote on who was the bot, and learn how it fooled you."""
    # Windows would write to a file or a pipe in an old encoding, which has no emoji.
    cast(TextIOWrapper, sys.stdout).reconfigure(encoding="utf-8", errors="backslashreplace")
