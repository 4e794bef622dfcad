"""Questions that anyone in the room could answer, and how a reply to one is marked.

The cases in `sense/` are model-written, without sight of the bot's code. Tune on `practice`;
`unseen` is for the final figure only. A case is one line of JSON:

    kind      others, own, persona, knowledge, choice or instruction
    persona   the built-in persona that plays
    lines     the lines that hold the answer, as "Speaker: text", where `me` is the bot
    distance  how many lines back the last of them is when the question is asked
    ask       the question
    right     a right reply has one of these words or phrases...
    wrong     ...and none of these, so that naming both choices fails
"""

import json
import re
import zlib
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path
from typing import Literal

FOLDER = Path(__file__).parent / "sense"
NAME = "Noor"
OPENING_LINES = 3


def mentions(text: str, phrases: list[str]) -> bool:
    """Whole words only, in the singular or plural, whatever the capitals and punctuation."""
    words = " ".join(re.findall(r"[^\W_]+", re.sub("['’]", "", text.lower())))
    return any(re.search(rf"\b{re.escape(phrase)}s?\b", words) for phrase in phrases)


@dataclass(frozen=True)
class Question:
    kind: str
    persona: str
    lines: list[str]
    distance: int
    ask: str
    right: list[str]
    wrong: list[str]

    def chat(self) -> dict[str, object]:
        """One line of input for `turing reply`, padded with small talk that gives nothing away."""
        talk = (FOLDER / "filler.txt").read_text(encoding="utf-8").splitlines()
        talk = [line for line in talk if not mentions(said(line)["text"], self.right + self.wrong)]
        start = zlib.crc32(self.ask.encode()) % len(talk)
        filler = list(islice(cycle(talk), start, start + OPENING_LINES + self.distance - 1))
        lines = [*filler[:OPENING_LINES], *self.lines, *filler[OPENING_LINES:], self.ask]
        return {"name": NAME, "chat": [said(line) for line in lines]}

    def is_answered_by(self, reply: str) -> bool:
        return mentions(reply, self.right) and not mentions(reply, self.wrong)


def said(line: str) -> dict[str, str]:
    speaker, text = line.split(": ", 1)
    return {"speaker": NAME if speaker == "me" else speaker, "text": text}


def questions(half: Literal["practice", "unseen"]) -> list[Question]:
    cases = (FOLDER / f"{half}.jsonl").read_text(encoding="utf-8").splitlines()
    return [Question(**json.loads(case)) for case in cases]
