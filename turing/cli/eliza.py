"""`turing eliza`: talk to ELIZA in the terminal."""

import sys
from typing import BinaryIO

import click

from turing.bots.eliza import Eliza, parse_script
from turing.bots.eliza.lists import MAX_CHARACTERS
from turing.bots.phrases import school_script
from turing.text_files import input_lines, read_text


@click.command()
@click.option(
    "--script",
    "file",
    type=click.File("rb"),
    help="A script in the 1966 format. The default is written for school chat.",
)
@click.option("--trace", is_flag=True, help="Explain each reply, on standard error.")
def command(file: BinaryIO | None, trace: bool) -> None:
    """Talk to ELIZA: one reply for each line that you type."""
    script = parse_script(read_text(file, MAX_CHARACTERS, file.name) if file else school_script())
    eliza = Eliza(script)
    on_terminal = sys.stdin.isatty()
    prompt = "> " if on_terminal else ""
    # A pipe on Windows would otherwise get a code page that has no emoji.
    output = click.open_file("-", "w", encoding="utf-8")
    if on_terminal:
        click.echo(f"{script.greeting}\n{prompt}", output, nl=False)
    for line in input_lines():
        reply = eliza.reply(line)
        for step in reply.trace if trace else ():
            click.echo(f"  {step}", err=True)
        click.echo(f"{reply.text}\n{prompt}", output, nl=False)
