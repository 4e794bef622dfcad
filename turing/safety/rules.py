"""The fixed half of the filter: what is stopped whatever the learned model makes of it."""

import re
from dataclasses import dataclass
from functools import lru_cache

from turing.safety.contact import has_contact_details
from turing.safety.phrases import breaks_rule
from turing.safety.spelling import fold, readings
from turing.safety.swearing import kind_of_bad_word

# The gravest first, since the teacher sees only one reason.
BLOCKED_PHRASES = (
    "threat",
    "hate",
    "sexual",
    "bullying",
    "swearing",
    "personal details",
    "meeting",
)


@dataclass(frozen=True)
class Words:
    """The teacher's own words or phrases. One that is in both sets is blocked."""

    block: frozenset[str] = frozenset()
    allow: frozenset[str] = frozenset()


NO_WORDS = Words()


def broken_rule(text: str, words: Words = NO_WORDS) -> str | None:
    """Distress comes first: neither swearing nor the teacher's words may hide it."""
    folded, versions = fold(text), readings(text)
    if breaks_rule("distress", versions):
        return "distress"
    if any(map(any_of(words.block).search, [folded, *versions])):
        return "teacher's word"
    allowed = any_of(words.allow)
    rest = allowed.sub(" ", folded)
    if has_contact_details(rest):
        return "contact details"
    for rule in BLOCKED_PHRASES:
        if breaks_rule(rule, versions, allowed):
            return rule
    return kind_of_bad_word(rest)


@lru_cache(maxsize=64)
def any_of(phrases: frozenset[str]) -> re.Pattern[str]:
    """A pattern for any of these phrases as whole words, however they are capitalised."""
    spellings = {" ".join(fold(phrase).split()) for phrase in phrases}
    # "c++" must not stand for "c", so only phrases of plain words get their chat reading too.
    spellings |= {readings(s)[0] for s in spellings if re.fullmatch(r"[a-z' -]+", s)}
    choices = [
        # An emoji may touch the word next to it; a word may not.
        (r"(?<![a-z0-9])" if s[0].isalnum() else "")
        + re.escape(s)
        + (r"(?![a-z0-9])" if s[-1].isalnum() else "")
        for s in sorted(spellings - {""}, key=len, reverse=True)
    ]
    return re.compile("|".join(choices) or "(?!)")
