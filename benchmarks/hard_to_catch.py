"""Part of bots.py: a bot takes over seats in real chats, and classifiers try to find its lines."""

import json
import random
import re
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from turing.bots.batch import Chat, Said
from turing.bots.english import words

CORPUS = Path(__file__).resolve().parents[2] / "shared/data/llmafia/daytime_messages.jsonl"
LINES_PER_GAME = 10

Row = dict[str, Any]


def real_games() -> dict[str, list[Row]]:
    games = defaultdict(list)
    for line in CORPUS.read_text(encoding="utf-8").splitlines():
        row = json.loads(line)
        games[row["game"]].append(row)
    return dict(games)


def is_held_out(game: str) -> bool:
    """The bots were tuned on the odd-numbered games."""
    return int(game) % 2 == 0


def people(rows: list[Row]) -> list[str]:
    """Those who wrote at least three lines, in a fixed random order."""
    counts = Counter(row["speaker"] for row in rows if not row["is_llm"])
    names = [name for name, count in counts.items() if count >= 3]
    return random.Random(rows[0]["game"]).sample(names, len(names))


def take_over(rows: list[Row], answer: Callable[[Chat], str], count: int) -> list[Row]:
    """The bot speaks whenever its person did, and sees its own lines in place of theirs."""
    written: list[Row] = []
    for name in people(rows):
        chat: list[Said] = []
        for row in rows:
            text = row["text"]
            if row["speaker"] == name:
                if len(written) == count:
                    return written
                text = answer(Chat(name=name, chat=chat))
                copy = any(words(text) == words(said.text) for said in chat)
                written.append({"game": row["game"], "text": text, "copy": bool(text) and copy})
            if text:
                chat.append(Said(speaker=row["speaker"], text=text))
    return written


def style(text: str) -> list[float]:
    letters = max(1, sum(map(str.isalpha, text)))
    return [
        np.log1p(len(text)),
        np.log1p(len(text.split())),
        len(text) / max(1, len(text.split())),
        len(text.split()) == 1,
        text[0].isupper(),
        text.islower(),
        sum(map(str.isupper, text)) / letters,
        text.endswith("."),
        text[-1].isalnum(),
        *(mark in text for mark in "?!,'.\""),
        bool(re.search(r"\d", text)),
    ]


def scores(bot: list[Row], human: list[Row]) -> dict[str, np.ndarray]:
    """How bot-like each line seems to classifiers that never saw its game."""
    rows = bot + human
    texts = [row["text"] for row in rows]
    features = np.array([style(text) for text in texts], dtype=float)
    linear = LogisticRegression(class_weight="balanced", max_iter=2000)
    forest = RandomForestClassifier(
        200, min_samples_leaf=5, class_weight="balanced", random_state=0
    )
    grams = TfidfVectorizer(analyzer="char_wb", ngram_range=(1, 4), lowercase=False, min_df=2)
    classifiers = {
        "style": (make_pipeline(StandardScaler(), linear), features),
        "style_forest": (forest, features),
        "ngrams": (make_pipeline(grams, linear), texts),
    }
    truth = [1] * len(bot) + [0] * len(human)
    groups = [row["game"] for row in rows]
    return {
        name: cross_val_predict(
            model, inputs, truth, groups=groups, cv=GroupKFold(5), method="predict_proba"
        )[:, 1]
        for name, (model, inputs) in classifiers.items()
    }


def aucs(bot: list[Row], human: list[Row]) -> dict[str, dict[str, float]]:
    truth = np.array([1] * len(bot) + [0] * len(human))
    held_out = np.array([is_held_out(row["game"]) for row in bot + human])
    parts = {"all": held_out | True, "tuned_on": ~held_out, "held_out": held_out}
    found = scores(bot, human)
    return {
        part: {name: round(roc_auc_score(truth[pick], s[pick]), 3) for name, s in found.items()}
        for part, pick in parts.items()
        if pick.any()
    }


def measure(answer: Callable[[Chat], str]) -> dict[str, Any]:
    games = real_games()
    everyone = [row for rows in games.values() for row in rows if row["text"].strip()]
    human = [row for row in everyone if not row["is_llm"]]
    written = [row for rows in games.values() for row in take_over(rows, answer, LINES_PER_GAME)]
    posted = [row for row in written if row["text"]]
    auc = aucs(posted, human)
    distinct = len({tuple(words(row["text"])) for row in posted}) / len(posted)
    copies = sum(row["copy"] for row in posted) / len(posted)
    empty = 1 - len(posted) / len(written)
    hidden = all(
        max(part["style"], part["style_forest"]) <= 0.62 and part["ngrams"] <= 0.70
        for part in (auc["all"], auc["held_out"])
    )
    return {
        "lines": len(written),
        "auc": auc,
        "corpus_bot_auc": aucs([row for row in everyone if row["is_llm"]], human)["all"],
        "distinct": round(distinct, 3),
        "copies": round(copies, 3),
        "empty": round(empty, 3),
        "met": hidden and distinct >= 0.7 and copies <= 0.1 and empty <= 0.05,
    }
