"""No feature goes round a mechanism of docs/architecture.md."""

import re
from importlib import import_module
from pathlib import Path

import pytest

from turing.classroom.moves import Move, declared_texts

CHECKOUT = Path(__file__).parents[1]
SOURCES = {
    path.relative_to(CHECKOUT).as_posix(): path.read_text(encoding="utf-8")
    for folder in ("turing", "pages")
    for path in (CHECKOUT / folder).rglob("*.py")
}


@pytest.mark.parametrize(
    ("pattern", "allowed"),
    [
        (r"\bst\.(form|text_area)\b", r"turing/(ui/forms|features/lab/ui/boxes)\.py"),
        (r"\bst\.fragment\b", r"turing/ui/widgets\.py"),
        (r"\bstore\.write\(", r"turing/classroom/"),
        (r"\blimiter\.", r"turing/classroom/(gate|people/)"),
    ],
)
def test_only_the_mechanism_uses_what_it_wraps(pattern, allowed):
    users = [path for path, text in SOURCES.items() if re.search(pattern, text)]
    assert users and [path for path in users if not re.match(allowed, path)] == []


def test_every_move_declares_its_texts():
    for path, text in SOURCES.items():
        if "(Move[" in text:
            import_module(path.removesuffix(".py").replace("/", "."))
    kinds = Move.__subclasses__()
    for kind in kinds:
        kinds += kind.__subclasses__()
    assert len({text.place for kind in kinds for text in declared_texts(kind).values()}) == 3


def test_a_move_with_an_undeclared_text_cannot_be_played():
    class Careless:
        motto: str

    with pytest.raises(TypeError, match="motto"):
        declared_texts(Careless)
