"""The teacher's hand on the clock. Each control acts on all that the class is playing."""

from dataclasses import asdict, replace

from sqlmodel import Session, select

from turing.classroom.people.teacher import Teacher
from turing.classroom.play.unsent import Unsent
from turing.classroom.safeguarding import acts
from turing.classroom.school import School
from turing.game.moves import Refused
from turing.game.room import Phase, Room, Times, reveal_time
from turing.store.queries import room_by_id
from turing.store.rooms import StoredRound
from turing.store.tables import RoundRow, SeatRow, Standing, StudentRow

EXTRA_SECONDS = 60
LONGEST_CHAT_SECONDS = 30 * 60
SHORTEST_SLEEP, LONGEST_SLEEP = 30, 30 * 60


def retime(
    school: School,
    session: Session,
    round: StoredRound,
    times: Times | None = None,
    changed_room: int | None = None,
) -> None:
    """Store new times, or the same ones, with the reveal that now follows from them."""
    if round.times.verdicts_in_at <= round.times.clock(school.clock()):
        return
    timed = replace(round, times=times or round.times)
    removed = select(SeatRow.room_id, SeatRow.alias).join(StudentRow)
    out = set(session.exec(removed.filter_by(round_id=round.id, standing=Standing.REMOVED)))

    def waited_for(room_id: int) -> Room:
        """Nobody waits for the verdict of a student who has been removed."""
        changed = room_id == changed_room
        room = (
            room_by_id(session, room_id).during(timed) if changed else school.room(timed, room_id)
        )
        seats = (
            replace(seat, judged_at=room.chat_ends_at(seat))
            if (room_id, seat.alias) in out
            else seat
            for seat in room.seats
        )
        return replace(room, seats=tuple(seats)) if out else room

    verdicts_in_at = reveal_time(map(waited_for, round.room_ids))
    save_times(school, session, round, revealing(timed.times, verdicts_in_at))


def revealing(times: Times, verdicts_in_at: float) -> Times:
    return replace(times, reveal_at=verdicts_in_at + times.hold)


def save_times(school: School, session: Session, round: StoredRound, times: Times) -> None:
    if times.paused_at and times.paused_at >= times.verdicts_in_at:
        times = resumed(times, school.clock())
    if times != round.times:
        session.get_one(RoundRow, round.id).sqlmodel_update(asdict(times))


def resumed(times: Times, wall: float) -> Times:
    return replace(times, paused_at=None, paused_for=wall - times.clock(wall))


def rounds_in(school: School, class_id: int, *phases: Phase) -> list[StoredRound]:
    found = [r for r in school.live_rounds(class_id) if r.phase(school.clock()) in phases]
    if not found:
        early = any(r.phase(school.clock()) is Phase.WAITING for r in school.live_rounds(class_id))
        raise Refused(
            "The chat has not started yet." if early else "The round has moved on already."
        )
    return found


def set_paused(teacher: Teacher, paused: bool) -> None:
    school = teacher.school
    with teacher.writing() as session:
        wall, rounds = school.clock(), rounds_in(school, teacher.class_id, *Phase)
        if any(bool(round.times.paused_at) != paused for round in rounds):
            acts.record(session, teacher, "paused" if paused else "resumed")
        for round in rounds:
            times = round.times
            save_times(
                school,
                session,
                round,
                replace(times, paused_at=times.clock(wall)) if paused else resumed(times, wall),
            )


def make_up_for_sleep(school: School, shortest: float = SHORTEST_SLEEP) -> None:
    """A closed lid or a crash counts as a pause. After a long one, the round is over.

    The runner and the switchboard both call this before each beat, since either may wake first.
    """
    with school.waking:
        now = school.clock()
        since, school.awake_at = school.awake_at or now, now
        if shortest < now - since < LONGEST_SLEEP:
            set_clocks_back(school, since, now - since)


def set_clocks_back(school: School, since: float, slept: float) -> None:
    with school.store.write() as session:
        for round in school.live_rounds(at=since):
            if not round.times.paused_at:
                later = replace(round.times, paused_for=round.times.paused_for + slept)
                save_times(school, session, round, later)


def add_time(teacher: Teacher) -> None:
    with teacher.writing() as session:
        for round in rounds_in(teacher.school, teacher.class_id, Phase.CHAT):
            ends_at = round.times.chat_ends_at + EXTRA_SECONDS
            if ends_at - round.times.starts_at > LONGEST_CHAT_SECONDS:
                raise Refused(f"A chat cannot last over {LONGEST_CHAT_SECONDS // 60} minutes.")
            retime(teacher.school, session, round, replace(round.times, chat_ends_at=ends_at))


def start_chat(teacher: Teacher) -> None:
    """Cut "Get ready" short, by putting the round's clock forward."""
    school = teacher.school
    with teacher.writing() as session:
        for round in rounds_in(school, teacher.class_id, Phase.WAITING):
            lead = school.clock() - round.times.starts_at
            save_times(
                school, session, round, replace(round.times, paused_at=None, paused_for=lead)
            )


def end_chat(teacher: Teacher) -> None:
    """Send every room to its verdicts now."""
    school = teacher.school
    with teacher.writing() as session:
        wall = school.clock()
        for round in rounds_in(school, teacher.class_id, Phase.CHAT):
            times = resumed(round.times, wall)
            retime(school, session, round, replace(times, chat_ends_at=times.clock(wall)))


def reveal_now(teacher: Teacher) -> None:
    """Stop waiting for verdicts. Those that are filled in but not sent still count."""
    teacher.school.memory(Unsent).send(teacher.class_id)
    school = teacher.school
    with teacher.writing() as session:
        for round in rounds_in(school, teacher.class_id, Phase.VERDICT):
            now = min(round.times.clock(school.clock()), round.times.verdicts_in_at)
            save_times(school, session, round, revealing(round.times, now))
