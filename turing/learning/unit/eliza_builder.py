"""Rules for ELIZA from plain choices, written out as the lines of a 1966 script."""

import re

from turing.bots.eliza import parse_script
from turing.bots.eliza.engine import DELIMITERS
from turing.errors import Problem

ECHOES = {
    "the words after the keyword": "3",
    "the words before the keyword": "1",
    "none of their words": "",
}
"""What a reply may repeat, and the number of that piece in the pattern."""
KEPT_FOR_ELIZA = ("NONE", "MEMORY", *DELIMITERS)
WORD = r"[^\W\d_]+(?:['-][^\W\d_]+)*"
BUILT = re.compile(rf"^\(({WORD}) \(\(0 \1 0\) \([^()]*\)\)\)$", re.MULTILINE)


def entry(keyword: str, start: str, echo: str, end: str) -> str:
    """Such as (PLAY ((0 PLAY 0) (IS 3 FUN)))."""
    keyword, start, end = (text.upper().replace("’", "'").strip() for text in (keyword, start, end))
    if not re.fullmatch(WORD, keyword):
        raise Problem("A keyword is one word, such as PLAY.")
    if keyword in KEPT_FOR_ELIZA:
        raise Problem(f"ELIZA needs the word {keyword} for itself. Choose another keyword.")
    if re.search(r"[\d()=;]", start + end):
        raise Problem("Keep to words in the reply. To ELIZA, digits and ( ) = ; are instructions.")
    if not (answer := " ".join(f"{start} {ECHOES[echo]} {end}".split())):
        raise Problem("Give ELIZA something to say.")
    return f"({keyword} ((0 {keyword} 0) ({answer})))"


def in_plain_words(built: str) -> tuple[str, str]:
    """An entry's keyword, and its answer with a name for each number."""
    [keyword] = built_entries(built)
    names = {"1": "[what came before]", "3": "[what came after]"}
    answer = built.rpartition("(")[2].rstrip(")")
    return keyword, " ".join(names.get(word, word) for word in answer.split())


def built_entries(script: str) -> dict[str, str]:
    """By keyword. Entries in other shapes were typed by hand, and are left alone."""
    return {found[1]: found[0] for found in BUILT.finditer(script)}


def without_entry(script: str, keyword: str) -> str:
    old = built_entries(script).get(keyword)
    return "\n".join(line for line in script.splitlines() if line != old)


def with_entry(script: str, new: str) -> str:
    """It takes the place of one that was built for the same keyword."""
    [keyword] = built_entries(new)
    rest = without_entry(script, keyword)
    known = parse_script(rest)
    if keyword in known.keywords or keyword in known.swaps:
        raise Problem(f"ELIZA already has a rule for {keyword}. Choose another keyword.")
    parse_script(whole := f"{rest}\n{new}")
    return whole
