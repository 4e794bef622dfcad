"""One conversation: find the best keyword, match a pattern, and give its next answer."""

import re
from collections import Counter, deque
from dataclasses import dataclass
from operator import length_hint

from turing.bots.eliza.patterns import MAX_LETTERS, MAX_WORDS, fill, match
from turing.bots.eliza.script import Answer, Link, NewKey, Script, Words

DELIMITERS = (",", ".", "BUT")
# The machine of 1966 had few marks, so we turn today's into those.
MODERN_MARKS = str.maketrans(
    dict.fromkeys("?!…", ".")
    | dict.fromkeys(":;–—", ",")
    | dict.fromkeys('"“”„«»', " ")
    | dict.fromkeys("‘’", "'")
)
BUILT_IN = ("PLEASE CONTINUE", "HMMM", "GO ON , PLEASE", "I SEE")
# A character's place in this string was its number on the IBM 7094.
BCD = "0123456789~='~~~+ABCDEFGHI~.)~~~-JKLMNOPQR~$*~~~ /STUVWXYZ~,(~~~"

# A script can link in a circle, and try a hundred patterns each time round.
MAX_LINKS, MAX_STEPS, MAX_MEMORIES = 40, 5000, 100


@dataclass(frozen=True)
class Reply:
    text: str
    trace: tuple[str, ...]
    """Why it said that, step by step."""


def split(text: str) -> list[str]:
    """Upper-case words, with each comma and full stop as a word of its own."""
    words = re.findall(r"[,.]|[^\s,.]+", text[:MAX_LETTERS].upper().translate(MODERN_MARKS))
    return [word if word.strip("-") else "," for word in words[:MAX_WORDS]]


def mid_square_hash(word: str, bits: int) -> int:
    """The original's stand-in for a dice roll: the middle bits of the word's square."""
    chunk = word[(len(word) - 1) // 6 * 6 :].ljust(6)
    number = 0
    for char in chunk:
        number = number * 64 + (BCD.index(char) if char in BCD else ord(char) % 64)
    return ((number % 2**35) ** 2 >> (35 - bits // 2)) % (1 << bits)


class Eliza:
    def __init__(self, script: Script) -> None:
        self.script = script
        self.turns: Counter[tuple[str, int]] = Counter()
        """How often each rule has answered."""
        self.memories: deque[str] = deque(maxlen=MAX_MEMORIES)
        self.limit = 1
        """Goes round from 1 to 4, a step for each reply. The name is the original's."""
        self.trace: list[str] = []
        self.steps = iter(range(MAX_STEPS))
        """What is left of the work that one reply may take."""

    def reply(self, text: str) -> Reply:
        self.limit = self.limit % 4 + 1
        self.trace, self.steps = [], iter(range(MAX_STEPS))
        words, keywords = self.scan(split(text))
        self.trace.append(f"After swapping words: {' '.join(words) or '(nothing)'}")
        self.trace.append(f"Keywords, best first: {', '.join(keywords) or '(none)'}")
        if not keywords and self.limit == 4 and self.memories:
            self.trace.append("Every fourth reply may be a memory: the oldest one is used")
            answer = self.memories.popleft()
        else:
            answer = self.respond(words, keywords)
        return Reply(answer, tuple(step[:MAX_LETTERS] for step in self.trace))

    def scan(self, typed: list[str]) -> tuple[Words, list[str]]:
        """The first clause that has a keyword, with its words swapped, and its keywords."""
        words: list[str] = []
        keywords: list[str] = []
        top_rank = 0
        for word in typed:
            if word in DELIMITERS:
                if keywords:
                    break
                words = []
                continue
            if word in self.script.keywords and word != "NONE":
                rank = self.script.keywords[word].rank
                keywords.insert(0 if rank > top_rank else len(keywords), word)
                top_rank = max(top_rank, rank)
            words.append(self.script.swaps.get(word, word))
        return tuple(" ".join(words)[:MAX_LETTERS].split()), keywords

    def respond(self, words: Words, keywords: list[str]) -> str:
        """Go from keyword to keyword until one has something to say."""
        for _ in range(MAX_LINKS):
            name = keywords.pop(0) if keywords else "NONE"
            self.remember(name, words)
            answer, pieces = self.look_up(name, words)
            match answer:
                case None:
                    break
                case NewKey():
                    self.trace.append("NEWKEY: on to the next keyword")
                case Link(keyword, rewrite):
                    if rewrite is not None:
                        words = fill(rewrite, pieces)
                        self.trace.append(f"Rewritten as: {' '.join(words)}")
                    self.trace.append(f"{name} links to {keyword}")
                    keywords.insert(0, keyword)
                case _:
                    self.trace.append(f"Its next answer is: {' '.join(answer)}")
                    return " ".join(fill(answer, pieces))
        else:
            self.trace.append(f"Gave up after {MAX_LINKS} links")
        self.trace.append("The script has no answer, so a built-in one is used")
        return BUILT_IN[self.limit - 1]

    def look_up(self, name: str, words: Words) -> tuple[Answer | None, list[Words]]:
        """The next answer of the keyword's first rule that matches, and the matched pieces."""
        keyword = self.script.keywords[name]
        for number, rule in enumerate(keyword.rules):
            pieces = match(rule.pattern, words, self.script.tags, self.steps)
            if pieces is not None:
                pattern = " ".join(map(str, rule.pattern))
                shown = " ".join(f"{n}=[{' '.join(piece)}]" for n, piece in enumerate(pieces, 1))
                self.trace.append(f"{name} has the pattern ({pattern}), which matches: {shown}")
                turn = self.turns[name, number]
                self.turns[name, number] += 1
                return rule.answers[turn % len(rule.answers)], pieces
        if keyword.rules:
            tired = "" if length_hint(self.steps) else f" within {MAX_STEPS:,} steps"
            self.trace.append(f"No pattern of {name} matches{tired}")
        return keyword.otherwise, []

    def remember(self, name: str, words: Words) -> None:
        """Put by something to say later, if this is the script's memory keyword."""
        memory = self.script.memory
        if memory and memory.keyword == name and words:
            pattern, template = memory.templates[mid_square_hash(words[-1], bits=2)]
            pieces = match(pattern, words, self.script.tags, self.steps)
            if pieces is not None:
                self.memories.append(" ".join(fill(template, pieces)))
                self.trace.append(f"Remembered for later: {self.memories[-1]}")
