"""Recorded chats as puzzles, and the test before and after the unit."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, zip_longest
from random import Random

from turing.analysis.luck import is_lopsided
from turing.analysis.shares import Share
from turing.analysis.tells import Tells, line_tells, tells_of
from turing.game.aliases import NAMES
from turing.game.formats import Question, Role
from turing.game.room import Line, Room
from turing.learning import packs

FEWEST_LINES, EXTRACT_LINES = 4, 14
SUSPECTS, TEST_ITEMS = 3, 6
SUBTLE_ITEMS = 2
"""In each test, chats in which a person is wordier than the bot. The pack has few more."""
# These players often named the bot aloud, which would do the reader's work.
SPOILER = re.compile(r"(?<![a-z])(?:\w*bott?s?|llms?|ai|models?|human|gpt\w*)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Item:
    key: str
    setting: str
    lines: tuple[Line, ...]
    choices: tuple[str | None, ...]
    """Aliases, and None if "No bots" is an answer."""
    bot: str | None
    room_id: int | None = None
    """None for an extract from the pack."""

    @property
    def chance(self) -> float:
        return 1 / len(self.choices)

    @property
    def tells(self) -> dict[str, Tells]:
        found = {alias: tells_of(self.lines, alias) for alias in self.choices if alias}
        return {alias: tells for alias, tells in found.items() if tells}

    @property
    def length_tells(self) -> bool:
        """Whether no suspect writes more words a line than the bot."""
        words = {alias: tells.words for alias, tells in self.tells.items()}
        return words.get(self.bot or "") == max(words.values())

    @property
    def signs(self) -> dict[int, list[str]]:
        """What stands out in the bot's lines, by line number."""
        return line_tells(self.lines, self.bot or "")


@dataclass(frozen=True)
class PackItems:
    """No game is in more than one of the tests and the practice."""

    tests: tuple[tuple[Item, ...], tuple[Item, ...]] = ((), ())
    practice: tuple[Item, ...] = ()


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
    setting = f"From your class · {room.format.name}{game}"
    return Item(f"room {room_id}", setting, room.lines, choices, room.bot, room_id)


def pack_items() -> PackItems:
    """Empty until the llmafia pack is installed."""
    path = packs.LLMAFIA.path
    return deal_pack((path, path.stat().st_mtime_ns)) if path.is_file() else PackItems()


@lru_cache(maxsize=1)
def deal_pack(_version: object) -> PackItems:
    games = {key: found for key, game in packs.mafia_games().items() if (found := extracts(game))}
    # The games that give the most extracts are kept for practice.
    by_size = sorted(games, key=lambda game: len(games[game]))
    subtle = {game: item for game in by_size for item in games[game] if not item.length_tells}
    plain = {game: games[game][0] for game in by_size if game not in subtle}
    tested = list(subtle)[: 2 * SUBTLE_ITEMS]
    # The study's bot changed as it went on, so the two tests take turns in the order of play.
    items = [subtle[game] for game in sorted(tested)]
    others = [*plain, *list(subtle)[len(tested) :]][: 2 * TEST_ITEMS - len(tested)]
    items += [games[game][0] for game in sorted(others)]
    first, second = (tuple(sorted(items[turn::2], key=lambda item: item.key)) for turn in (0, 1))
    in_turns = zip_longest(*(games[game] for game in by_size if game not in tested + others))
    return PackItems((first, second), tuple(item for turn in in_turns for item in turn if item))


def extracts(game: Sequence[packs.ChatLine]) -> list[Item]:
    """No line is in two of them."""
    found = []
    for day, of_day in groupby(game, key=lambda line: line.day):
        lines = [line for line in of_day if not SPOILER.search(line.text)]
        by_start = {
            start: item
            for start in range(len(lines))
            if (item := extract(f"llmafia {game[0].game} {day} {start}", lines[start:], game))
        }
        # Those that length does not give away are rare, so they are picked first.
        taken: list[int] = []
        for start in sorted(by_start, key=lambda start: by_start[start].length_tells):
            if all(abs(start - other) >= EXTRACT_LINES for other in taken):
                taken.append(start)
        found += [by_start[start] for start in sorted(taken)]
    return found


def extract(
    key: str, lines: Sequence[packs.ChatLine], game: Sequence[packs.ChatLine]
) -> Item | None:
    """From the first lines. The suspects are the bot, the wordiest person, and the person who
    wrote most nearly as many lines as the bot, so that counting is as little help as it can be.
    """
    lines = lines[:EXTRACT_LINES]
    said = Counter(line.speaker for line in lines)
    bot = next((line.speaker for line in lines if line.is_bot), "")
    people = [speaker for speaker, count in said.items() if count >= 2 and speaker != bot]
    if said[bot] < 2 or len(people) < SUSPECTS - 1:
        return None
    words = Counter(line.speaker for line in lines for _ in line.text.split())
    wordiest = max(people, key=lambda speaker: words[speaker] / said[speaker])
    people.sort(key=lambda speaker: (speaker != wordiest, abs(said[speaker] - said[bot])))
    names = fresh_names(key, {line.speaker for line in game})
    mention = re.compile(rf"\b({'|'.join(names)})(?=s?\b)", re.IGNORECASE)

    def renamed(match: re.Match[str]) -> str:
        name = names[match[0].lower()]
        return name.upper() if match[0].isupper() else name.lower() if match[0].islower() else name

    # Lines are missing from between these, so they are spaced too widely to suggest any timing.
    shown = (
        Line(number, names[line.speaker.lower()], mention.sub(renamed, line.text), 60.0 * number)
        for number, line in enumerate(lines, 1)
    )
    suspects = sorted(names[speaker.lower()] for speaker in [bot, *people[: SUSPECTS - 1]])
    setting = "Adults playing Mafia, a game in which you vote out a secret villain"
    return Item(key, setting, tuple(shown), tuple(suspects), names[bot.lower()])


def fresh_names(key: str, speakers: set[str]) -> dict[str, str]:
    """New for each extract, or one answer would give away the rest of its game."""
    unused = [name for name in NAMES if name not in speakers]
    drawn = Random(key).sample(unused, len(speakers))
    return {old.lower(): new for old, new in zip(sorted(speakers), drawn, strict=True)}


@dataclass(frozen=True)
class Change:
    """Among the learners who finished both tests."""

    scores: Sequence[tuple[int, int]]

    @property
    def before(self) -> Share:
        return Share(sum(before for before, _ in self.scores), TEST_ITEMS * len(self.scores))

    @property
    def after(self) -> Share:
        return Share(sum(after for _, after in self.scores), TEST_ITEMS * len(self.scores))

    @property
    def improved(self) -> Share:
        """Of those whose score changed. By luck alone it would be a half."""
        changed = [after > before for before, after in self.scores if after != before]
        return Share(sum(changed), len(changed))

    @property
    def is_clear(self) -> bool:
        return is_lopsided(self.improved)
