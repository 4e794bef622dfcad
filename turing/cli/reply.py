"""`turing reply`: what a bot would say next in each of a batch of chats."""

import json
import time
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import asdict
from functools import partial

import click
from pydantic import ValidationError

from turing.bots.batch import Chat, reply_to
from turing.bots.persona import find_persona
from turing.bots.utterance import Cause, Utterance
from turing.errors import Problem
from turing.folders import data_folder
from turing.game.games import GAMES
from turing.llm.models import Models
from turing.llm.request import ModelError
from turing.text_files import input_lines

LOAD_SECONDS = 240
EXAMPLE = '{"name": "Noor", "chat": [{"speaker": "Tom", "text": "hi"}]}'


@click.command(epilog=f"Example input line: {EXAMPLE}")
@click.option("--persona", "name", default="default", help="A built-in name or a TOML file.")
@click.option("--model", help="An installed model. By default, the one that the app would use.")
@click.option("--game", default="free-chat", help=f"One of: {', '.join(GAMES)}.")
@click.option("--seed", default=0, help="Another seed gives other replies.")
@click.option("--explain", is_flag=True, help="Also print how each line came about.")
def command(name: str, model: str | None, game: str, seed: int, explain: bool) -> None:
    """Read one chat per line as JSON, and print what the bot would post next, without delays.

    Each output line is {"text": "..."}. An empty text is silence.
    """
    persona = find_persona(name)
    played = GAMES.get("-".join(game.lower().split()))
    if not played:
        raise Problem(f"There is no game called {game}. Choose from: {', '.join(GAMES)}.")
    with ExitStack() as stack:
        models = stack.enter_context(Models(data_folder(), model)) if persona.needs_model else None
        if models and not models.wait_ready(LOAD_SECONDS):
            if model:
                raise Problem(f"The model {model} cannot be used. {models.health().message}")
            click.echo(f"Using the built-in bot. {models.health().message}", err=True)
            models = None
        for number, chat in chats():
            job = partial(reply_to, chat.view(played, time.time()), persona, seed)
            problem = ""
            try:
                line = models.submit(0, job).result() if models else job(None)
            except ModelError as error:
                click.echo(f"Line {number}: the built-in bot answered. {error}", err=True)
                line, problem = job(None), str(error)
            line = line or Utterance("", Cause("silence"))
            how = {**asdict(line.cause), "problem": problem} if explain else {}
            click.echo(json.dumps({"text": line.text, **how}))


def chats() -> Iterator[tuple[int, Chat]]:
    for number, line in enumerate(input_lines(), 1):
        try:
            if text := line.strip():
                yield number, Chat.model_validate_json(text)
        except ValidationError as error:
            mistake = error.errors()[0]
            where = "".join(f"{part}: " for part in [".".join(map(str, mistake["loc"]))] if part)
            why = mistake["msg"].replace("at line 1 column", "at column")
            raise Problem(f"Line {number}: {where}{why}. Write each line as {EXAMPLE}") from error
