"""`turing benchmark`: compare personas and models on the same probes and games."""

from pathlib import Path

import click
from tqdm import tqdm

from turing.analysis.shares import Share
from turing.classroom.experiments.replays import class_games
from turing.classroom.hosting.opening import reading_school
from turing.classroom.records.export import as_csv, find_class, write_files
from turing.errors import Problem
from turing.folders import data_folder
from turing.game.view import View
from turing.learning.benchmark import benchmark, real_games, table
from turing.ui.benchmark_report import report_html

USUAL = ("default", "assistant", "inventor", "eliza")
BAR = 30


@click.command()
@click.argument("personas", nargs=-1)
@click.option("--model", "models", multiple=True, help="An installed model. May be repeated.")
@click.option("--class", "school_class", help="Use this class's games, by its name or code.")
@click.option("--llmafia", is_flag=True, help="Use real chats from the llmafia data pack.")
@click.option("--seeds", type=click.IntRange(1, 50), default=1, help="Runs, each with other luck.")
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    help="A folder for benchmark.csv and benchmark.html.",
)
def command(
    personas: tuple[str, ...],
    models: tuple[str, ...],
    school_class: str | None,
    llmafia: bool,
    seeds: int,
    out: Path | None,
) -> None:
    """Count the tells of PERSONAS, which are built-in names or TOML files.

    With none, one of each kind is used. The games are three made-up ones, unless you choose others.
    """
    games = [*(games_of(school_class) if school_class else ()), *(real_games() if llmafia else ())]
    with tqdm(unit=" lines", disable=None, leave=False) as bar:
        scores = benchmark(personas or USUAL, models, games or None, seeds, bar.update)
    click.echo(table(scores) + "\n\nProbes and game lines with no tell")
    width = max(len(each.name) for each in scores)
    for each in scores:
        both = Share(
            each.in_probes.count + each.in_games.count, each.in_probes.total + each.in_games.total
        )
        click.echo(f"{each.name:{width}}  {'#' * round(BAR * both.rate):.<{BAR}} {both.rate:.0%}")
    if out:
        rows = [each.row() for each in scores]
        csv, html = as_csv(list(rows[0]), rows), report_html(scores).encode()
        write_files(out, {"benchmark.csv": csv, "benchmark.html": html})
        click.echo(f"\nThe table and the chart are in {out}")


def games_of(name_or_code: str) -> list[View]:
    with reading_school(data_folder()) as school:
        games = class_games(school, find_class(school, name_or_code).id)
    if not games:
        raise Problem("That class has not finished a game with a bot in it.")
    return games
