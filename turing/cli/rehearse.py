"""`turing rehearse`."""

import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path

import click

from turing.classroom.hosting.opening import STORE_FILE
from turing.classroom.people import devices
from turing.classroom.people.teacher import Teacher
from turing.classroom.play import tournaments
from turing.classroom.play.rehearsal import create_rehearsal
from turing.classroom.play.rounds import Setup, start_round
from turing.classroom.play.runner import TICK_SECONDS, Runner
from turing.classroom.records.export import write_export
from turing.classroom.results import oversight
from turing.classroom.school import School
from turing.folders import data_folder
from turing.game.formats import CLASS_FORMATS
from turing.game.games import GAMES
from turing.game.scoring import is_right, tally
from turing.llm.models import Models
from turing.store.database import Store

FAST_STEP_SECONDS = 1


@click.command()
@click.option(
    "--format",
    "format_",
    required=True,
    type=click.Choice([*CLASS_FORMATS, "tournament"], case_sensitive=False),
)
@click.option(
    "--game", type=click.Choice(list(GAMES), case_sensitive=False), help="For the group format."
)
@click.option("--students", required=True, type=int)
@click.option("--fast", is_flag=True, help="Use a simulated clock, and so no model.")
@click.option(
    "--export", type=click.Path(file_okay=False, path_type=Path), help="A folder for the CSV files."
)
def command(format_: str, game: str | None, students: int, fast: bool, export: Path | None) -> None:
    """Play a round with simulated students. It leaves your classes untouched."""
    if game not in (None, "free-chat") and format_ != "group":
        raise click.UsageError("Only the group format plays a game. The others are free chat.")
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        school = School(stack.enter_context(closing(Store(folder / STORE_FILE))))
        if not fast:
            school.models = stack.enter_context(Models(data_folder()))
            if not school.models.wait_ready(120):
                click.echo(f"{school.models.health().message} The built-in bot plays.", err=True)
        teacher = Teacher(school, devices.sign_in(school, devices.issue_sign_in(school)))
        teacher = teacher.of(create_rehearsal(teacher, students).id)
        click.echo(f"A rehearsal with {students} simulated students. No person wrote any of this.")
        if format_ == "tournament":
            tournaments.start(teacher, Setup())
        else:
            start_round(teacher, Setup(format_, game or "free-chat"))
        while True:
            play_out(teacher, fast=fast)
            progress = tournaments.progress(teacher)
            if not progress or progress.finished:
                break
            tournaments.next_round(teacher)
        for result in progress.results if progress else []:
            click.echo(
                f"{result.machine}: strict {result.strict.rate:.0%}, "
                f"lenient {result.lenient.rate:.0%} of {result.strict.total}"
            )
        if export:
            write_export(school, teacher.class_id, export)


def play_out(teacher: Teacher, fast: bool) -> None:
    school = teacher.school
    runner, (round,), now = Runner(school), school.live_rounds(), school.clock()
    if fast:
        school.clock = lambda: now
    else:
        click.echo(f"Playing in real time, for about {round.format.minutes} minutes.", err=True)
    while school.live_rounds():
        runner.tick()
        now += FAST_STEP_SECONDS
        time.sleep(0 if fast else TICK_SECONDS)
    rooms = [each.room for each in oversight.transcripts(teacher, round.id)]
    for number, room in enumerate(rooms, 1):
        seats = (
            f"{seat.alias} ({f'bot: {seat.bot}' if seat.bot else 'simulated'})"
            for seat in room.seats
        )
        click.echo(f"\nRoom {number}: {', '.join(seats)}")
        for line in room.lines:
            side = f" to {line.side}" if line.side not in (None, line.speaker) else ""
            click.echo(
                f"  {line.speaker}{side}: {line.text}" if line.speaker else f"  [{line.text}]"
            )
        for seat in room.seats:
            if verdict := seat.verdict:
                click.echo(
                    f"  {seat.alias} said {verdict.accused or 'no bots'}: "
                    f"{'right' if is_right(room, verdict) else 'wrong'}"
                )
    total = tally(rooms)
    click.echo(f"\n{total.right} of {total.verdicts} simulated verdicts were right.")
