"""How a student's move declares itself to the gate: its limit, its texts and its effect."""

from dataclasses import dataclass
from functools import cache
from typing import Annotated, ClassVar, Generic, TypeVar, get_type_hints

from limits import RateLimitItem, parse
from sqlmodel import Session

from turing.classroom.filter import Place
from turing.classroom.school import School
from turing.game.moves import Refused, one_line
from turing.store.tables import StudentRow

T = TypeVar("T")


@dataclass(frozen=True)
class Text:
    """Declares a typed field: `text: Annotated[str, Text("A fable", 900, "story")]`."""

    what: str
    limit: int
    place: Place = "chat"
    lines: bool = False
    """It keeps its line breaks, and the filter reads each line."""
    may_be_empty: bool = False

    def cleaned(self, typed: str) -> str:
        text = one_line(typed, self.limit, self.what)
        if not text and not self.may_be_empty:
            raise Refused(f"Type {self.what[0].lower()}{self.what[1:]} first.")
        return typed if self.lines else text

    def parts(self, text: str) -> list[str]:
        return text.splitlines() if self.lines else [text]


Key = Annotated[str, None]
"""A field that picks among things that the app offered. The move checks it, and it is no text."""


class Move(Generic[T]):
    """A frozen dataclass. By the time that it is applied, the gate has filtered its texts."""

    limit: ClassVar[RateLimitItem] = parse("30/minute")
    """Moves with equal limits share one count."""
    is_public: ClassVar[bool] = False
    """It reaches classmates: their names are masked in it, and a muted student cannot make it."""

    def chat_so_far(self, school: School, student: StudentRow) -> list[list[str]]:
        """For a line of a chat: the speaker and text of those before it, in pairs of turns."""
        return []

    def check(self, school: School, student: StudentRow) -> None:
        """Slow checks belong here, before the store's write lock is taken."""

    def apply(self, school: School, session: Session, student: StudentRow) -> T:
        raise NotImplementedError


def texts_of(move: object) -> dict[str, Text]:
    kind: type = type(move)
    return declared_texts(kind)


@cache
def declared_texts(kind: type) -> dict[str, Text]:
    hints = get_type_hints(kind, include_extras=True)
    if undeclared := [name for name, hint in hints.items() if hint in (str, str | None)]:
        raise TypeError(f"Declare {undeclared} of {kind.__name__} as Text or Key.")
    marks = ((name, getattr(hint, "__metadata__", [None])[0]) for name, hint in hints.items())
    return {name: mark for name, mark in marks if isinstance(mark, Text)}
