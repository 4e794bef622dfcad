"""Part of bots.py: can an embedding model tell which of ten chats a reply belongs to?"""

from collections.abc import Callable
from functools import cache
from math import comb
from typing import Any

import numpy as np
from real_chats import Row

ENCODER = "Xenova/all-MiniLM-L6-v2"
CONTEXTS, CONTEXT_LINES = 10, 3


@cache
def encoder() -> Callable[[str], np.ndarray]:
    from huggingface_hub import hf_hub_download
    from onnxruntime import InferenceSession
    from tokenizers import Tokenizer

    session = InferenceSession(hf_hub_download(ENCODER, "onnx/model.onnx"))
    tokenizer = Tokenizer.from_file(hf_hub_download(ENCODER, "tokenizer.json")).compile()

    def embed(text: str) -> np.ndarray:
        ids = np.array([tokenizer.encode(text, padding=None).ids], np.int64)
        given = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        meaning: np.ndarray = session.run(None, given)[0][0].mean(axis=0)
        return meaning / float(np.linalg.norm(meaning))

    return embed


def matched(lines: list[Row], text: str, chat: str) -> float:
    """The chance that a reply is nearer its own context than nine drawn from other games."""
    embed = encoder()
    ends = (" ".join(said["text"] for said in line[chat][-CONTEXT_LINES:]) for line in lines)
    contexts = np.array([embed(end) for end in ends])
    games, chances = np.array([line["game"] for line in lines]), []
    for at, line in enumerate(lines):
        nearness = contexts @ embed(line[text])
        others = nearness[games != line["game"]]
        beaten = int((others < nearness[at]).sum()) if line[text] else 0
        chances.append(comb(beaten, CONTEXTS - 1) / comb(len(others), CONTEXTS - 1))
    return float(np.mean(chances))


def measure(lines: list[Row]) -> dict[str, Any]:
    bot, people = matched(lines, "text", "chat"), matched(lines, "real_text", "real_chat")
    curt, curt_people = (
        sum(len(line[text].split()) == 1 for line in lines) / len(lines)
        for text in ("text", "real_text")
    )
    return {
        "matched": {"bot": round(bot, 3), "people": round(people, 3)},
        "one_word": {"bot": round(curt, 3), "people": round(curt_people, 3)},
        "met": bot >= 0.9 * people and curt <= curt_people,
    }
