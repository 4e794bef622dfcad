"""The one filter through which a class's text reaches a reader: its rules, then its name mask."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Literal

from sqlmodel import Session

from turing.classroom.school import School
from turing.game.aliases import NAMES
from turing.safety.filter import Ruling as Ruling
from turing.safety.filter import Words, screen
from turing.safety.filter import warm_up as warm_up
from turing.safety.names import MASK, mask_names
from turing.store.queries import real_names
from turing.store.revisions import within
from turing.store.tables import ClassRow

Place = Literal["chat", "story", "private"]
"""Who reads a text, and as what. Only the teacher reads a private one."""


@dataclass(frozen=True)
class ClassFilter:
    """A class's words and names as they are now, which may not be as when a text was written."""

    words: Words = field(default_factory=Words)
    names: tuple[str, ...] = ()

    def ruling(self, text: str, place: Place = "chat") -> Ruling:
        ruling = screen(text, self.words)
        if place == "private":
            # An essay on scams may well name what the chat forbids, so only distress counts.
            return ruling if ruling.action == "flag" else Ruling("allow")
        if ruling.action == "allow" and (masked := self.masked(text)) != text:
            # The rules against bullying know the aliases, so a classmate's name is read as one.
            return screen(masked.replace(MASK, NAMES[0]), self.words)
        return ruling

    def allows(self, text: str) -> bool:
        """Whether a bot may say it."""
        return self.ruling(text).action == "allow"

    def masked(self, text: str, aliases: Collection[str] = ()) -> str:
        return mask_names(text, self.names, aliases)

    def shown(self, text: str, aliases: Collection[str] = (), place: Place = "chat") -> str:
        """Stored text as a class may read it today. Empty if it may not."""
        return self.masked(text, aliases) if self.ruling(text, place).action == "allow" else ""


def filter_of(school: School, class_id: int) -> ClassFilter:
    return school.store.recall(class_filter, class_id)


@within(ClassRow)
def class_filter(session: Session, class_id: int) -> ClassFilter:
    row = session.get_one(ClassRow, class_id)
    words = Words(frozenset(row.block_words), frozenset(row.allow_words))
    return ClassFilter(words, real_names(session, class_id))
