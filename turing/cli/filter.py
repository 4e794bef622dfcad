"""`turing filter`: try the message filter on lines of text."""

from pathlib import Path
from typing import get_args

import click

from turing.errors import Problem
from turing.safety.filter import Place, Words, screen
from turing.safety.model import get_model, model
from turing.text_files import input_lines


@click.command()
@click.option("--block", multiple=True, metavar="WORD", help="Block this word or phrase too.")
@click.option("--allow", multiple=True, metavar="WORD", help="Let this word or phrase through.")
@click.option(
    "--place",
    type=click.Choice(get_args(Place)),
    default="chat",
    help="Read each line as chat (the default), a story, or an answer for the teacher alone.",
)
@click.option(
    "--install",
    multiple=True,
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Install one of the language model's two files, and read no input.",
)
def command(
    block: tuple[str, ...], allow: tuple[str, ...], place: Place, install: tuple[Path, ...]
) -> None:
    """Print allow, watch, flag or block, a tab and the reason, for each line of input."""
    if install:
        get_model(*(file.read_bytes() for file in install))
        click.echo("The language model is installed." if model() else "Now install the other file.")
        return
    try:
        get_model()
    except Problem as problem:
        click.echo(f"{problem} See docs/safety.md to install it from files.", err=True)
    words = Words(frozenset(block), frozenset(allow))
    for line in input_lines():
        ruling = screen(line, words, place=place)
        click.echo(f"{ruling.action}\t{ruling.reason}")
