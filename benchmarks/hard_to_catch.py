"""Part of bots.py: classifiers try to tell a bot's lines from people's."""

import re
from typing import Any

import numpy as np
from real_chats import Games, Row
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from turing.bots.english import words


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


def aucs(bot: list[Row], human: list[Row]) -> dict[str, float]:
    truth = [1] * len(bot) + [0] * len(human)
    return {name: round(roc_auc_score(truth, s), 3) for name, s in scores(bot, human).items()}


def measure(written: list[Row], games: Games, after: int) -> dict[str, Any]:
    everyone = [row for rows in games.values() for row in rows[after:]]
    human = [row for row in everyone if row["text"].strip() and not row["is_llm"]]
    posted = [row for row in written if row["text"]]
    auc = aucs(posted, human)
    distinct = len({tuple(words(row["text"])) for row in posted}) / len(posted)
    copies = sum(row["copy"] for row in posted) / len(posted)
    empty = 1 - len(posted) / len(written)
    hidden = max(auc["style"], auc["style_forest"]) <= 0.62 and auc["ngrams"] <= 0.70
    return {
        "lines": {"bot": len(written), "people": len(human)},
        "auc": auc,
        "distinct": round(distinct, 3),
        "copies": round(copies, 3),
        "empty": round(empty, 3),
        "met": hidden and distinct >= 0.7 and copies <= 0.1 and empty <= 0.05,
    }
