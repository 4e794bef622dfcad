"""The little English that the rules know: words, spellings, and what a question looks like."""

import re
import unicodedata
from functools import lru_cache

from turing.bots.phrases import any_of, data

WORDS = data("words")
DULL = frozenset(WORDS["dull"].split())
ASKING = any_of(WORDS["asking"])


def words(text: str) -> list[str]:
    """The words in lower case and without apostrophes, so that "I'm" and "im" are the same."""
    return re.findall(r"\w+", re.sub("['’]", "", unicodedata.normalize("NFKC", text).lower()))


def spelt(text: str) -> list[str]:
    """The words, with short forms written out."""
    return written_out(text).split()


@lru_cache(maxsize=2048)
def written_out(text: str) -> str:
    return " ".join(WORDS["spellings"].get(word, word) for word in words(text))


@lru_cache(maxsize=2048)
def plain(text: str, me: str = "") -> str:
    """One spelling for the rules: "Ok Noor, what's ur fave?" is "what is your favourite"."""
    line = " ".join(spelt(text))
    if me:
        name = re.escape(" ".join(words(me)))
        line = re.sub(rf"\b{name} is (?!(it|your|there|that|an?|my)\b(?! bot))", "you are ", line)
        line = re.sub(rf"\b(is|its|it is) {name}\b", r"\1 you", line)
        line = " ".join(re.sub(rf"\b{name}\b", "", line).split())
    return re.sub(WORDS["padding"], "", line) or line


@lru_cache(maxsize=2048)
def stem(word: str) -> str:
    """Enough of a word that "bake", "bakes" and "baking" are the same."""
    return re.sub(r"(.)\1$", r"\1", re.sub(r"(?<=\w{3})(ing|ed|ie|e|y)?s?$", "", word, count=1))


@lru_cache(maxsize=4096)
def keywords(text: str) -> frozenset[str]:
    """The words that say what a line is about."""
    return frozenset(stem(WORDS["same"].get(w, w)) for w in spelt(text) if w not in DULL)


@lru_cache(maxsize=2048)
def asks(text: str, me: str = "") -> bool:
    """A question or a request. Few people bother with the question mark."""
    first, second, *_ = *spelt(text), "", ""
    is_order = [first] == words(me) and second not in {*DULL, ""}
    return "?" in text or is_order or bool(ASKING.search(plain(text, me)))


def mentions(text: str, name: str) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(name)}s?(?!\w)", text, re.IGNORECASE))


def has(kind: str, text: str) -> bool:
    """Whether the text has a word of one of the kinds that words.toml lists."""
    return bool(any_of(WORDS["kinds"][kind]).search(" ".join(spelt(text))))


def turned(text: str) -> str:
    """From the speaker's side to ours: "my dog" is "your dog"."""
    return " ".join(WORDS["turned"].get(word, word) for word in text.split())


def as_i(sentence: str, me: str) -> str:
    """A sentence about the bot as the bot would say it: "She has a cat" is "i have a cat"."""
    found = re.match(rf"(?i)(?:{re.escape(me)}|s?he|they|you) (\w+)(.*)", sentence)
    if not found:
        return re.sub(rf"(?i)^(?:{re.escape(me)}['’]?s|his|her|their|your)\b", "my", sentence)
    verb = WORDS["verbs"].get(found[1]) or re.sub(
        r"(?<=[sc]h)es$|(?<=[^sy])s$|(?<=lay)s$", "", found[1]
    )
    return f"i {verb}" + re.sub(r"\b(?:his|her|their|your)\b(?= \w)", "my", found[2])


def forget() -> None:
    """Bots read the same lines again and again, so those are remembered until one is erased."""
    for remembered in (written_out, plain, stem, keywords, asks):
        remembered.cache_clear()
