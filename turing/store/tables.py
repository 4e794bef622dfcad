"""The schema. Times are seconds since 1970. Any change here needs a migration."""

from enum import StrEnum
from typing import Any

from sqlalchemy import JSON, UniqueConstraint
from sqlmodel import Field, SQLModel

from turing.store.columns import made, masked_file, never_masked, owned_by, refers_to, typed

# SQLite migrations rebuild a table, and can only alter the constraints that have names.
SQLModel.metadata.naming_convention = {
    "ix": "ix_%(column_0_label)s",
    "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    "fk": "fk_%(table_name)s_%(column_0_name)s",
    "pk": "pk_%(table_name)s",
}

# Browsers and bots remember ids, so a new row must never get that of a deleted one.
FRESH_IDS = {"sqlite_autoincrement": True}
GAME_IDS = {"made-": "game"}


class Row(SQLModel):
    __table_args__: Any = FRESH_IDS
    id: int = Field(default=None, primary_key=True)


class ClassKind(StrEnum):
    REAL = "real"
    REHEARSAL = "rehearsal"
    """Has simulated students, so its results are kept from every real class."""
    ALONE = "alone"
    """Holds the games of whoever plays alone on the teacher's computer."""


class Standing(StrEnum):
    MEMBER = "member"
    PENDING = "pending"
    REMOVED = "removed"


class SettingRow(SQLModel, table=True):
    """A choice that holds for every class."""

    __tablename__ = "setting"
    name: str = made(primary_key=True)
    value: Any = typed(None, None, sa_type=JSON)


class ClassRow(Row, table=True):
    __tablename__ = "class"
    name: str = typed("id", None, never_masked)
    code: str = made(unique=True)
    kind: ClassKind = ClassKind.REAL
    created_at: float
    opened_at: float
    age: int = 14
    facts: dict[str, str] = typed("id", None, default_factory=dict, sa_type=JSON)
    """What the teacher told the bots about the day."""
    facts_at: float = 0
    setup: dict[str, Any] = made(GAME_IDS, default_factory=dict, sa_type=JSON)
    """The latest choices for a round, which the lobby's games follow too."""
    locked: bool = False
    needs_approval: bool = False
    has_list: bool = False
    """Students sign in with their login cards, and anyone else needs approval."""
    asks_table: bool = False
    shows_scores: bool = True
    extra_time: bool = False
    learning_open: bool = True
    """Between rounds, students may open the lessons and the labs."""
    lobby: bool = False
    online_list: bool = False
    block_words: list[str] = typed("id", None, default_factory=list, sa_type=JSON)
    allow_words: list[str] = typed("id", None, default_factory=list, sa_type=JSON)
    announcement: str = typed("id", "announced_at", default="")
    announced_at: float = 0
    lesson: str = made(default="")
    """The key of the lesson in hand. It is open to students even when the others are not."""
    lesson_step: int | None = None
    """The place in its run, while the teacher leads it."""
    lesson_at: float = 0
    """When the teacher last moved it."""
    eyes_front_at: float | None = None
    exit_question: str = typed("id", None, default="")
    """Open for answers while it is not empty."""
    asked_at: float = 0


class StudentRow(Row, table=True):
    __tablename__ = "student"
    class_id: int = owned_by("class", index=True)
    name: str = typed("id", None, never_masked)
    former_names: list[str] = typed("id", None, never_masked, default_factory=list, sa_type=JSON)
    """Still masked, since classmates may have typed them."""
    return_code: str = made(unique=True)
    joined_at: float
    seen_at: float
    standing: Standing = Standing.MEMBER
    muted: bool = False
    extra_time: bool = False
    suggestions: bool = False
    """They are offered questions to tap in a chat."""
    simulated: bool = False
    table: int | None = None
    round_id: int | None = refers_to("round", index=True)
    """The latest that they were dealt into."""
    lobby_seed: int = 0
    """Their names in the online list follow from it."""


class DeviceRow(SQLModel, table=True):
    __tablename__ = "device"
    digest: str = made(primary_key=True)
    """A hash of the cookie, so that a copy of the store signs nobody in."""
    teacher: bool = False
    teacher_until: float | None = None
    """Set if its cookie crosses the network unencrypted, where others could copy it."""
    student_id: int | None = refers_to("student", index=True)


class SignInRow(SQLModel, table=True):
    __tablename__ = "sign_in"
    digest: str = made(primary_key=True)
    expires_at: float


class PersonaRow(Row, table=True):
    """One version of a persona, kept whole so that old games outlive edits to its file."""

    __tablename__ = "persona"
    key: str = made({"entry-": "entry"}, index=True)
    title: str = typed("author_id", None)
    about: str = typed("author_id", None)
    level: int
    source: str = typed("author_id", None, masked_file)
    author_id: int | None = refers_to("student", index=True)
    """The student who made it. None for a built-in one."""


class GameRow(Row, table=True):
    """A game that a teacher made for every class, or a student for their own."""

    __tablename__ = "game"
    class_id: int | None = owned_by("class", default=None, index=True)
    student_id: int | None = refers_to("student", index=True)
    name: str = typed("class_id", None)
    icon: str = made()
    rules: str = typed("class_id", None)
    example: str = typed("class_id", None)
    most_seats: int
    takes_turns: bool
    creator: str = typed("class_id", None)
    """A pen name, which other students see."""
    approved: bool | None = None
    """None until the teacher decides. Played games are withdrawn, not deleted."""


class TournamentRow(Row, table=True):
    __tablename__ = "tournament"
    class_id: int = owned_by("class", index=True)
    half: int
    """The rounds before the roles change."""
    machines: list[int] = made({"": "persona"}, sa_type=JSON)
    setup: dict[str, Any] = made(GAME_IDS, sa_type=JSON)
    finished: bool = False


class RoundRow(Row, table=True):
    """A teacher's round, or one game from the lobby. Its rooms' times are on its own clock."""

    __tablename__ = "round"
    __table_args__ = (UniqueConstraint("class_id", "number"), FRESH_IDS)
    class_id: int = owned_by("class")
    number: int
    """Its place among all of the class's rounds. People know it only by its name."""
    ordinal: int
    """Its place among those of its kind."""
    practice: bool = False
    format: str = made()
    game: str = made(GAME_IDS)
    bot_chance: float
    from_lobby: bool = False
    tournament_id: int | None = refers_to("tournament", index=True)
    guesses: bool = False
    covers: bool = False
    starts_at: float
    chat_ends_at: float
    reveal_at: float = Field(index=True)
    paused_at: float | None = Field(default=None, index=True)
    paused_for: float = 0
    stretch: float = 1
    hold: float = 0

    @property
    def name(self) -> str:
        lobby, own = ("Lobby practice", "Practice") if self.practice else ("Lobby game", "Round")
        return f"{lobby if self.from_lobby else own} {self.ordinal}"


class RoomRow(Row, table=True):
    __tablename__ = "room"
    round_id: int = owned_by("round", index=True)
    void: bool = False


class SeatRow(Row, table=True):
    """Seats are ordered by id. A simulated student's has both a student and a persona.

    A deleted student's has neither.
    """

    __tablename__ = "seat"
    __table_args__ = (UniqueConstraint("room_id", "alias"), FRESH_IDS)
    room_id: int = owned_by("room")
    alias: str = made()
    role: str = made()
    student_id: int | None = refers_to("student", index=True)
    persona_id: int | None = refers_to("persona", index=True)
    seed: int
    stretch: int = 1
    left_at: float | None = None
    missed: int = 0
    """Lines that the bot dropped or replaced because the model could not keep up."""


class MessageRow(Row, table=True):
    __tablename__ = "message"
    __table_args__ = (
        UniqueConstraint("room_id", "number"),
        UniqueConstraint("seat_id", "ticket"),
        FRESH_IDS,
    )
    room_id: int = owned_by("room")
    number: int
    seat_id: int | None = owned_by("seat", default=None)
    """None for an announcement."""
    ticket: str | None = made(default=None)
    side: str | None = made(default=None)
    hidden: bool = False
    """Its text has been wiped."""
    reported: bool = False
    text: str = typed("seat_id", None)
    at: float


class CauseRow(SQLModel, table=True):
    """Why a bot said a line: prompt, seed, raw output, each trick's change and planned delay."""

    __tablename__ = "cause"
    message_id: int = owned_by("message", primary_key=True)
    record: dict[str, Any] = typed("message_id", None, never_masked, sa_type=JSON)


class HeldRow(Row, table=True):
    """An alert for the teacher alone: what the filter noticed, or a line that was reported."""

    __tablename__ = "held"
    __table_args__ = (UniqueConstraint("student_id", "ticket"), FRESH_IDS)
    class_id: int | None = owned_by("class", default=None, index=True)
    student_id: int | None = owned_by("student", default=None)
    """Who wrote it, or who reported it. None at the projector's one keyboard."""
    seat_id: int | None = owned_by("seat", default=None, index=True)
    message_id: int | None = owned_by("message", default=None, index=True)
    after_line: int = 0
    """How many lines its room had at the time."""
    source: str = made(default="")
    """What kind of text it was, if it was not typed in a room."""
    context: list[list[str]] = typed("student_id", None, default_factory=list, sa_type=JSON)
    """The speakers and lines before it, in a chat that is not stored."""
    ticket: str = made({"comment ": "seat", "report ": "message"})
    text: str = typed("student_id", "at")
    action: str = made()
    """watch, block, flag, report, hold, or approved for a story that was held."""
    reason: str = made()
    explanation: str = made()
    at: float
    read: bool = Field(default=False, index=True)
    """It has been dealt with."""
    incident: bool = False
    """It was flagged, or the teacher has written it up. It is open until it is read."""
    note: str = typed("student_id", None, default="")
    passed_to: str = typed("student_id", None, never_masked, default="")


class ActRow(Row, table=True):
    """Something that the teacher did."""

    __tablename__ = "act"
    class_id: int = owned_by("class", index=True)
    student_id: int | None = owned_by("student", default=None, index=True)
    room_id: int | None = owned_by("room", default=None, index=True)
    act: str = made()
    text: str = typed("class_id", "at", default="")
    at: float


class VerdictRow(SQLModel, table=True):
    __tablename__ = "verdict"
    seat_id: int = owned_by("seat", primary_key=True)
    accused: str | None = made()
    confidence: int
    reasons: list[str] = made(sa_type=JSON)
    comment: str = typed("seat_id", None)
    passed: bool = False
    """The teacher lets other students read the comment."""
    line: int | None
    marks: list[dict[str, Any]] = made(sa_type=JSON)
    level: int | None
    at: float


class ShowRow(SQLModel, table=True):
    """A round that the projector watched."""

    __tablename__ = "show"
    round_id: int = owned_by("round", primary_key=True)
    step: str = made()
    at: float = 0
    room_id: int | None = refers_to("room")


class GuessRow(Row, table=True):
    """A student's vote on the chat that the show replays."""

    __tablename__ = "guess"
    __table_args__ = (UniqueConstraint("round_id", "student_id"), FRESH_IDS)
    round_id: int = owned_by("round")
    student_id: int = owned_by("student")
    accused: str | None = made(default=None)


class ReleaseRow(SQLModel, table=True):
    """The teacher lets the whole class read this room's chat."""

    __tablename__ = "release"
    room_id: int = owned_by("room", primary_key=True)


class AnswerRow(Row, table=True):
    """A student's answer to an exit question."""

    __tablename__ = "answer"
    student_id: int = owned_by("student", index=True)
    question: str = typed("student_id", "at")
    text: str = typed("student_id", "at")
    at: float


class PoolRow(SQLModel, table=True):
    """A student who waits in the lobby for a game's countdown to end."""

    __tablename__ = "pool"
    student_id: int = owned_by("student", primary_key=True)
    class_id: int = owned_by("class")
    game: str = made(GAME_IDS)
    closes_at: float


class InviteRow(SQLModel, table=True):
    __tablename__ = "invite"
    sender_id: int = owned_by("student", primary_key=True)
    receiver_id: int = owned_by("student")
    class_id: int = owned_by("class")
    crossed: bool
    """The sender chose the receiver's bot twin, so each of the two would get a bot."""
    sender_name: str = made()
    receiver_name: str = made()
    expires_at: float
    declined: bool = False
