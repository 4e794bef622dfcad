"""A script as data: keywords, the patterns under each, and the answers to each pattern."""

import re
from dataclasses import dataclass

Words = tuple[str, ...]

# In an answer, 3 stands for the third piece of what the pattern matched.
PIECE = re.compile(r"([0-9]{1,3})([.,?!]*)")


@dataclass(frozen=True)
class AnyOf:
    """(* SAD GLUM) is either word."""

    words: Words

    def __str__(self) -> str:
        return f"(* {' '.join(self.words)})"


@dataclass(frozen=True)
class Tagged:
    """(/ PET) is any word that the script tags as PET."""

    tags: Words

    def __str__(self) -> str:
        return f"(/ {' '.join(self.tags)})"


Part = str | int | AnyOf | Tagged
"""A word is itself, a number is that many words, and 0 is as few words as will do."""

Pattern = tuple[Part, ...]


@dataclass(frozen=True)
class Link:
    """(= KEY) carries on with another keyword. (PRE (...) (= KEY)) rewrites the text first."""

    keyword: str
    rewrite: Words | None = None


@dataclass(frozen=True)
class NewKey:
    """(NEWKEY) gives up on this keyword, and tries the next one that was found."""


Answer = Words | Link | NewKey


@dataclass(frozen=True)
class Decomposition:
    pattern: Pattern
    answers: tuple[Answer, ...]
    """They take turns."""


@dataclass(frozen=True)
class Keyword:
    rank: int
    rules: tuple[Decomposition, ...]
    otherwise: Link | None
    """Followed when no rule matches."""


@dataclass(frozen=True)
class Memory:
    keyword: str
    templates: tuple[tuple[Pattern, Words], ...]


@dataclass(frozen=True)
class Script:
    greeting: str
    keywords: dict[str, Keyword]
    """NONE is among them. It answers when no other keyword does."""
    swaps: dict[str, str]
    tags: dict[str, Words]
    memory: Memory | None
