"""Masking classmates' real names, wherever a word is being used as one."""

import re
import unicodedata
from collections.abc import Collection
from functools import cache, lru_cache
from pathlib import Path

MASK = "[name]"
# The vowel signs of South Asia and Thailand are part of a word, though Python's \w leaves them out.
WORD = re.compile(r"(?:[^\W\d_]|[\u0900-\u0963\u0970-\u0eff])+")
# Chinese, Japanese, Korean and Thai need no space around a name.
LETTER = r"(?:[^\W\d_\u0e00-\u0eff\u3040-\u9fff\uac00-\ud7af]|[\u0900-\u0963\u0970-\u0dff])"
STROKED = str.maketrans("øØłŁđĐ", "oOlLdD")

EVERYDAY_FILE = Path(__file__).with_name("everyday.txt")
# First names that are words too. Chat uses them as names without a capital.
FIRST_NAMES = """
    will may mark grace hope rose summer autumn april june august joy faith bill rob pat art max
    ray dawn lily daisy ivy holly ruby amber sky river hunter chase miles frank drew sue don guy
    jack poppy violet olive pearl jade willow hazel heather penny rich nick chip grant wade sunny
    mason carter archer angel destiny harmony melody scarlet iris jay bob dean cliff rusty sandy
""".split()  # noqa: SIM905
# Words that the list misses, since fables and fantasy give them a capital.
ALSO_EVERYDAY = """
    fox wolf lion crow hare bear bird stag frog eagle lamb swan dove crane raven peacock tortoise
    king queen prince princess knight lord bishop shepherd farmer miller baker fisher mouse god
    north south east west miss sir van del bot moon star storm english french christmas
""".split()  # noqa: SIM905

ARTICLE = r"\b(?:the|an?|my|your|ur|his|her|our|their|some|any|every)"
CLAUSE_START = r"(?:^|[.,!?] |\b(?:think|bet|reckon|if|but|ok|lol|so) )"
CLAUSE_END = r"(?: *(?:$|[.,!?])| (?:lol|lmao|or|and|btw|here|from)\b)"
# What stands before and after a word that is being used as somebody's name.
SURELY_A_NAME = [
    (r"(?:@|\b(?:mr|mrs|ms|name is|name's|names|named) )$", ""),
    ("", r",? (?:is (?:that|this|it) (?:you|u)\b|is (?:the|a) (?:bot|human)\b)"),
]
LIKELY_A_FIRST_NAME = [
    (r"^\W*$", r"\W*$"),
    (
        r"\b(?:hi|hey|hello|yo|oi|bye|thanks|sorry|ask|tell|vote|its|it's|im|i'm|i am),? $",
        CLAUSE_END,
    ),
    (
        r"\b(?:is (?:that|this|it)|(?:that|this|it) is|that'?s|you|u|ur|you'?re|with|likes?),? $",
        CLAUSE_END,
    ),
    (
        CLAUSE_START + "$",
        r"(?:,| (?:is|was|has|said|says|sits|likes|are (?:you|u)|r u|ur|your turn)\b)",
    ),
    (r"\bis $", r" (?:here|there|in (?:this|here))\b"),
    ("", r"['’]s\b"),
]
# "will you", "i will" and "i hope" are never names.
VERBS = r"\b(?:i|we|you|u|they|he|she|it) (?:will|may|hope)$"


def mask_names(
    text: str, names: tuple[str, ...], aliases: Collection[str] = (), *, story: bool = False
) -> str:
    """`aliases` stay, even where a classmate really has that name.

    In a story, Fox and Hope are characters, so an everyday word is masked only in a full name.
    """
    keep = {alias.casefold() for alias in aliases}
    whole = unicodedata.normalize("NFC", text)
    found = [
        match
        for match in name_pattern(names).finditer(without_accents(whole))
        if match[0].casefold() not in keep and is_a_name(whole, *match.span(), story)
    ]
    for match in reversed(found):
        whole = whole[: match.start()] + MASK + whole[match.end() :]
    return whole if found else text


def is_a_name(text: str, start: int, end: int, story: bool) -> bool:
    word, before, after = text[start:end], text[max(0, start - 40) : start], text[end : end + 40]
    first, *rest = parts = WORD.findall(word.lower())
    if not all(map(is_everyday, parts)):
        return True
    if re.search(rf"{ARTICLE} $", before, re.IGNORECASE):
        return False
    if rest:
        return True
    if story or re.search(VERBS, (before + word).lower()):
        return False
    if word.istitle() and re.search(r"[\w,] $", before) and not text.istitle():
        return not re.search(rf"{ARTICLE} (?:\w+ )?{first}\b", text, re.IGNORECASE)
    signs = SURELY_A_NAME + (LIKELY_A_FIRST_NAME if first in FIRST_NAMES else [])
    return any(re.search(x, before.lower()) and re.match(y, after.lower()) for x, y in signs)


def is_everyday(word: str) -> bool:
    return word.isascii() and (len(word) <= 2 or word in everyday())


@cache
def everyday() -> frozenset[str]:
    listed = EVERYDAY_FILE.read_text(encoding="utf-8").split()
    return frozenset([*listed, *FIRST_NAMES, *ALSO_EVERYDAY])


def without_accents(text: str) -> str:
    """Letter for letter, so that a place in the result is the same place in `text`."""
    if text.isascii():
        return text
    bases = ((unicodedata.normalize("NFD", char)[0], char) for char in text.translate(STROKED))
    return "".join(base if base.isascii() else char for base, char in bases)


@lru_cache(maxsize=64)
def name_pattern(names: tuple[str, ...]) -> re.Pattern[str]:
    plain = (without_accents(unicodedata.normalize("NFC", name)).lower() for name in names)
    split = [WORD.findall(name) for name in plain]
    whole = {r"\W+".join(words) for words in split if len(words) > 1 and len(words[-1]) > 1}
    parts = {word for words in split for word in words if len(word) > 1}
    choices = "|".join(sorted(whole | parts, key=len, reverse=True)) or "(?!)"
    # Chat drops the apostrophe of "Zelda's". After a short name, an s makes too many words.
    end = rf"(?=(?:(?<=[a-z]{{4}})s)?(?!{LETTER}))"
    return re.compile(rf"(?<!{LETTER})(?:{choices}){end}", re.IGNORECASE)
