"""A student's own bots: their drafts and their versions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from io import BytesIO
from typing import Self, TypeVar

from limits import parse
from sqlmodel import Session, col, select

from turing.bots.form import BLANK, in_form_words, readable
from turing.bots.persona import Persona, parse_persona, persona_text, within_limit
from turing.classroom.moves import Key, Move
from turing.classroom.people.learner import Learner
from turing.classroom.school import School
from turing.errors import Problem
from turing.features.lab.tables import EntryRow, OwnBotRow, VersionRow
from turing.game.moves import Refused
from turing.store.database import insert
from turing.store.tables import StudentRow

T = TypeVar("T")
MAX_BOTS, MAX_VERSIONS = 20, 200
KEY = "lab"
"""A persona's luck follows from its key, so all have the same: only their edits differ."""
UNTITLED = "A bot with no name"


def list_bots(learner: Learner) -> Sequence[OwnBotRow]:
    """The one that was changed last comes first."""
    mine = select(OwnBotRow).filter_by(student_id=learner.student.id)
    with learner.school.store.read() as session:
        return session.exec(
            mine.order_by(col(OwnBotRow.edited_at).desc(), col(OwnBotRow.id).desc())
        ).all()


def bot_of(learner: Learner, bot_id: int) -> OwnBotRow:
    with learner.school.store.read() as session:
        return owned(session, learner.student, bot_id)


def owned(session: Session, student: StudentRow, bot_id: int) -> OwnBotRow:
    bot = session.get(OwnBotRow, bot_id)
    if not bot or bot.student_id != student.id:
        raise Refused("That is not one of your bots.")
    return bot


def versions(learner: Learner, bot_id: int) -> Sequence[VersionRow]:
    """Newest first."""
    with learner.school.store.read() as session:
        return versions_of(session, owned(session, learner.student, bot_id))


def versions_of(session: Session, bot: OwnBotRow) -> Sequence[VersionRow]:
    its = select(VersionRow).filter_by(bot_id=bot.id)
    return session.exec(its.order_by(col(VersionRow.number).desc())).all()


def own_version(session: Session, student: StudentRow, version_id: int) -> VersionRow:
    if not (version := session.get(VersionRow, version_id)):
        raise Refused("That version has been deleted.")
    owned(session, student, version.bot_id)
    return version


def as_persona(source: str) -> Persona:
    return parse_persona(source, KEY)


def mistakes_in(source: str) -> str:
    try:
        as_persona(source)
    except Problem as problem:
        return str(problem)
    return ""


@dataclass(frozen=True)
class Draft:
    """A persona's file, read before the store's lock is taken. Only its author sees it."""

    source: str
    title: str
    mistakes: str

    @classmethod
    def of(cls, source: str) -> Self:
        try:
            return cls(source, as_persona(within_limit(source)).title, "")
        except Problem as problem:
            title = (readable(within_limit(source)) or {}).get("title", "")
            return cls(source, title.strip()[:60], str(problem))

    def put_in(self, bot: OwnBotRow, now: float) -> None:
        bot.draft, bot.title, bot.edited_at = self.source, self.title or bot.title, now


class LabMove(Move[T]):
    limit = parse("240/minute")


@dataclass(frozen=True)
class Create(LabMove[int]):
    """A file with mistakes becomes a draft, so that they can be put right here."""

    draft: Draft

    def apply(self, school: School, session: Session, student: StudentRow) -> int:
        mine = session.exec(select(OwnBotRow).filter_by(student_id=student.id)).all()
        # One untouched bot is enough, however often New is tapped.
        if blank := next((b for b in mine if b.draft == self.draft.source == BLANK), None):
            return blank.id
        if len(mine) >= MAX_BOTS:
            raise Refused(f"You have {MAX_BOTS} bots. Delete one under Advanced first.")
        bot = OwnBotRow(student_id=student.id, title=UNTITLED, draft="", edited_at=0)
        self.draft.put_in(insert(session, bot), school.clock())
        if not self.draft.mistakes:
            save_in(school, session, bot)
        return bot.id


def unchanged(session: Session, student: StudentRow, bot_id: int, as_read: str) -> OwnBotRow:
    """A file is parsed before the lock is taken, and may have been edited since."""
    if (bot := owned(session, student, bot_id)).draft != as_read:
        raise Refused("This bot was changed on another screen just now. Try again.")
    return bot


@dataclass(frozen=True)
class Edit(LabMove[None]):
    bot_id: int
    as_read: Key
    draft: Draft

    def apply(self, school: School, session: Session, student: StudentRow) -> None:
        self.draft.put_in(unchanged(session, student, self.bot_id, self.as_read), school.clock())


@dataclass(frozen=True)
class Save(LabMove[VersionRow]):
    bot_id: int
    draft: Draft

    def apply(self, school: School, session: Session, student: StudentRow) -> VersionRow:
        if self.draft.mistakes:
            raise Refused(f"Fix this first. {in_form_words(self.draft.mistakes)}")
        return save_in(school, session, unchanged(session, student, self.bot_id, self.draft.source))


@dataclass(frozen=True)
class Delete(LabMove[None]):
    bot_id: int

    def apply(self, school: School, session: Session, student: StudentRow) -> None:
        bot = owned(session, student, self.bot_id)
        played = select(EntryRow.persona_id).join(VersionRow).where(VersionRow.bot_id == bot.id)
        if any(session.exec(played)):
            raise Refused("This bot has been in the contest, so it is kept with its results.")
        session.delete(bot)


def create(learner: Learner, source: str) -> int:
    return learner.play(Create(Draft.of(source)))


def import_file(learner: Learner, file: bytes) -> int:
    return create(learner, persona_text(BytesIO(file)))


def edit(learner: Learner, bot_id: int, change: Callable[[str], str]) -> None:
    source = bot_of(learner, bot_id).draft
    if (changed := change(source)) != source:
        learner.play(Edit(bot_id, source, Draft.of(changed)))


def save(learner: Learner, bot_id: int) -> VersionRow:
    return learner.play(Save(bot_id, Draft.of(bot_of(learner, bot_id).draft)))


def go_back(learner: Learner, version: VersionRow) -> None:
    """Make an old version the draft. Unsaved changes become a version first, so none is lost."""
    draft = bot_of(learner, version.bot_id).draft
    if all(draft != each.source for each in versions(learner, version.bot_id)):
        learner.play(Save(version.bot_id, Draft.of(draft)))
    learner.play(Edit(version.bot_id, draft, Draft.of(version.source)))


def save_in(school: School, session: Session, bot: OwnBotRow) -> VersionRow:
    """The draft as a version: a new one, unless it is the same as the last."""
    title, earlier = bot.title, versions_of(session, bot)
    if earlier and earlier[0].source == bot.draft:
        return earlier[0]
    if len(earlier) >= MAX_VERSIONS:
        raise Refused(f"This bot has {MAX_VERSIONS} versions. Copy one to a new bot to go on.")
    number, at = len(earlier) + 1, school.clock()
    return insert(
        session, VersionRow(bot_id=bot.id, number=number, title=title, source=bot.draft, at=at)
    )
