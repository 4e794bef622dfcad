"""A student's own bots: their drafts and their versions."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO

from sqlmodel import Session, col, delete, select

from turing.bots.form import form_values
from turing.bots.persona import Persona, parse_persona, persona_text, within_limit
from turing.classroom.people.devices import require_member
from turing.classroom.school import School
from turing.errors import Problem
from turing.features.lab.tables import EntryRow, OwnBotRow, VersionRow
from turing.game.moves import Refused
from turing.store.database import insert

MAX_BOTS, MAX_VERSIONS = 20, 200
KEY = "lab"
"""A persona's luck follows from its key, so all have the same: only their edits differ."""
UNTITLED = "A bot with no name"


def list_bots(school: School, device: str) -> Sequence[OwnBotRow]:
    """The one that was changed last comes first."""
    mine = select(OwnBotRow).filter_by(student_id=require_member(school, device).id)
    with school.store.read() as session:
        return session.exec(
            mine.order_by(col(OwnBotRow.edited_at).desc(), col(OwnBotRow.id).desc())
        ).all()


def owned(school: School, session: Session, device: str, bot_id: int) -> OwnBotRow:
    bot = session.get(OwnBotRow, bot_id)
    if not bot or bot.student_id != require_member(school, device).id:
        raise Refused("That is not one of your bots.")
    return bot


@contextmanager
def changing(school: School, device: str, bot_id: int) -> Iterator[tuple[Session, OwnBotRow]]:
    with school.store.write() as session:
        yield session, owned(school, session, device, bot_id)


def versions(school: School, device: str, bot_id: int) -> Sequence[VersionRow]:
    """Newest first."""
    with school.store.read() as session:
        return versions_of(session, owned(school, session, device, bot_id))


def versions_of(session: Session, bot: OwnBotRow) -> Sequence[VersionRow]:
    its = select(VersionRow).filter_by(bot_id=bot.id)
    return session.exec(its.order_by(col(VersionRow.number).desc())).all()


def own_version(school: School, session: Session, device: str, version_id: int) -> VersionRow:
    if not (version := session.get(VersionRow, version_id)):
        raise Refused("That version has been deleted.")
    owned(school, session, device, version.bot_id)
    return version


def as_persona(source: str) -> Persona:
    return parse_persona(source, KEY)


def mistakes_in(source: str) -> str:
    try:
        as_persona(source)
    except Problem as problem:
        return str(problem)
    return ""


def create(school: School, device: str, source: str) -> int:
    """A file with mistakes becomes a draft, so that they can be put right here."""
    with school.store.write() as session:
        if len(list_bots(school, device)) >= MAX_BOTS:
            raise Refused(f"You have {MAX_BOTS} bots. Delete one under Versions first.")
        student_id = require_member(school, device).id
        bot = OwnBotRow(student_id=student_id, title=UNTITLED, draft="", edited_at=0)
        set_draft(school, insert(session, bot), source)
        if not mistakes_in(source):
            save_in(school, session, bot)
        return bot.id


def import_file(school: School, device: str, file: bytes) -> int:
    return create(school, device, persona_text(BytesIO(file)))


def set_draft(school: School, bot: OwnBotRow, source: str) -> None:
    bot.draft, bot.edited_at = within_limit(source), school.clock()
    bot.title = (form_values(source) or {}).get("title", "").strip()[:60] or bot.title


def edit(school: School, device: str, bot_id: int, change: Callable[[str], str]) -> None:
    with changing(school, device, bot_id) as (_, bot):
        set_draft(school, bot, change(bot.draft))


def save(school: School, device: str, bot_id: int) -> VersionRow:
    with changing(school, device, bot_id) as (session, bot):
        return save_in(school, session, bot)


def save_in(school: School, session: Session, bot: OwnBotRow) -> VersionRow:
    """The draft as a version: a new one, unless it is the same as the last."""
    title, earlier = as_persona(bot.draft).title, versions_of(session, bot)
    if earlier and earlier[0].source == bot.draft:
        return earlier[0]
    if len(earlier) >= MAX_VERSIONS:
        raise Refused(f"This bot has {MAX_VERSIONS} versions. Copy one to a new bot to go on.")
    number, at = len(earlier) + 1, school.clock()
    return insert(
        session, VersionRow(bot_id=bot.id, number=number, title=title, source=bot.draft, at=at)
    )


def go_back(school: School, device: str, version_id: int, discard: bool = False) -> None:
    """Make an old version the draft. Unsaved changes are saved first, unless told otherwise."""
    with school.store.write() as session:
        version = own_version(school, session, device, version_id)
        bot = session.get_one(OwnBotRow, version.bot_id)
        if not discard and all(bot.draft != v.source for v in versions_of(session, bot)):
            if mistakes_in(bot.draft):
                raise Refused("Your unsaved changes have a mistake. Fix it, or throw them away.")
            save_in(school, session, bot)
        set_draft(school, bot, version.source)


def delete_bot(school: School, device: str, bot_id: int) -> None:
    with changing(school, device, bot_id) as (session, bot):
        its = select(VersionRow.id).filter_by(bot_id=bot.id)
        entries = session.exec(select(EntryRow).where(col(EntryRow.version_id).in_(its))).all()
        if any(entry.persona_id for entry in entries):
            raise Refused("This bot has been in the contest, so it is kept with its results.")
        session.exec(delete(EntryRow).where(col(EntryRow.version_id).in_(its)))
        session.exec(delete(VersionRow).where(col(VersionRow.bot_id) == bot.id))
        session.delete(bot)
