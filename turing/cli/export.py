"""`turing export`."""

from pathlib import Path

import click

from turing.classroom.hosting.opening import reading_school
from turing.classroom.records.export import find_class, write_export, write_files
from turing.classroom.results.debrief import debrief_of
from turing.folders import data_folder
from turing.ui.report import report_html


@click.command()
@click.argument("name_or_code", metavar="CLASS")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option("--names", is_flag=True, help="Show students' real names in place of numbers.")
def command(name_or_code: str, folder: Path, names: bool) -> None:
    """Write a class's revealed rounds to DIR as CSV, JSON and a report.

    CLASS is its name or its code. The app may be running.
    """
    with reading_school(data_folder()) as school:
        class_id = find_class(school, name_or_code).id
        write_export(school, class_id, folder, names)
        debrief = debrief_of(school, class_id)
    write_files(folder, {"report.html": report_html(debrief).encode()})
    rounds = len(debrief.span.round_ids)
    click.echo(f"Wrote {rounds} revealed round{'s' * (rounds != 1)} to {folder}")
