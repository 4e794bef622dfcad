"""The unit's terms, each with a definition that suits a twelve-year-old."""

from collections.abc import Sequence
from functools import cache

from turing.learning.unit.reading import Part, folder, read


class Term(Part):
    name: str
    means: str
    also: Sequence[str] = ()
    """Other forms in which a lesson uses it."""


@cache
def glossary() -> dict[str, Term]:
    return {k: Term(name=k, **v) for k, v in read(folder("unit") / "glossary.toml").items()}
