"""`turing mirror`: can a model tell its own writing from a person's?"""

import json
from pathlib import Path

import click
from tqdm import tqdm

from turing.errors import Problem
from turing.folders import data_folder
from turing.learning import mirror
from turing.learning.mirror.reporting import as_json
from turing.learning.mirror.saving import TRIALS, run_in
from turing.llm.finding import connected
from turing.llm.installed import installed
from turing.llm.request import ModelError

NO_TEXTS = {
    "aesop": "The fables are not installed. Get them with: turing data get aesop",
    "fables": "There are no fables. Write some on the Mirror's page, or name another --class.",
    "chat": "There are no chat lines. Release games under Spot the bot, or name another --class.",
}


@click.group()
def command() -> None:
    """The Turing Mirror: can a model tell its own writing from a person's?"""


@command.command("run")
@click.argument("folder", default="mirror", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--source",
    type=click.Choice(["aesop", "fables", "chat"]),
    default="aesop",
    show_default=True,
    help="Whose texts: the aesop pack's, a class's fables, or lines from its released games.",
)
@click.option("--class", "school_class", help="Its name or code. Default: whoever plays alone.")
@click.option(
    "--model",
    "models",
    multiple=True,
    help="An installed model. Give two or more for all three tasks. Default: the bots' model.",
)
@click.option(
    "--texts",
    "count",
    type=click.IntRange(1, 200),
    default=8,
    show_default=True,
    help="How many of the people's texts to use.",
)
@click.option(
    "--wording",
    "wordings",
    multiple=True,
    type=click.Choice(mirror.WORDINGS),
    help="Ask in only this way. Default: in all of them.",
)
def run_command(
    folder: Path,
    source: str,
    school_class: str | None,
    models: tuple[str, ...],
    count: int,
    wordings: tuple[str, ...],
) -> None:
    """Have models write and judge, saving in FOLDER. Run it again to carry on after a stop."""
    if source == "aesop" and school_class:
        raise Problem("With --class, choose --source fables or --source chat.")
    briefs = (mirror.aesop_briefs() if source == "aesop" else class_briefs(source, school_class))[
        :count
    ]
    if not briefs:
        raise Problem(NO_TEXTS[source])
    with connected(data_folder()) as (client, *_):
        asked = list(dict.fromkeys(wordings or mirror.WORDINGS))
        plan = mirror.Plan(briefs, installed(client, models), asked)
        if len(plan.models) == 1:
            click.echo("One model allows one task. Give --model twice for all three.", err=True)
        try:
            with tqdm(unit="step", desc="Writing, then judging", mininterval=1) as bar:
                for step, record in enumerate(run_in(folder, plan, client.asking_any_model)):
                    done, bar.total = mirror.progress(plan, record)
                    if not step:
                        bar.initial = bar.n = bar.last_print_n = done
                    bar.update(done - bar.n)
        except (ModelError, KeyboardInterrupt) as error:
            raise Problem(
                f"{str(error) or 'Stopped.'} The steps so far are saved in {folder}. "
                "Run the same command to carry on."
            ) from error
    if failed := sum(not text for text in record.texts.values()):
        click.echo(f"Left out: {failed} texts for which a model wrote nothing usable.", err=True)
    click.echo(mirror.report(mirror.scores(some_trials(folder / TRIALS))))
    click.echo(f"\nThe trials are in {folder / TRIALS}")


def class_briefs(source: str, name_or_code: str | None) -> list[mirror.Brief]:
    # Imported here, so that scoring a file does not wait for the whole classroom.
    from turing.classroom.hosting.opening import reading_school
    from turing.classroom.people.learner import ALONE_NAME
    from turing.classroom.records.export import find_class
    from turing.features.mirror.mirror_sources import Source, entries

    with reading_school(data_folder()) as school:
        school_class = find_class(school, name_or_code or ALONE_NAME)
        return [entry.brief for entry in entries(school, school_class.id, Source(source))]


def some_trials(path: Path) -> list[mirror.Trial]:
    if not (trials := mirror.read_trials(path)):
        raise Problem(f"{path} has no trials under its header.")
    return trials


@command.command("score")
@click.argument("trials", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--json", "in_json", is_flag=True, help="Print the main figures as JSON.")
def score_command(trials: Path, in_json: bool) -> None:
    """Score TRIALS, a CSV file with the columns judge, task, pair, truth and answer."""
    scores = mirror.scores(some_trials(trials))
    click.echo(
        json.dumps(list(map(as_json, scores)), indent=1) if in_json else mirror.report(scores)
    )
