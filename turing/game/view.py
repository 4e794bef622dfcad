"""What one seat may know of its room. Pages and bots read nothing else."""

from dataclasses import dataclass, replace

from turing.game.formats import FORMATS, Format, Role
from turing.game.games import Game
from turing.game.room import Line, Phase, Room, Seat, Verdict
from turing.game.turns import Turn, turn_at

HIDDEN = "The teacher removed a message."


@dataclass(frozen=True)
class View:
    game: Game
    me: str
    players: tuple[str, ...]
    """Every alias that this seat can talk to, and its own, in seat order."""
    lines: tuple[Line, ...]
    now: float
    starts_at: float
    format: Format = FORMATS["group"]
    role: Role = Role.PLAYER
    suspects: tuple[str, ...] = ()
    """The players whom this seat is to judge."""
    phase: Phase = Phase.CHAT
    paused: bool = False
    deadline: float | None = None
    """When the phase ends at the latest."""
    turn: Turn | None = None
    leave_from: float | None = None
    gone: tuple[str, ...] = ()
    verdict: Verdict | None = None
    """This seat's own."""
    may_judge: bool = False
    revealed: Room | None = None
    """The whole room, from the reveal on."""


def view_for(room: Room, alias: str, now: float) -> View:
    """Copy the allowed facts one by one, so that a new secret in Room stays secret."""
    seat = room.seat(alias)
    phase = room.phase(seat, now)
    chat_end = room.chat_ends_at(seat)
    verdict_due = room.verdict_due(seat)
    in_time = phase is Phase.VERDICT and now < min(verdict_due, room.times.verdicts_in_at)
    may_judge = in_time and room.judges(seat) and not seat.verdict
    # Someone who leaves judges on what they saw until then.
    seen_until = now if phase is Phase.REVEAL else min(now, chat_end)
    deadlines = {
        Phase.WAITING: room.times.starts_at,
        Phase.CHAT: room.times.chat_ends_at,
        # Never reveal_at: it moves only when people judge, and so tells them from bots.
        Phase.VERDICT: verdict_due if may_judge else room.times.verdicts_close_at,
    }
    one_side = room.format.has_sides and seat.role is Role.WITNESS and phase is not Phase.REVEAL
    seats = [s for s in room.seats if not one_side or s is seat or s.role is not Role.WITNESS]
    lines = [shown(line) for line in room.lines if line.at <= seen_until]
    return View(
        game=room.game,
        me=alias,
        players=tuple(other.alias for other in seats),
        lines=own_side(lines, alias) if one_side else tuple(lines),
        now=now,
        starts_at=room.times.starts_at,
        format=room.format,
        role=seat.role,
        suspects=suspects(room, seat),
        phase=phase,
        paused=room.times.paused_at is not None,
        deadline=deadlines.get(phase),
        turn=turn_at(room, now) if phase is Phase.CHAT else None,
        leave_from=room.leave_from,
        gone=tuple(s.alias for s in seats if s.left_at and s.left_at <= seen_until),
        verdict=seat.verdict,
        may_judge=may_judge,
        revealed=room if phase is Phase.REVEAL else None,
    )


def shown(line: Line) -> Line:
    return Line(line.number, None, HIDDEN, line.at, line.side) if line.hidden else line


def own_side(lines: list[Line], witness: str) -> tuple[Line, ...]:
    """Numbered afresh, since gaps would show how much the other side says."""
    mine = (line for line in lines if line.side in (None, witness))
    return tuple(replace(line, number=number) for number, line in enumerate(mine, 1))


def suspects(room: Room, seat: Seat) -> tuple[str, ...]:
    if seat.role is Role.WITNESS:
        return ()
    return tuple(
        s.alias for s in room.seats if s is not seat and s.role in (Role.PLAYER, Role.WITNESS)
    )
