"""The one filter through which a class's text reaches a reader: its rules, then its name mask."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from sqlmodel import Session, select

from turing.classroom.school import Memory, School
from turing.safety.encoder import LINKS as LINKS
from turing.safety.filter import Place as Place
from turing.safety.filter import Ruling as Ruling
from turing.safety.filter import Words, forget, screen
from turing.safety.filter import warm_up as warm_up
from turing.safety.model import get_model as get_model
from turing.safety.model import trouble as trouble
from turing.safety.names import MASK as MASK
from turing.safety.names import mask_names
from turing.store.queries import real_names
from turing.store.revisions import within
from turing.store.tables import ClassKind, ClassRow, HeldRow, SettingRow

HELP_LINE = "help_line"
ON_YOUR_OWN = "That sounds hard. Please talk to someone you trust, or call a help line near you."


@dataclass(frozen=True)
class ClassFilter:
    """A class's words and names as they are now, which may not be as when a text was written."""

    words: Words = field(default_factory=Words)
    names: tuple[str, ...] = ()
    help_line: str = ""
    approved: frozenset[str] = frozenset()
    """Stories that were held, and that the teacher has let through."""
    alone: bool = False
    """There is no teacher, and no classmate."""

    def ruling(self, text: str, place: Place = "chat", earlier: Sequence[str] = ()) -> Ruling:
        ruling = screen(text, self.words, place=place, earlier=earlier)
        if ruling.action == "flag":
            kind_words = ON_YOUR_OWN if self.alone else ruling.explanation
            return replace(ruling, explanation=f"{kind_words} {self.help_line}".strip())
        if ruling.action == "hold" and (self.alone or self.is_approved(text)):
            return Ruling("allow")
        return ruling

    def is_approved(self, story: str) -> bool:
        told = [self.masked(each, place="story").split() for each in (story, *self.approved)]
        return told[0] in told[1:]

    def allows(self, text: str) -> bool:
        """Whether a bot may say it."""
        return self.ruling(text).action == "allow"

    def masked(self, text: str, aliases: Collection[str] = (), place: Place = "chat") -> str:
        return mask_names(text, self.names, aliases, story=place == "story")

    def shown(self, text: str, aliases: Collection[str] = (), place: Place = "chat") -> str:
        """Stored text as a class may read it today. Empty if it may not."""
        ruling = self.ruling(text, place)
        fit = ruling.delivered and ruling.reason != "distress"
        return self.masked(text, aliases, place) if fit else ""


class RememberedRulings(Memory):
    def forget(self) -> None:
        forget()


def filter_of(school: School, class_id: int) -> ClassFilter:
    school.memory(RememberedRulings)
    return school.store.recall(class_filter, class_id)


@within(ClassRow)
def class_filter(session: Session, class_id: int) -> ClassFilter:
    row = session.get_one(ClassRow, class_id)
    words = Words(frozenset(row.block_words), frozenset(row.allow_words))
    help_line = session.get(SettingRow, HELP_LINE)
    approved = select(HeldRow.text).filter_by(class_id=class_id, action="approved")
    return ClassFilter(
        words,
        real_names(session, class_id),
        help_line.value if help_line else "",
        frozenset(session.exec(approved)),
        row.kind is ClassKind.ALONE,
    )
