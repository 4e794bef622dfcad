"""Take a sentence apart with a pattern, and build an answer from the pieces."""

from collections.abc import Iterator
from itertools import pairwise

from turing.bots.eliza.script import PIECE, AnyOf, Part, Pattern, Tagged, Words

# A script can double the text at each link.
MAX_WORDS, MAX_LETTERS = 150, 2000


def match(
    pattern: Pattern, words: Words, tags: dict[str, Words], steps: Iterator[int] | None = None
) -> list[Words] | None:
    """One piece of the sentence for each part of the pattern, or None if it does not fit.

    Each try uses up one of the `steps`. When they have run out, nothing fits.
    """
    cuts = [0]  # Where each piece starts.
    last_zero = None
    while len(cuts) <= len(pattern) or cuts[-1] < len(words):
        if steps and next(steps, None) is None:
            return None
        index, at = len(cuts) - 1, cuts[-1]
        size = take(pattern[index], words[at:], tags) if index < len(pattern) else None
        if size is not None:
            last_zero = index if size == 0 else last_zero
            cuts.append(at + size)
        elif last_zero is not None and cuts[last_zero + 1] < len(words):
            # Give the latest 0 one more word. Stretching an earlier 0 could never help,
            # and leaving those alone keeps a pattern such as (0 0 0 0 0 X) quick.
            del cuts[last_zero + 2 :]
            cuts[-1] += 1
        else:
            return None
    return [words[start:end] for start, end in pairwise(cuts)]


def take(part: Part, words: Words, tags: dict[str, Words]) -> int | None:
    """How many words the part takes from the front, or None if it does not fit there."""
    if isinstance(part, int):
        return part if part <= len(words) else None
    if not words:
        return None
    if isinstance(part, AnyOf):
        fits = words[0] in part.words
    elif isinstance(part, Tagged):
        fits = not set(part.tags).isdisjoint(tags.get(words[0], ()))
    else:
        fits = words[0] == part
    return 1 if fits else None


def fill(template: Words, pieces: list[Words]) -> Words:
    """Replace each number in the template with that piece."""
    text = ""
    for word in template:
        found = PIECE.fullmatch(word)
        text += f" {' '.join(pieces[int(found[1]) - 1]) + found[2] if found else word}"
        if len(text) > MAX_LETTERS:
            break
    return tuple(text[:MAX_LETTERS].split()[:MAX_WORDS])
