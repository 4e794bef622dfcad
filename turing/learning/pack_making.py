"""Turning each pack's source files into the file that is installed, fit for school."""

import json
import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from importlib.resources import files
from xml.etree import ElementTree

from turing.bots.eliza import parse_script
from turing.learning.packs import AESOP, LLMAFIA, ChatLine, Fable, PackFile
from turing.safety.rules import broken_rule

CONTENTS = tomllib.loads(files(__package__).joinpath("pack_contents.toml").read_text("utf-8"))
GAMES = [f"{number:04}" for number in range(1, CONTENTS["llmafia"]["games"] + 1)]
UNFIT = re.compile(rf"\b(?:{'|'.join(CONTENTS['llmafia']['leave_out'])})\b", re.IGNORECASE)

LOG_LINE = re.compile(r"^\[(\d\d):(\d\d):(\d\d)\] ([\w-]+): (.*)", re.MULTILINE)
# The players typed at a terminal, which recorded their arrow keys and backspaces.
KEY_CODES = re.compile(r"\x1b\[[\d;]*[~A-Za-z]|[\x00-\x1f\x7f]")
MANAGER = "Game-Manager"

FABLES = "src/epub/text/fables.xhtml"
SCRIPT = "scripts/ELIZA-script-DOCTOR-original-1966-CACM-appendix.txt"


@dataclass(frozen=True)
class Recipe:
    sources: list[str]
    """Paths in the upstream repository."""
    make: Callable[[Mapping[str, str]], str]
    """From the text of each source. Raises ValueError if one is not what it should be."""


def make_llmafia(sources: Mapping[str, str]) -> str:
    lines = [
        line
        for game in GAMES
        for line in game_lines(
            game,
            sources[f"games/{game}/config.json"],
            sources[f"games/{game}/public_daytime_chat.txt"],
        )
        if is_fit(line.text) and [game, line.speaker] not in CONTENTS["llmafia"]["doubtful"]
    ]
    pack = PackFile[ChatLine](credit=LLMAFIA.credit, licence=sources["LICENSE"], items=lines)
    return pack.model_dump_json()


def game_lines(game: str, config: str, log: str) -> Iterator[ChatLine]:
    try:
        is_bot = {player["name"]: player["is_llm"] for player in json.loads(config)["players"]}
    except (ValueError, KeyError, TypeError) as error:
        raise ValueError(f"the config.json of game {game} lists no players") from error
    # Some logs repeat whole stretches, out of order.
    entries = sorted(dict.fromkeys(LOG_LINE.findall(log)), key=lambda entry: entry[:3])
    day, start = 1, None
    for hours, minutes, seconds, speaker, typed in entries:
        at = (int(hours) * 60 + int(minutes)) * 60 + int(seconds)
        text = " ".join(KEY_CODES.sub("", typed).split())
        if speaker == MANAGER:
            day += text.startswith("Daytime has ended")
        elif speaker in is_bot and text:
            start = at if start is None else start
            yield ChatLine(game, day, at - start, speaker, is_bot[speaker], text)
    if start is None:
        raise ValueError(f"game {game} has no chat")


def is_fit(text: str) -> bool:
    """By the fixed rules only, so that every computer makes the same pack."""
    return not UNFIT.search(text) and not broken_rule(text)


def make_aesop(sources: Mapping[str, str]) -> str:
    try:
        book = ElementTree.fromstring(sources[FABLES])
    except ElementTree.ParseError as error:
        raise ValueError(f"fables.xhtml is damaged: {error}") from error
    articles = {article.get("id"): article for article in book.iterfind(".//{*}article")}
    chosen = [articles[key] for key in CONTENTS["aesop"]["keep"] if key in articles]
    if not chosen:
        raise ValueError("fables.xhtml has none of the fables")
    fables = [
        Fable(words(each, "{*}h2"), words(each, "{*}footer"), words(each, "{*}p"))
        for each in chosen
    ]
    return PackFile[Fable](credit=AESOP.credit, items=fables).model_dump_json()


def words(article: ElementTree.Element, part: str) -> str:
    text = " ".join("".join(element.itertext()) for element in article.iterfind(part))
    return " ".join(text.replace("\N{WORD JOINER}", "").split())


def make_eliza(sources: Mapping[str, str]) -> str:
    parse_script(sources[SCRIPT])
    return sources[SCRIPT]


GAME_FILES = [
    f"games/{game}/{name}" for game in GAMES for name in ("config.json", "public_daytime_chat.txt")
]
RECIPES = {
    "llmafia": Recipe([*GAME_FILES, "LICENSE"], make_llmafia),
    "aesop": Recipe([FABLES], make_aesop),
    "eliza": Recipe([SCRIPT], make_eliza),
}
