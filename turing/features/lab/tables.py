"""The persona lab's tables."""

from enum import StrEnum

from sqlalchemy import UniqueConstraint
from sqlmodel import Field, SQLModel

from turing.store.tables import FRESH_IDS, Row


class OwnBotRow(Row, table=True):
    """A bot that a student is working on."""

    __tablename__ = "own_bot"
    student_id: int = Field(foreign_key="student.id", index=True)
    title: str
    """The last that its draft had, kept for when the draft cannot be read."""
    draft: str
    """The file as it stands, saved or not, and perhaps with mistakes."""
    edited_at: float


class VersionRow(Row, table=True):
    __tablename__ = "version"
    __table_args__ = (UniqueConstraint("bot_id", "number"), FRESH_IDS)
    bot_id: int = Field(foreign_key="own_bot.id")
    number: int
    title: str
    source: str
    at: float
    shared: bool = False
    """Classmates may read and copy it."""


class Status(StrEnum):
    WAITING = "waiting"
    APPROVED = "approved"
    SENT_BACK = "sent back"
    RETIRED = "retired"
    """It played, until its author withdrew it or had a later entry approved."""


class EntryRow(Row, table=True):
    """A version that was submitted to the class's contest."""

    __tablename__ = "entry"
    student_id: int = Field(foreign_key="student.id", index=True)
    version_id: int = Field(foreign_key="version.id", unique=True)
    status: Status = Status.WAITING
    reply: str = ""
    """The teacher's."""
    persona_id: int | None = Field(default=None, foreign_key="persona.id")
    """What seats know it by, from its first approval on."""
    at: float


class ContestPauseRow(SQLModel, table=True):
    """A class whose rounds are played with the built-in bots alone for now."""

    __tablename__ = "contest_pause"
    class_id: int = Field(foreign_key="class.id", primary_key=True)
