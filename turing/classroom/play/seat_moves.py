"""What the moves of a seat do to the store. The rules that refuse them are in game/moves.py."""

from dataclasses import asdict, dataclass, replace
from typing import Any

from sqlmodel import Session, select

from turing.classroom.filter import Ruling, filter_of
from turing.classroom.held import HeldBack, held_row, keep_for_teacher
from turing.classroom.play.controls import retime
from turing.classroom.safeguarding.notices import MASKED, SHORT, notify
from turing.classroom.school import School
from turing.game import moves
from turing.game.formats import MAX_LINE
from turing.game.moves import Judge, Leave, Refused, Report, Say
from turing.game.view import View
from turing.store.database import insert
from turing.store.queries import room_by_id
from turing.store.rooms import StoredRoom, StoredRound
from turing.store.tables import CauseRow, HeldRow, MessageRow, SeatRow, VerdictRow

TOGETHER_SECONDS = 45


@dataclass(frozen=True)
class Sitting:
    """One move in progress, inside the store's write lock."""

    school: School
    session: Session
    round: StoredRound
    seat: SeatRow
    view: View
    cause: dict[str, Any] | None
    rulings: dict[str, Ruling]
    """On the texts in the move."""

    @property
    def room(self) -> StoredRoom:
        return self.school.store.recall(room_by_id, self.seat.room_id)

    def screened(self, text: str, ticket: str) -> str:
        """The text as the room may see it. A bot may not say what would be watched."""
        ruling, seat = self.rulings[text], self.seat
        if ruling.action != "allow" and (seat.persona_id or not seat.student_id):
            raise Refused(ruling.explanation or "A bot may not say that.")
        if not ruling.delivered:
            raise HeldBack(ruling.explanation, self.alert(text, ticket))
        shown = filter_of(self.school, self.round.row.class_id).masked(text, self.view.players)
        if shown != text and seat.student_id:
            notify(self.school, seat.student_id, MASKED, SHORT)
        return shown

    def alert(self, text: str, ticket: str, **more: Any) -> HeldRow:
        where = place_of(self.school, self.seat) | more
        return held_row(
            self.school, self.seat.student_id, text, self.rulings[text], ticket, **where
        )

    def post(self, text: str, **sender: Any) -> MessageRow:
        number, at = len(self.room.lines) + 1, self.view.now
        return insert(
            self.session,
            MessageRow(room_id=self.seat.room_id, number=number, text=text, at=at, **sender),
        )

    def update_reveal(self) -> None:
        retime(self.school, self.session, self.round, changed_room=self.seat.room_id)


def place_of(school: School, seat: SeatRow) -> dict[str, Any]:
    """Where in its room's chat an alert belongs."""
    return {
        "seat_id": seat.id,
        "after_line": len(school.store.recall(room_by_id, seat.room_id).lines),
    }


def just_said(school: School, round: StoredRound, seat: SeatRow) -> list[str]:
    since = round.times.clock(school.clock()) - TOGETHER_SECONDS
    lines = school.store.recall(room_by_id, seat.room_id).lines
    return [line.text for line in lines if line.speaker == seat.alias and line.at >= since]


def comment_ticket(seat: SeatRow) -> str:
    return f"comment {seat.id}"


def say(sitting: Sitting, move: Say) -> None:
    seat, view = sitting.seat, sitting.view
    if (seat.id, move.ticket) in sitting.room.tickets:
        return
    held = [row for row in sitting.room.held if row.seat_id == seat.id and row.action != "watch"]
    for row in held:
        if row.ticket == move.ticket:
            raise Refused(row.explanation)
    text = moves.one_line(move.text, view.format.max_line, "A message")
    moves.check_say(view, text, held_at=[sitting.round.times.clock(row.at) for row in held])
    side = moves.side_of(view, move)
    message = sitting.post(
        sitting.screened(text, move.ticket), seat_id=seat.id, ticket=move.ticket, side=side
    )
    if sitting.rulings[text].action == "watch":
        keep_for_teacher(sitting.session, sitting.alert(text, move.ticket, message_id=message.id))
    if sitting.cause:
        sitting.session.add(CauseRow(message_id=message.id, record=sitting.cause))


def leave(sitting: Sitting, move: Leave) -> None:
    view = sitting.view
    if view.me in view.gone:
        return
    moves.check_leave(view)
    sitting.post(f"{view.me} left the chat.")
    sitting.session.get_one(SeatRow, sitting.seat.id).left_at = view.now
    sitting.update_reveal()


def judge(sitting: Sitting, move: Judge) -> None:
    view = sitting.view
    verdict = replace(move.verdict, accused=moves.accused_by(move.verdict), comment="")
    if view.verdict and replace(view.verdict, comment="") == verdict:
        return
    moves.check_judge(view, verdict)
    if comment := moves.one_line(move.verdict.comment, MAX_LINE, "A reason"):
        writer = sitting.seat.student_id
        try:
            comment = sitting.screened(comment, comment_ticket(sitting.seat))
            if not (writer and sitting.school.student(writer).muted):
                verdict = replace(verdict, comment=comment)
        except HeldBack as held:
            # The verdict counts without its comment: there may be no time to write another.
            keep_for_teacher(sitting.session, held.record)
    insert(sitting.session, VerdictRow(seat_id=sitting.seat.id, at=view.now, **asdict(verdict)))
    sitting.update_reveal()


def report(sitting: Sitting, move: Report) -> None:
    """Nothing that the reporter sees depends on who wrote the line."""
    view, seat = sitting.view, sitting.seat
    line = moves.line_by(view, move.line, set(view.players) - {view.me})
    # By time and text, since a witness's lines are numbered afresh.
    same = select(MessageRow).filter_by(
        room_id=seat.room_id, at=line.at, text=line.text, side=line.side
    )
    message = sitting.session.exec(same).all()[0]
    message.reported = True
    record = HeldRow(
        class_id=sitting.round.row.class_id,
        student_id=seat.student_id,
        seat_id=seat.id,
        message_id=message.id,
        ticket=f"report {message.id}",
        text=line.text,
        action="report",
        reason=f"reported a line by {line.speaker}",
        explanation="",
        at=sitting.school.clock(),
    )
    keep_for_teacher(sitting.session, record)
