"""The persona lab's tables."""

from enum import StrEnum

from sqlalchemy import UniqueConstraint
from sqlmodel import SQLModel

from turing.store.columns import masked_file, owned_by, refers_to, typed
from turing.store.tables import FRESH_IDS, Row


class OwnBotRow(Row, table=True):
    """A bot that a student is working on."""

    __tablename__ = "own_bot"
    student_id: int = owned_by("student", index=True)
    title: str = typed("student_id", None)
    """The last that its draft had, kept for when the draft cannot be read."""
    draft: str = typed("student_id", None, masked_file)
    """The file as it stands, saved or not, and perhaps with mistakes."""
    edited_at: float


class VersionRow(Row, table=True):
    __tablename__ = "version"
    __table_args__ = (UniqueConstraint("bot_id", "number"), FRESH_IDS)
    bot_id: int = owned_by("own_bot")
    number: int
    title: str = typed("bot_id", None)
    source: str = typed("bot_id", None, masked_file)
    at: float
    shared: bool = False
    """Classmates may read and copy it."""
    challenger_id: int | None = refers_to("persona")
    """What seats know it by in challenges, from its first one on."""


class Status(StrEnum):
    WAITING = "waiting"
    APPROVED = "approved"
    SENT_BACK = "sent back"
    RETIRED = "retired"
    """It played, until its author withdrew it or had a later entry approved."""


class EntryRow(Row, table=True):
    """A version that was submitted to the class's contest."""

    __tablename__ = "entry"
    student_id: int = owned_by("student", index=True)
    version_id: int = owned_by("version", unique=True)
    status: Status = Status.WAITING
    reply: str = typed("student_id", None, default="")
    """The teacher's."""
    persona_id: int | None = refers_to("persona")
    """What seats know it by, from its first approval on."""
    at: float


class ContestPauseRow(SQLModel, table=True):
    """A class whose rounds are played with the built-in bots alone for now."""

    __tablename__ = "contest_pause"
    class_id: int = owned_by("class", primary_key=True)


class ChallengesOpenRow(SQLModel, table=True):
    """A class whose students may challenge each other."""

    __tablename__ = "challenges_open"
    class_id: int = owned_by("class", primary_key=True)
