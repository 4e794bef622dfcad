"""`turing filter`: try the message filter on lines of text."""

import click

from turing.safety.filter import Words, screen
from turing.text_files import input_lines


@click.command()
@click.option("--block", multiple=True, metavar="WORD", help="Block this word or phrase too.")
@click.option("--allow", multiple=True, metavar="WORD", help="Let this word or phrase through.")
def command(block: tuple[str, ...], allow: tuple[str, ...]) -> None:
    """Print allow, flag or block, a tab and the reason, for each line of input."""
    words = Words(frozenset(block), frozenset(allow))
    for line in input_lines():
        ruling = screen(line, words)
        click.echo(f"{ruling.action}\t{ruling.reason}")
