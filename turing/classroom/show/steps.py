"""Where the show has got to, and the teacher's Next button.

While a projector watches, a round's reveal itself waits for the class's vote. So nothing that
gives the answer away, on any page, needs to know of the show.
"""

from dataclasses import dataclass, replace
from enum import StrEnum

from sqlmodel import Session

from turing.classroom.people.teacher import Teacher
from turing.classroom.play.controls import resumed, save_times
from turing.classroom.school import School
from turing.classroom.show import honours
from turing.classroom.show.replay import candidates
from turing.game.room import Phase
from turing.store.revisions import within
from turing.store.rooms import StoredRound
from turing.store.tables import RoundRow, ShowRow

LONGEST_HOLD = 10 * 60
"""If the teacher never presses Next, students get their reveal after this."""
DRUM_ROLL_SECONDS = 4
REVEAL_SECONDS = 2 * 3600
"""Long enough for a lesson's discussion. Next week starts afresh."""


class Step(StrEnum):
    READY = "ready"
    REPLAY = "replay"
    DRUM_ROLL = "drum_roll"
    UNMASKING = "unmasking"
    LINE = "line"
    AWARDS = "awards"
    PODIUM = "podium"
    TABLE = "table"
    OVER = "over"


BEFORE_REVEAL = (Step.READY, Step.REPLAY, Step.DRUM_ROLL)
LABELS = {
    Step.REPLAY: "Next: replay a chat",
    Step.DRUM_ROLL: "Next: unmask the bots",
    Step.LINE: "Next: the line that fooled us",
    Step.AWARDS: "Next: the awards",
    Step.PODIUM: "Next: the podium",
    Step.TABLE: "Next: the tournament's table",
}
"""What the button says before each."""


@dataclass(frozen=True)
class Show:
    round: StoredRound
    step: Step
    seconds: float
    """Since the teacher last pressed Next."""
    room_id: int | None
    """The room that is replayed."""


@within(RoundRow)
def show_row(session: Session, round_id: int) -> ShowRow | None:
    return session.get(ShowRow, round_id)


def book_show(teacher: Teacher) -> None:
    """The projector is open, so the round that is being played will end with a show."""
    school = teacher.school

    def unbooked() -> StoredRound | None:
        round = school.latest_round(teacher.class_id)
        is_live = round and round.phase(school.clock()) is not Phase.REVEAL
        return round if round and is_live and not school.store.recall(show_row, round.id) else None

    if unbooked():
        with teacher.writing() as session:
            if round := unbooked():
                session.add(ShowRow(round_id=round.id, step=Step.READY))
                reveal_at = round.times.reveal_at + LONGEST_HOLD
                held = replace(round.times, hold=LONGEST_HOLD, reveal_at=reveal_at)
                save_times(school, session, round, held)


def show_in(school: School, class_id: int) -> Show | None:
    """From the last verdict until the class moves on."""
    round = school.latest_round(class_id)
    row = school.store.recall(show_row, round.id) if round else None
    if not round or not row or row.step == Step.OVER:
        return None
    step, times = Step(row.step), round.times
    now = times.clock(school.clock())
    if not times.verdicts_in_at <= now < times.reveal_at + REVEAL_SECONDS:
        return None
    if step in BEFORE_REVEAL and now >= times.reveal_at:
        step = Step.UNMASKING
    return Show(round, step, now - row.at, row.room_id)


def steps_to_come(school: School, show: Show) -> list[Step]:
    """Those that have something to show. Before the reveal, only as far as the reveal."""
    round = show.round
    if show.step in BEFORE_REVEAL:
        has_replay = show.step is Step.READY and candidates(school, round)
        return [Step.REPLAY, Step.DRUM_ROLL] if has_replay else [Step.DRUM_ROLL]
    content = {
        Step.LINE: honours.fooling_line(school, round),
        Step.AWARDS: honours.awards(school, round),
        Step.PODIUM: honours.podium(school, round),
        Step.TABLE: round.row.tournament_id,
    }
    later = list(Step)[list(Step).index(show.step) + 1 :]
    return [step for step in later if content.get(step)]


def next_label(teacher: Teacher) -> str | None:
    """None if there is no show, or it is on its last screen."""
    show = show_in(teacher.school, teacher.class_id)
    coming = steps_to_come(teacher.school, show) if show else []
    return LABELS[coming[0]] if coming else None


def go_next(teacher: Teacher, label: str | None, skip: bool = False) -> None:
    """`label` is what the button said, so that a double tap or a stale page does nothing."""
    school = teacher.school
    with teacher.writing() as session:
        show = show_in(school, teacher.class_id)
        if not show or show.step is Step.DRUM_ROLL or not label or label != next_label(teacher):
            return
        step = [*steps_to_come(school, show), Step.OVER][skip]
        row = move_to(school, session, show.round, step)
        if step is Step.REPLAY:
            row.room_id = room_to_replay(school, show)
        elif show.step is Step.READY:
            row.room_id = None


def room_to_replay(school: School, show: Show) -> int | None:
    """The teacher's choice, for as long as it is fit to show, or else the best."""
    fit = [replay.room_id for replay in candidates(school, show.round)]
    return show.room_id if show.room_id in fit else next(iter(fit), None)


def choose_another_room(teacher: Teacher, seen: int) -> None:
    school = teacher.school
    with teacher.writing() as session:
        show = show_in(school, teacher.class_id)
        if show and show.step is Step.READY and room_to_replay(school, show) == seen:
            fit = [replay.room_id for replay in candidates(school, show.round)]
            session.get_one(ShowRow, show.round.id).room_id = fit[(fit.index(seen) + 1) % len(fit)]


def end_show(teacher: Teacher) -> None:
    """Students who were waiting for their reveal get it at once."""
    with teacher.writing() as session:
        if show := show_in(teacher.school, teacher.class_id):
            move_to(teacher.school, session, show.round, Step.OVER)


def move_to(school: School, session: Session, round: StoredRound, step: Step) -> ShowRow:
    times = resumed(round.times, school.clock()) if round.times.paused_at else round.times
    now = times.clock(school.clock())
    if now < times.reveal_at:
        reveal_at = now + {Step.REPLAY: LONGEST_HOLD, Step.DRUM_ROLL: DRUM_ROLL_SECONDS}.get(
            step, 0
        )
        times = replace(times, reveal_at=reveal_at, hold=reveal_at - times.verdicts_in_at)
    save_times(school, session, round, times)
    return session.get_one(ShowRow, round.id).sqlmodel_update({"step": step, "at": now})
