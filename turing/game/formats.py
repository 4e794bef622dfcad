"""Who sits with whom, who may speak when, and what is asked at the end."""

from dataclasses import dataclass
from enum import StrEnum

MAX_LINE = 300


class Role(StrEnum):
    PLAYER = "player"
    """Chats and judges."""
    JUDGE = "judge"
    WITNESS = "witness"
    ADVISER = "adviser"
    """A spare judge in a tournament, whose verdict does not count."""


class Question(StrEnum):
    WHO = "who"
    """Who is the bot, if anyone?"""
    MARKS = "marks"
    """Is each side human or machine?"""
    KIND = "kind"
    """Which kind of bot is this?"""
    NONE = "none"


@dataclass(frozen=True)
class Format:
    key: str
    name: str
    icon: str
    about: str
    briefs: dict[Role, str]
    """What each role is told. Its keys are the format's roles."""
    minutes: int = 3
    max_line: int = MAX_LINE
    turn_seconds: int | None = None
    """Strict turns, whatever the game."""
    has_game: bool = False
    most_seats: int = 2
    fewest_students: int = 1
    question: Question = Question.WHO
    may_leave: bool = True
    alone: bool = False
    """For one learner, who is told that the other seat is a bot."""

    @property
    def has_sides(self) -> bool:
        """Whether each witness has a chat of their own with the judge."""
        return self.question is Question.MARKS


CONVINCE = "You are the witness. Convince the judge that you are a person."
TWO_SIDES = "One side is a person and the other is a machine. Question both."

# Stored rounds name their format by these keys.
FORMATS = {
    format.key: format
    for format in (
        Format(
            "group",
            "Group chat",
            "👥",
            "Rooms of 2 to 5 play a game. Then everyone says who was the bot, if anyone.",
            {Role.PLAYER: "Any other player might be a bot. Or none of them."},
            has_game=True,
            most_seats=5,
        ),
        Format(
            "duel",
            "Duel",
            "⚔️",
            "One to one, in strict turns of 20 seconds and 100 characters. Both sides judge.",
            {Role.PLAYER: "Person or bot? Take turns, and be quick: each turn is timed."},
            minutes=2,
            max_line=100,
            turn_seconds=20,
        ),
        Format(
            "interview",
            "Interview",
            "🎙️",
            "A judge questions one witness, a person or a bot, one message at a time.",
            {
                Role.JUDGE: "You are the judge. Is the witness a person or a bot?",
                Role.WITNESS: CONVINCE,
            },
            minutes=5,
            turn_seconds=60,
        ),
        Format(
            "imitation",
            "Imitation game",
            "⚖️",
            "Turing's own test: a judge has two chats at once, with a person and with a machine.",
            {
                Role.JUDGE: f"You are the judge. {TWO_SIDES}",
                Role.WITNESS: f"{CONVINCE} The judge is also talking to a machine.",
                Role.ADVISER: f"You help the judge, and your verdict is for practice. {TWO_SIDES}",
            },
            minutes=5,
            fewest_students=2,
            question=Question.MARKS,
            may_leave=False,
        ),
        Format(
            "practice",
            "Practise",
            "🔍",
            "Chat with a bot of any level, then see what gives it away.",
            {Role.PLAYER: "The other player is a bot. Try to trip it up."},
            has_game=True,
            question=Question.NONE,
            alone=True,
        ),
        Format(
            "which-bot",
            "Which bot?",
            "🕵️",
            "Chat with a mystery bot, then guess which kind it is.",
            {Role.PLAYER: "The other player is a bot. Work out which kind."},
            question=Question.KIND,
            alone=True,
        ),
        Format(
            "witness",
            "Be the witness",
            "🙋",
            "A computer questions you. Can you convince it that you are a person?",
            {Role.WITNESS: f"{CONVINCE} The judge is a computer.", Role.JUDGE: ""},
            turn_seconds=60,
            alone=True,
        ),
    )
}

CLASS_FORMATS = {key: format for key, format in FORMATS.items() if not format.alone}
