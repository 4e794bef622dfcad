"""The one gate. Every move by a student or a bot goes through `play`."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, TypeVar, cast

from limits import RateLimitItem, parse

from turing.classroom.filter import MASK, Place, Ruling, filter_of
from turing.classroom.held import HeldBack, held_row, keep_for_teacher, tell_teacher
from turing.classroom.moves import Move, Text, texts_of
from turing.classroom.people.devices import require_member
from turing.classroom.people.joining import VISITOR_MOVES, Visitor
from turing.classroom.play import seat_moves
from turing.classroom.play.seat_moves import Sitting
from turing.classroom.safeguarding.notices import MASKED, SHORT, notify
from turing.classroom.school import School
from turing.errors import Problem
from turing.game import moves
from turing.game.formats import MAX_LINE
from turing.game.moves import Refused
from turing.game.room import Verdict
from turing.store.tables import HeldRow, StudentRow

T = TypeVar("T")
REFUSALS_READ = parse("30/minute")


@dataclass(frozen=True)
class Student:
    """A device, and the round on its screen: a late message must not land in the next round."""

    device: str
    round_id: int = 0
    alone: bool = False


@dataclass(frozen=True)
class Bot:
    """A seat that the runner plays: a bot's, or a simulated student's."""

    round_id: int
    seat_id: int
    cause: dict[str, Any] | None = None


SEAT_MOVES: dict[type, Callable[[Sitting, Any], None]] = {
    moves.Say: seat_moves.say,
    moves.Leave: seat_moves.leave,
    moves.Judge: seat_moves.judge,
    moves.Report: seat_moves.report,
}


def play(school: School, actor: Visitor | Student | Bot, move: object) -> Any:
    """Store the move, or raise Refused. A move that arrives twice is stored once."""
    kind = type(move)
    if isinstance(actor, Visitor) and kind in VISITOR_MOVES:
        with school.store.write() as session:
            return VISITOR_MOVES[kind](school, session, actor, move)
    if isinstance(actor, Bot) and kind in SEAT_MOVES:
        return seat_move(school, actor.round_id, actor.seat_id, move, actor.cause)
    if not isinstance(actor, Student) or not (kind in SEAT_MOVES or isinstance(move, Move)):
        raise Refused("You cannot do that here.")
    student = require_member(school, actor.device, actor.alone)
    try:
        if isinstance(move, Move):
            return student_move(school, actor, student, move)
        # Chat has its own limit, in the game's rules, and a verdict is given once.
        admit(school, student, kind is moves.Say, None if texts_in(move) else Move.limit)
        if student.round_id != actor.round_id:
            raise Refused("You are not in this round.")
        seat = school.round(actor.round_id).students[student.id]
        return seat_move(school, actor.round_id, seat.id, move)
    except HeldBack as held:
        tell_teacher(school, held.record)
        raise
    except Problem as problem:
        if school.limiter.hit(REFUSALS_READ, "refusals", str(student.id)):
            listen_for_distress(school, student, move, problem)
        raise


def admit(
    school: School, student: StudentRow, is_public: bool, limit: RateLimitItem | None
) -> None:
    if student.muted and is_public:
        raise Refused("Your teacher has muted you for now.")
    if limit and not school.limiter.hit(limit, "moves", str(student.id)):
        raise Refused("Slow down, and try again in a minute.")


def student_move(school: School, actor: Student, student: StudentRow, move: Move[T]) -> T:
    admit(school, student, move.is_public, move.limit)
    typed = move
    move, noticed = filtered(school, student, move)
    move.check(school, student)
    with school.store.write() as session:
        result = move.apply(school, session, require_member(school, actor.device, actor.alone))
        for _, record in noticed:
            keep_for_teacher(session, record)
    for ruling, _ in noticed:
        if ruling.explanation:
            notify(school, student.id, ruling.explanation)
    if str(move).count(MASK) > str(typed).count(MASK):
        notify(school, student.id, MASKED, SHORT)
    return result


def filtered(
    school: School, student: StudentRow, move: Move[T]
) -> tuple[Move[T], list[tuple[Ruling, HeldRow]]]:
    """The move as it may be stored, and what the teacher must see. A private text always may."""
    rules, texts, noticed = filter_of(school, student.class_id), {}, []
    chat, stopped = move.chat_so_far(school, student), []
    for name, field in texts_of(move).items():
        text = field.cleaned(getattr(move, name))
        for part in field.parts(text):
            ruling = rules.ruling(part, field.place, [said for _, said in chat[::2]])
            if ruling.action != "allow":
                record = held_row(school, student.id, part, ruling, source=field.what, context=chat)
                noticed.append((ruling, record))
                if field.place != "private" and ruling.action in ("flag", "block"):
                    stopped.append(HeldBack(ruling.explanation, record))
        texts[name] = rules.masked(text, place=field.place) if move.is_public else text
    if stopped:
        raise max(stopped, key=lambda held: held.record.action == "flag")
    return replace(cast(Any, move), **texts), noticed


def seat_move(
    school: School, round_id: int, seat_id: int, move: object, cause: dict[str, Any] | None = None
) -> None:
    round = school.round(round_id)
    rules, seat = filter_of(school, round.row.class_id), round.seats[seat_id]
    is_chat = isinstance(move, moves.Say) and not seat.persona_id
    earlier = seat_moves.just_said(school, round, seat) if is_chat else ()
    # The filter may be slow, so it rules before the lock is taken.
    rulings = {text: rules.ruling(text, place, earlier) for text, place in texts_in(move)}
    with school.store.write() as session:
        round = school.round(round_id)
        seat = round.seats[seat_id]
        view = school.view(round, seat)
        SEAT_MOVES[type(move)](Sitting(school, session, round, seat, view, cause, rulings), move)


def texts_in(move: object) -> list[tuple[str, Place]]:
    """What was typed, cut to its limit."""
    match move:
        case moves.Say(text=text) | moves.Judge(Verdict(comment=text)):
            typed = [(text, Text("", MAX_LINE))]
        case Move():
            typed = [(getattr(move, name), field) for name, field in texts_of(move).items()]
        case _:
            typed = []
    return [(moves.one_line(text[: f.limit], f.limit, ""), f.place) for text, f in typed]


def listen_for_distress(school: School, student: StudentRow, move: object, why: Problem) -> None:
    """Refused words may be a cry for help: out of turn, too long, or on a full disk."""
    for text, place in texts_in(move):
        if (ruling := filter_of(school, student.class_id).ruling(text, place)).action == "flag":
            record = held_row(school, student.id, text, ruling, getattr(move, "ticket", ""))
            if student.round_id and not isinstance(move, Move):
                round = school.round(student.round_id)
                record.sqlmodel_update(seat_moves.place_of(school, round.students[student.id]))
            tell_teacher(school, record)
            # Or else the writer of an answer would take it for saved.
            not_saved = f" It was not saved: {why}" if place == "private" else ""
            raise HeldBack(ruling.explanation + not_saved, record)
