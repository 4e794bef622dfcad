"""The game as a benchmark: personas and models face the same probes and the same recorded games.

scores = benchmark(["default", "assistant", "eliza"], ["smollm2:360m", "smollm2:1.7b"])
print(table(scores))
"""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from itertools import islice
from typing import Any

from turing.analysis.shares import Share
from turing.bots.comparing import summary
from turing.bots.persona import Persona, find_persona
from turing.bots.trials import Probe, made_up_games, probed
from turing.bots.what_if import NewLine, what_if
from turing.errors import Problem
from turing.folders import data_folder
from turing.game.games import GAMES
from turing.game.room import Line
from turing.game.view import View
from turing.learning import packs
from turing.llm.client import LOAD_SECONDS
from turing.llm.models import Models
from turing.llm.request import Generate

NOW = datetime(2025, 3, 12, 10, 30).timestamp()
"""The same for every run, since bots can tell the time."""
NO_MODEL = "no model"
REAL_GAMES, REAL_LINES = 6, 30


@dataclass(frozen=True)
class BotResult:
    persona: str
    model: str
    probes: list[tuple[Probe, NewLine]]
    lines: list[NewLine]
    """In the games."""
    seconds: float
    """That the computer worked for, in all."""

    @property
    def name(self) -> str:
        return f"{self.persona}, {self.model}"

    @property
    def in_probes(self) -> Share:
        """Answers with no tell."""
        return summary([new for _, new in self.probes]).clean

    @property
    def in_games(self) -> Share:
        return summary(self.lines).clean

    def row(self) -> dict[str, Any]:
        whole = summary([*(new for _, new in self.probes), *self.lines])
        return {
            "persona": self.persona,
            "model": self.model,
            "probes_clean": self.in_probes.count,
            "probes": self.in_probes.total,
            "lines_clean": self.in_games.count,
            "lines": self.in_games.total,
            "by_model": whole.by_model,
            "words": round(whole.words, 1),
            "seconds": round(self.seconds / whole.clean.total, 2),
            "commonest_tell": whole.tells[0][0] if whole.tells else "",
        }


def benchmark(
    personas: Sequence[str | Persona],
    models: Sequence[str] = (),
    games: Sequence[View] | None = None,
    seeds: int = 1,
    on_line: Callable[[], object] = lambda: None,
) -> list[BotResult]:
    """Personas are built-in names, files or objects. With no `models`, the app's own is used."""
    bots = [find_persona(each) if isinstance(each, str) else each for each in personas]
    test = partial(
        score, games=made_up_games(NOW) if games is None else games, seeds=seeds, on_line=on_line
    )
    by_model = [bot for bot in bots if bot.needs_model]
    scores = []
    names: list[str | None] = [*dict.fromkeys(models)] or [None]
    for name in names if by_model else ():
        with loaded(name) as (found, generate):
            scores += [test(bot, found, generate) for bot in by_model]
    return scores + [test(bot, NO_MODEL, None) for bot in bots if not bot.needs_model]


@contextmanager
def loaded(name: str | None) -> Iterator[tuple[str, Generate]]:
    with Models(data_folder(), name) as models:
        if not models.wait_ready(LOAD_SECONDS):
            raise Problem(
                f"{models.health().message} `turing doctor` says what to do. "
                "The personas eliza and inventor need no model."
            )
        yield str(models.health().model), models.ask


def score(
    persona: Persona,
    model: str,
    generate: Generate | None,
    games: Sequence[View],
    seeds: int,
    on_line: Callable[[], object],
) -> BotResult:
    # Luck follows from the key. With one key, a file scores the same under any name.
    bot, started = persona.model_copy(update={"key": "benchmark"}), time.monotonic()
    probes, lines = [], []
    for seed in range(seeds):
        for answer in probed(bot, NOW, seed, generate):
            probes.append(answer)
            on_line()
        for new in (new for game in games for new in what_if(bot, game, seed, generate)):
            lines.append(new)
            on_line()
    return BotResult(persona.key, model, probes, lines, time.monotonic() - started)


def real_games() -> list[View]:
    """The openings of some LLMafia games. The bot takes the seat of the most talkative person."""
    if not (games := packs.mafia_games()):
        raise Problem("The real chats are not installed. Get them with: turing data get llmafia")
    views = []
    for game in islice(games.values(), REAL_GAMES):
        said = [line for line in game if not line.is_bot][:REAL_LINES]
        lines = tuple(Line(n, x.speaker, x.text, NOW + x.seconds) for n, x in enumerate(said, 1))
        speakers = [line.speaker for line in said]
        me, players = max(speakers, key=speakers.count), tuple(dict.fromkeys(speakers))
        views.append(View(GAMES["free-chat"], me, players, lines, lines[-1].at, NOW))
    return views


def table(scores: Sequence[BotResult]) -> str:
    def shown(share: Share) -> str:
        return "{}/{} ({:.0%} to {:.0%})".format(share.count, share.total, *share.interval)

    head = "Persona|Model|Probes, no tell|Game lines, no tell|Words|Seconds|Commonest tell"
    rows = [head.split("|")]
    for each in scores:
        rest = (str(each.row()[name]) for name in ("words", "seconds", "commonest_tell"))
        rows.append([each.persona, each.model, shown(each.in_probes), shown(each.in_games), *rest])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
