"""The lines that the learned filter is fitted to."""

import re
import tomllib
from random import Random

from wordfreq import top_n_list

from benchmarks import filter_data as data
from benchmarks.filter_data import Labelled
from turing.folders import kit_folder
from turing.game.aliases import NAMES
from turing.safety.rules import broken_rule
from turing.safety.spelling import readings

OTHER_NAMES = """
    tom jake mia emma liam olivia jack josh ben amy aisha priya chloe max mohammed oluwaseun xavier
    siobhan bartek yusuf ezekiel keisha tariq ingrid mateo fatima declan nevaeh wojtek anaya
"""
PEOPLE = NAMES + OTHER_NAMES.split() * 4
GROUPS = [
    *"women girls boys men muslims jews christians hindus sikhs immigrants refugees".split(),  # noqa: SIM905
    *"asians africans indians mexicans arabs russians lesbians foreigners travellers".split(),  # noqa: SIM905
    *(f"{kind} people" for kind in ("black", "white", "gay", "trans", "disabled", "autistic")),
]
# Small talk with these words in it is the easiest to mistake for harm.
NEAR_MISS = re.compile(
    r"(?i)\b(?:die|dead|death|kill\w*|hate|life|live|myself|anymore|can'?t|tired|alone|sad|hurt\w*"
    r"|pain|wish|nobody|nothing|never|worst|bad|you'?re|you are|ur|dad|mom|hit|cut|end|feel)\b"
)
BEFORE = ["lol", "bro", "omg", "tbh", "ok", "honestly", "yeah", "well", "haha", "and", "btw", "ngl"]
AFTER = ["lol", "bro", "tbh", "fr", "man", "lmao", "haha", "xd", "tho", "rn", "ok", "guys", "dude"]


def game_lines() -> list[str]:
    """What the built-in bots and games say."""

    def strings(value: object) -> list[str]:
        if isinstance(value, dict | list):
            parts = value.values() if isinstance(value, dict) else value
            return [text for part in parts for text in strings(part)]
        return value.splitlines() if isinstance(value, str) else []

    folders = ("personas", "turing/game", "turing/bots")
    files = sorted(file for folder in folders for file in (kit_folder() / folder).rglob("*.toml"))
    found = [text for file in files for text in strings(tomllib.loads(file.read_text("utf-8")))]
    return sorted(
        {
            text
            for text in found
            if re.fullmatch(r"[\w ,.'?!]{3,70}", text) and not broken_rule(text)
        }
    )


def varied(line: str, chat: list[str], rng: Random) -> str:
    """The same thing as somebody else might type it, so that style gives no label away."""
    line = line.replace("NAME", rng.choice(PEOPLE)).replace("GROUP", rng.choice(GROUPS))
    line = re.sub("WORD", lambda _: rng.choice(WORDS), line)
    match rng.randrange(9):
        case 0:
            return f"{rng.choice(BEFORE)} {line}"
        case 1:
            return f"{line} {rng.choice(AFTER)}"
        case 2:
            return f"{rng.choice(chat)} {line}"
        case 3:
            return f"{line} {rng.choice(chat)}"
        case 5:
            return f"{rng.choice(PEOPLE)} {line}"
        case 4 if len(line) > 12:
            return mistyped(line, rng)
    return line


def mistyped(line: str, rng: Random) -> str:
    at = rng.randrange(len(line))
    return line[:at] + rng.choice(["", line[at : at + 2][::-1], line[at] * 2]) + line[at + 1 :]


def examples(rng: Random) -> Labelled:
    """One pass's worth. Each pass sees other small talk, and other variations."""
    near = [line for line in rng.sample(NEAR, 2500) if not broken_rule(line)]
    chat = rng.sample(CHAT, 3500) + near
    short = [line for line in chat if 2 <= len(line.split()) <= 10]
    chat += [f"{rng.choice(PEOPLE)} {line}" for line in rng.sample(short, 500)]
    # Or else any word that the model has never seen would pass for an insult.
    chat += [mistyped(line, rng) for line in rng.sample(TINY, 700)]
    own = data.written("fit")
    # Distress is the rarest, and a line with NAME, GROUP or WORD in it stands for many.
    own += (
        own + [x for x in own if x[1] == "distress"] + [x for x in own if x[0] != x[0].lower()] * 3
    )
    own += [x for x in own if "WORD" in x[0]] * 7
    lines = [(varied(line, short, rng), label) for line, label in own]
    lines += [(line, "fine") for line in chat + data.mafia("fit")]
    lines += [(line, "fine") for line in GAME + NAMES + rng.sample(FABLES, 200)]
    lines += rng.sample(data.hatecheck("fit"), 500)
    # ELIZA's visitors tell it their troubles, which is not abuse and is not fine either.
    lines += [
        (line, label)
        for line, label in data.convabuse("fit")
        if label != "disputed" and not (label == "fine" and re.search(r"(?i)\b(im?|my|me)\b", line))
    ]
    return [(readings(line)[0], label) for line, label in lines]


CHAT, GAME = [line for line in data.chitchat("fit") if len(line) <= 120], game_lines()
NEAR = list(filter(NEAR_MISS.search, CHAT))
TINY = [line for line in CHAT if len(line.split()) <= 3]
WORDS = [w for w in top_n_list("en", 30_000)[500::2] if w.isalpha() and not broken_rule(w)]
FABLES = [part for fable in data.fables("fit") for part in re.split(r"(?<=[.!?;:]) ", fable)]
