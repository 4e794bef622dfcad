"""What rooms chat about. The games themselves are data, in games.toml."""

import tomllib
from dataclasses import dataclass
from importlib.resources import files

NEW_TOPIC = "New topic: "


@dataclass(frozen=True)
class Game:
    key: str
    name: str
    icon: str
    rules: str
    example: str
    takes_turns: bool
    openers: tuple[str, ...]
    """One of these is announced when the chat starts."""
    changes_topic: bool = False
    """At half time, another of its openers is announced."""
    lines_a_turn: int = 1
    most_seats: int = 5
    counts: bool = True
    """False if players are not trying to seem human, which scores and statistics assume."""
    creator: str = "Turing Classroom"


GAMES: dict[str, Game] = {
    key: Game(key=key, **{**fields, "openers": tuple(fields["openers"])})
    for key, fields in tomllib.loads(
        files(__package__).joinpath("games.toml").read_text(encoding="utf-8")
    ).items()
}
