"""Comparing names as children type them: with any case, accents, spacing or order."""

import re
import unicodedata

NAME_START = 2
"""The letters of a name that a student must type."""
STROKED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "'": "", "’": ""})


def name_words(name: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", name).casefold().translate(STROKED)
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return re.findall(r"[^\s,.()_-]+", plain)


def starts_name(typed: list[str], name: str) -> bool:
    """Each typed word starts one of the name's. The first is more than an initial."""
    words = name_words(name)
    return any(word[:NAME_START] == typed[0][:NAME_START] for word in words) and all(
        any(word.startswith(start) for word in words) for start in typed
    )


def may_be_one(name: str, other: str) -> bool:
    """Sam may be Sam Jones, and Sam Jones may be Sam."""
    ours, theirs = set(name_words(name)), set(name_words(other))
    return bool(ours and theirs) and (ours <= theirs or theirs <= ours)
