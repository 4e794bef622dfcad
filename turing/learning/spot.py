"""A class's finished games as puzzles, and the change from the test before the unit to the next."""

from collections.abc import Sequence
from dataclasses import dataclass

from turing.analysis.luck import is_lopsided
from turing.analysis.shares import Share
from turing.analysis.tells import Tells, line_tells, tells_of
from turing.game.formats import Question, Role
from turing.game.room import Line, Room

FEWEST_LINES = 4
TEST_ITEMS, MAFIA_TEST_ITEMS = 10, 6
GUESSING = {TEST_ITEMS: 1 / 2, MAFIA_TEST_ITEMS: 1 / 3}
"""By a test's length. Stores still hold the results of a test of six games of Mafia."""


@dataclass(frozen=True)
class Item:
    key: str
    setting: str
    lines: tuple[Line, ...]
    choices: tuple[str | None, ...]
    """Aliases, and None if "No bots" is an answer."""
    bot: str | None
    room_id: int

    @property
    def chance(self) -> float:
        return 1 / len(self.choices)

    @property
    def tells(self) -> dict[str, Tells]:
        found = {alias: tells_of(self.lines, alias) for alias in self.choices if alias}
        return {alias: tells for alias, tells in found.items() if tells}

    @property
    def signs(self) -> dict[int, list[str]]:
        """What stands out in the bot's lines, by line number."""
        return line_tells(self.lines, self.bot or "")


def room_item(room_id: int, room: Room) -> Item | None:
    """None if there is too little to go on."""
    spoke = {line.speaker for line in room.lines}
    suspects = sorted(
        seat.alias
        for seat in room.seats
        if seat.role in (Role.PLAYER, Role.WITNESS) and seat.alias in spoke
    )
    choices = (*suspects, None) if room.format.question is Question.WHO else tuple(suspects)
    if len(room.lines) < FEWEST_LINES or len(choices) < 2 or room.bot not in choices:
        return None
    game = f": {room.game.name}" if room.format.has_game else ""
    setting = f"{room.format.name}{game}"
    return Item(f"room {room_id}", setting, room.lines, choices, room.bot, room_id)


@dataclass(frozen=True)
class Change:
    """Among the learners who finished both tests."""

    scores: Sequence[tuple[int, int]]
    items: int = TEST_ITEMS

    @property
    def before(self) -> Share:
        return Share(sum(before for before, _ in self.scores), self.items * len(self.scores))

    @property
    def after(self) -> Share:
        return Share(sum(after for _, after in self.scores), self.items * len(self.scores))

    @property
    def improved(self) -> Share:
        """Of those whose score changed. By luck alone it would be a half."""
        changed = [after > before for before, after in self.scores if after != before]
        return Share(sum(changed), len(changed))

    @property
    def is_clear(self) -> bool:
        return is_lopsided(self.improved)
