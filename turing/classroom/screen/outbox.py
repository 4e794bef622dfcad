"""Moves as a browser sends them. It repeats each one until it is answered."""

import json
from dataclasses import replace
from functools import partial
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from turing.classroom.gate import Student, play
from turing.classroom.people.devices import require_member
from turing.classroom.people.joining import VISITOR_MOVES, SitAt, SwitchStudent, Visitor
from turing.classroom.play.exit_question import Answer
from turing.classroom.play.lobby import Invite, Play, Respond
from turing.classroom.play.proposals import Propose
from turing.classroom.play.unsent import Unsent
from turing.classroom.school import School
from turing.classroom.show.audience import Guess
from turing.errors import Problem
from turing.game.moves import Judge, Leave, Report, Say

MAX_BATCH = 50
KINDS: dict[str, TypeAdapter[Any]] = {
    move.__name__.lower(): TypeAdapter(move)
    for move in (
        Say,
        Leave,
        Judge,
        Report,
        SwitchStudent,
        SitAt,
        Play,
        Invite,
        Respond,
        Propose,
        Answer,
        Guess,
    )
}


class PendingMove(BaseModel):
    """The other fields are the move's own."""

    model_config = ConfigDict(extra="allow")
    ticket: str = Field(pattern=r"^[a-z0-9]{8,40}$")
    kind: str = Field(pattern=f"^({'|'.join(KINDS)})$")
    round: int = 0
    unsent: bool = False
    """It is only to be played if the teacher moves on before the student sends it."""


Batch: TypeAdapter[list[PendingMove]] = TypeAdapter(
    Annotated[list[PendingMove], Field(max_length=MAX_BATCH)]
)


def deliver(
    school: School, student: Student, outbox: str, answered: dict[str, str | None]
) -> dict[str, str | None]:
    """Play each new move in order. Returns every ticket's refusal, or None if it was taken."""
    try:
        moves = Batch.validate_python(json.loads(outbox))
    except (ValueError, RecursionError):
        return {}  # Our own element never sends this, so there is nobody to explain it to.
    return {
        pending.ticket: answered[pending.ticket]
        if pending.ticket in answered
        else refusal(school, student, pending)
        for pending in moves
    }


def refusal(school: School, student: Student, pending: PendingMove) -> str | None:
    try:
        move = KINDS[pending.kind].validate_python(pending.model_dump())
    except ValidationError:
        return "That did not arrive whole. Reload the page and try again."
    try:
        if type(move) in VISITOR_MOVES:
            play(school, Visitor(student.device), move)
            return None
        playing = partial(play, school, replace(student, round_id=pending.round), move)
        if isinstance(move, Judge | Answer):
            row = require_member(school, student.device, student.alone)
            school.memory(Unsent).keep(row.class_id, row.id, playing if pending.unsent else None)
        if not pending.unsent:
            playing()
    except Problem as problem:
        return str(problem)
    return None
