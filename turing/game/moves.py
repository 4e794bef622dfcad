"""What a seat can do, and the rules that refuse a move.

The rules see only the seat's view, so no refusal can depend on who is a bot.
"""

import unicodedata
from collections.abc import Collection
from dataclasses import dataclass

from turing.errors import Problem
from turing.game.formats import Question, Role
from turing.game.room import Line, Mark, Phase, Verdict
from turing.game.view import View

MAX_LINES, MAX_LINES_SECONDS = 30, 30

CONFIDENCES = {50: "Just guessing", 75: "Fairly sure", 95: "Very sure"}

# Stored verdicts name their reasons by these keys.
REASONS = {
    "speed": "Too quick or too slow",
    "style": "The way they wrote",
    "sense": "Made no sense",
    "repeats": "Repeated things",
    "dodged": "Dodged a question",
    "game": "Got the game wrong",
    "human": "Everyone seemed human",
    "feeling": "Just a feeling",
    "saw": "I saw or heard them",
}
SAW_THEM = "saw"

AGE_GROUPS = ("Child", "Teenager", "Adult")
FIRST_LANGUAGES = ("English", "Another language")

# Invisible marks that reverse the text after them, to disguise a word or forge a line.
DIRECTION_MARKS = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)])
# Letters and symbols that draw nothing.
BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"


class Refused(Problem):
    """A move that the rules do not allow, with the reason in a student's words."""


@dataclass(frozen=True)
class Say:
    text: str
    ticket: str
    """Chosen by the sender, so that a line sent twice is stored once."""
    side: str | None = None
    """The witness whom a judge with two chats is talking to."""


@dataclass(frozen=True)
class Leave:
    pass


@dataclass(frozen=True)
class Judge:
    verdict: Verdict


@dataclass(frozen=True)
class Report:
    line: int


Move = Say | Leave | Judge | Report


def one_line(text: str, limit: int, what: str) -> str:
    """The text as typed, but on one line and without control characters."""
    if len(text) > limit:
        raise Refused(f"{what} can be at most {limit} characters long.")
    spaced = (" " if char.isspace() else char for char in text.translate(DIRECTION_MARKS))
    line = "".join(c for c in spaced if unicodedata.category(c) not in ("Cc", "Cs")).strip()
    return line if any(map(is_visible, line)) else ""


def is_visible(char: str) -> bool:
    return unicodedata.category(char) not in ("Cf", "Zs", "Mn") and char not in BLANK_LETTERS


def check_say(view: View, text: str, held_at: list[float]) -> None:
    """`held_at` is when the filter kept back lines from this seat. They count for the rate."""
    if view.phase is Phase.WAITING:
        raise Refused("The chat has not started yet.")
    if view.phase is not Phase.CHAT:
        raise Refused("The chat had ended.")
    if view.paused:
        raise Refused("Your teacher has paused the chat.")
    if view.turn and view.turn.alias != view.me:
        raise Refused(f"It was {view.turn.alias}'s turn.")
    if not text:
        raise Refused("Type a message first.")
    sent_at = held_at + [line.at for line in view.lines if line.speaker == view.me]
    if sum(at > view.now - MAX_LINES_SECONDS for at in sent_at) >= MAX_LINES:
        raise Refused(f"Slow down: at most {MAX_LINES} messages in {MAX_LINES_SECONDS} seconds.")


def side_of(view: View, move: Say) -> str | None:
    if not view.format.has_sides:
        return None
    if view.role is Role.WITNESS:
        return view.me
    if move.side not in view.suspects:
        raise Refused("Choose which side to talk to.")
    return move.side


def check_leave(view: View) -> None:
    if view.phase is not Phase.CHAT or view.paused or view.leave_from is None:
        raise Refused("You cannot leave now.")
    if view.now < view.leave_from:
        raise Refused("Stay a little longer, so that the others get a fair chat.")


def line_by(view: View, number: int, speakers: Collection[str]) -> Line:
    for line in view.lines:
        if line.number == number and line.speaker in speakers:
            return line
    raise Refused("Choose a line that the other player wrote.")


def check_judge(view: View, verdict: Verdict) -> None:
    if view.phase in (Phase.WAITING, Phase.CHAT):
        raise Refused("Verdicts open when the chat ends.")
    if view.verdict:
        raise Refused("You have already given your verdict.")
    if view.role is Role.WITNESS:
        raise Refused("A witness gives no verdict.")
    if not view.may_judge:
        raise Refused("Time ran out before your verdict arrived.")
    if verdict.accused not in (None, *view.suspects):
        raise Refused("Choose another player in your room, or No bots.")
    if verdict.confidence not in CONFIDENCES:
        raise Refused("Choose how sure you are.")
    if not set(verdict.reasons) <= set(REASONS) or len(set(verdict.reasons)) < len(verdict.reasons):
        raise Refused("Choose reasons from the list.")
    if tuple(mark.alias for mark in verdict.marks) != (
        view.suspects if view.format.has_sides else ()
    ):
        raise Refused("Choose human, machine or unsure for each side.")
    for mark in verdict.marks:
        check_mark(mark)
    if verdict.level not in (range(1, 6) if view.format.question is Question.KIND else [None]):
        raise Refused("Choose which kind of bot it was.")
    # A line that the teacher hides meanwhile must not cost the verdict.
    if verdict.line is not None and not 0 < verdict.line <= len(view.lines):
        raise Refused("Choose a line from this chat.")


def check_mark(mark: Mark) -> None:
    if mark.likeness not in ([None, *range(101)] if mark.call == "machine" else [None]):
        raise Refused("Choose a score from 0 to 100, and only for a machine.")
    for guess, options in ((mark.age_group, AGE_GROUPS), (mark.first_language, FIRST_LANGUAGES)):
        if guess and (mark.call != "human" or guess not in options):
            raise Refused("Choose guesses from the list, and only for a human.")


def accused_by(verdict: Verdict) -> str | None:
    if not verdict.marks:
        return verdict.accused
    machines = [mark.alias for mark in verdict.marks if mark.call == "machine"]
    return machines[0] if len(machines) == 1 else None
