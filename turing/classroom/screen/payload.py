"""The shape of all that the room's socket sends. mypy holds the server to it, and tsc the browser.

`Annotated[Fields, Verdict]` is that dataclass, sent as a dictionary.
"""

from collections.abc import Sequence
from typing import Annotated, Any, NotRequired, TypedDict

from turing.game.room import Verdict
from turing.game.scoring import Tally

Fields = dict[str, Any]


class StudentData(TypedDict):
    name: str
    penName: str
    """What the projector calls them."""
    returnCode: str
    pictures: Sequence[tuple[str, str]]
    """The word and the emoji of each of their secret pictures."""
    className: str
    standing: str
    muted: bool
    table: int | None
    tables: int


class ChoicesData(TypedDict):
    confidences: Sequence[tuple[int, str]]
    reasons: Sequence[tuple[str, str]]
    levels: Sequence[tuple[int, str, str]]
    ageGroups: Sequence[str]
    firstLanguages: Sequence[str]


class BotData(TypedDict):
    alias: str
    authorship: str
    title: str
    about: str
    level: int | None


class SeatData(TypedDict):
    alias: str
    role: str
    simulated: bool
    judges: bool
    verdict: Annotated[Fields, Verdict] | None
    right: bool | None


class TellsData(TypedDict):
    labels: Sequence[str]
    seats: Sequence[tuple[str, Sequence[str]]]
    lines: dict[int, list[str]]


class ScoreData(TypedDict):
    record: Sequence[bool]
    round: NotRequired[int]
    today: NotRequired[int]
    total: NotRequired[int]


class RevealData(TypedDict):
    bot: BotData | None
    seats: Sequence[SeatData]
    takenForBot: bool | None
    counts: bool
    tells: TellsData
    tally: Annotated[Fields, Tally]
    score: ScoreData | None
    guessedRight: bool | None
    """On the chat that the show replayed."""


class RoomData(TypedDict):
    round: int
    name: str
    icon: str
    title: str
    rules: str
    example: str | None
    brief: str | None
    cover: Sequence[tuple[str, str]] | None
    question: str
    guesses: bool
    role: str
    me: str
    players: Sequence[str]
    suspects: Sequence[str]
    gone: Sequence[str]
    phase: str
    behind: float
    pausedAt: float | None
    deadline: float | None
    turn: tuple[str, float] | None
    leaveFrom: float | None
    lines: Sequence[tuple[int, str | None, str, str | None]]
    """Each line's number, speaker, text and side."""
    maxLine: int
    suggestions: Sequence[str]
    mayJudge: bool
    choices: ChoicesData | None
    verdict: Annotated[Fields, Verdict] | None
    heldComment: str | None
    reveal: RevealData | None


class GameData(TypedDict):
    key: str
    icon: str
    name: str
    rules: str
    example: str
    creator: str


class InviteData(TypedDict):
    name: str
    until: float
    declined: NotRequired[bool]
    lapsed: NotRequired[bool]


class LobbyData(TypedDict):
    games: Sequence[GameData]
    countdowns: dict[str, float]
    waitingFor: str | None
    online: Sequence[str] | None
    name: str
    proposals: Sequence[tuple[str, bool | None]]
    sent: InviteData | None
    got: InviteData | None


class QuestionData(TypedDict):
    text: str
    answered: bool


class AudienceData(TypedDict):
    round: int
    part: str
    """watch, vote, or hide for those who were in the chat."""
    choices: NotRequired[Sequence[str]]
    lines: NotRequired[Sequence[tuple[str, str]]]
    guess: NotRequired[str | None]


class ScreenData(TypedDict):
    classKind: str
    openPages: Sequence[str] | None
    """Those of `PageData.pages` that the student may open. None for all of them."""
    goTo: str | None
    """The page to which the teacher has led the class, if it is another."""
    eyesFront: bool
    student: StudentData
    announcement: str | None
    notice: str
    room: RoomData | None
    lobby: LobbyData | None
    audience: AudienceData | None
    question: QuestionData | None
    busyUntil: int | None
    answers: NotRequired[dict[str, str | None]]
    """Each ticket's refusal, or None if its move was taken."""


class Frame(TypedDict, total=False):
    """One message. A heartbeat has only the time."""

    now: float
    screen: ScreenData
    signedOut: bool
    problem: str


class PageData(TypedDict):
    """What the page tells the element before the socket opens."""

    socket: str
    teacher: bool
    code: str
    """The class code to fill in."""
    pages: Sequence[tuple[str, str, str]]
    """The address, title and emoji of each page that a learner can open."""
