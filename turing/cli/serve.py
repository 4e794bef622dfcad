"""`turing serve`."""

import os
import webbrowser
from contextlib import suppress

import click

from turing.classroom.hosting.greeting import Listening, greet, sign_in_link
from turing.classroom.hosting.network import check_can_listen
from turing.classroom.hosting.opening import AlreadyRunning, owning, reading_school
from turing.errors import Problem
from turing.folders import data_folder
from turing.ui.launch import launch


@click.command()
@click.option("--host", help="The address to listen on. Default: every network of this computer.")
@click.option("--port", type=click.IntRange(1, 65535), help="Default: the first free from 8501.")
@click.option("--no-browser", is_flag=True, help="Do not open the teacher's page.")
def command(host: str | None, port: int | None, no_browser: bool) -> None:
    """Run the app. If it is running already, get a new sign-in link."""
    if no_browser:
        os.environ["TURING_NO_BROWSER"] = "1"
    with suppress(AlreadyRunning):
        with owning(data_folder()):
            check_can_listen(host, port)
        launch(host, port)
        return
    point_to_running_app()


def point_to_running_app() -> None:
    """Being able to open the data folder is what proves that this is the teacher."""
    try:
        listening = Listening.load(data_folder())
    except (OSError, ValueError) as error:
        raise Problem("Turing Classroom is just starting in another window.") from error
    with reading_school(data_folder()) as school:
        click.echo("It was already started in another window, so here is the way in.")
        click.echo(greet(school, listening))
        if not os.environ.get("TURING_NO_BROWSER"):
            webbrowser.open(sign_in_link(school, listening))
