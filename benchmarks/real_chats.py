"""Part of bots.py: real chats between people, in which a bot takes over one seat at a time."""

import json
import os
import random
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any

from turing.bots.english import words
from turing.game.formats import MAX_LINE

Row = dict[str, Any]
Games = dict[str, list[Row]]
Answer = Callable[[dict[str, Any]], str]
"""From one line of input for `turing reply` to the bot's text."""

CHITCHATS, CHITCHAT_LINES = 30, 30


class Skipped(Exception):
    pass


def llmafia() -> Games:
    """Group games of Mafia (Eckhaus, Berger and Stanovsky, 2025)."""
    path = Path(os.environ.get("TURING_TEST_DATA", ""), "llmafia/daytime_messages.jsonl")
    if not path.is_file():
        raise Skipped("set TURING_TEST_DATA to the folder that holds llmafia")
    games = defaultdict(list)
    for row in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        games[row["game"]].append(row)
    return dict(games)


def held_out_llmafia() -> Games:
    """The bots were tuned on the odd-numbered games."""
    return {game: rows for game, rows in llmafia().items() if int(game) % 2 == 0}


def chitchat() -> Games:
    """Students in pairs (Brigham Young University, 2019), where all lines would fit in a room."""
    from chitchat_dataset import Dataset

    games = {}
    for game, chat in sorted(Dataset().items()):
        said = [line for turn in chat["messages"] for line in turn][:CHITCHAT_LINES]
        senders = Counter(line["sender"] for line in said)
        fits = all(0 < len(line["text"].strip()) <= MAX_LINE for line in said)
        if fits and len(senders) == 2 and min(senders.values()) >= CHITCHAT_LINES / 3:
            names = dict(zip(senders, ("Robin", "Sam"), strict=True))
            games[game] = [
                {"game": game, "speaker": names[x["sender"]], "text": x["text"], "is_llm": False}
                for x in said
            ]
    return dict(random.Random(0).sample(list(games.items()), CHITCHATS))


def people(rows: list[Row]) -> list[str]:
    """Those who wrote at least three lines, in a fixed random order."""
    counts = Counter(row["speaker"] for row in rows if not row["is_llm"])
    names = [name for name, count in counts.items() if count >= 3]
    return random.Random(rows[0]["game"]).sample(names, len(names))


def take_over(rows: list[Row], answer: Answer, count: int, after: int) -> list[Row]:
    """From line `after` on, the bot speaks whenever its person did, and reads its own lines."""
    written: list[Row] = []
    for name in people(rows):
        chat: list[Row] = []
        for at, row in enumerate(rows):
            text = row["text"]
            if row["speaker"] == name and at >= after:
                if len(written) == count:
                    return written
                text = answer({"name": name, "chat": chat})
                copy = bool(text) and any(words(text) == words(said["text"]) for said in chat)
                found = {"text": text, "copy": copy, "chat": chat, "real_chat": rows[:at]}
                written.append({"game": row["game"], "real_text": row["text"], **found})
            if text:
                chat = [*chat, {"speaker": row["speaker"], "text": text}]
    return written
