"""The one gate. Every move by a student or a bot goes through `play`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from limits import RateLimitItemPerMinute
from sqlmodel import Session

from turing.classroom.filter import HeldBack, keep_for_teacher, raise_if_distressed
from turing.classroom.people import joining
from turing.classroom.people.devices import digest, require_member
from turing.classroom.people.joining import Visitor
from turing.classroom.play import exit_question, lobby, proposals, seat_moves
from turing.classroom.play.seat_moves import Sitting
from turing.classroom.school import School
from turing.features.mirror import fables, mirror_judging
from turing.features.spot import attempts
from turing.game import moves
from turing.game.formats import MAX_LINE
from turing.game.moves import Refused
from turing.game.room import Verdict
from turing.store.rooms import StoredRound
from turing.store.tables import SeatRow, StudentRow

# Chat has its own, tighter limit. This one is for everything else that a script could flood.
MOVES_BY_STUDENT = RateLimitItemPerMinute(30, namespace="moves")
REFUSALS_READ = RateLimitItemPerMinute(30, namespace="refusals")
MUTED_MOVES = (moves.Say, lobby.Invite, proposals.Propose, fables.WriteFable)


@dataclass(frozen=True)
class Student:
    """A device, and the round on its screen: a late message must not land in the next round."""

    device: str
    round_id: int = 0


@dataclass(frozen=True)
class Bot:
    """A seat that the runner plays: a bot's, or a simulated student's."""

    round_id: int
    seat_id: int
    cause: dict[str, Any] | None = None


VISITOR_MOVES: dict[type, Callable[[School, Session, Visitor, Any], None]] = {
    joining.Join: joining.join,
    joining.ComeBack: joining.come_back,
    joining.SwitchStudent: joining.switch_student,
}
STUDENT_MOVES: dict[type, Callable[[School, Session, StudentRow, Any], None]] = {
    joining.SitAt: joining.sit_at,
    lobby.Play: lobby.join_pool,
    lobby.Invite: lobby.invite,
    lobby.Respond: lobby.respond,
    proposals.Propose: proposals.propose,
    exit_question.Answer: exit_question.answer,
    fables.WriteFable: fables.write_fable,
    mirror_judging.Pick: mirror_judging.pick,
    attempts.Spot: attempts.spot,
}
SEAT_MOVES: dict[type, Callable[[Sitting, Any], None]] = {
    moves.Say: seat_moves.say,
    moves.Leave: seat_moves.leave,
    moves.Judge: seat_moves.judge,
    moves.Report: seat_moves.report,
}


def play(school: School, actor: Visitor | Student | Bot, move: object) -> None:
    """Store the move, or raise Refused. A move that arrives twice is stored once."""
    with school.store.write() as session:
        try:
            return dispatch(school, session, actor, move)
        except HeldBack as held:
            keep_for_teacher(session, held.record)
            explanation = str(held)
    # Raised after the commit, so that the teacher gets to see what was held back.
    raise Refused(explanation)


def dispatch(
    school: School, session: Session, actor: Visitor | Student | Bot, move: object
) -> None:
    kind = type(move)
    if isinstance(actor, Visitor) and kind in VISITOR_MOVES:
        return VISITOR_MOVES[kind](school, session, actor, move)
    if isinstance(actor, Bot) and kind in SEAT_MOVES:
        round = school.round(actor.round_id)
        return seat_move(school, session, round, round.seats[actor.seat_id], move, actor.cause)
    if isinstance(actor, Student) and kind in STUDENT_MOVES | SEAT_MOVES:
        student = require_member(school, actor.device)
        try:
            return student_move(school, session, student, actor.round_id, move)
        except Refused:
            listen_for_distress(school, student, move)
            raise
    raise Refused("You cannot do that here.")


def student_move(
    school: School, session: Session, student: StudentRow, round_id: int, move: object
) -> None:
    kind = type(move)
    if student.muted and kind in MUTED_MOVES:
        raise Refused("Your teacher has muted you for now.")
    if kind not in (moves.Say, moves.Judge) and not school.limiter.hit(
        MOVES_BY_STUDENT, str(student.id)
    ):
        raise Refused("Slow down, and try again in a minute.")
    if kind in STUDENT_MOVES:
        return STUDENT_MOVES[kind](school, session, student, move)
    if student.round_id != round_id:
        raise Refused("You are not in this round.")
    round = school.round(round_id)
    return seat_move(school, session, round, round.students[student.id], move)


def seat_move(
    school: School,
    session: Session,
    round: StoredRound,
    seat: SeatRow,
    move: object,
    cause: dict[str, Any] | None = None,
) -> None:
    sitting = Sitting(school, session, round, seat, school.view(round, seat), cause)
    SEAT_MOVES[type(move)](sitting, move)


def listen_for_distress(school: School, student: StudentRow, move: object) -> None:
    """Raises HeldBack if refused words are a cry for help, even out of turn or too late."""
    match move:
        case moves.Say(text, ticket):
            pass
        case moves.Judge(Verdict(comment=text)) | exit_question.Answer(text):
            ticket = f"refused {digest(ascii(text))}"
        case _:
            return
    if school.limiter.hit(REFUSALS_READ, str(student.id)):
        text = moves.one_line(text[:MAX_LINE], MAX_LINE, "A message")
        raise_if_distressed(school, student, text, ticket)
