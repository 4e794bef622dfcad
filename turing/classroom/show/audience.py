"""The class's vote on the replayed chat. It is for fun, and enters no score or statistic."""

from dataclasses import dataclass

from sqlmodel import Session, select

from turing.classroom.moves import Key, Move
from turing.classroom.results.releases import students_in
from turing.classroom.school import School
from turing.classroom.screen.payload import AudienceData
from turing.classroom.show.replay import replay_of
from turing.classroom.show.steps import BEFORE_REVEAL, Show, Step, show_in, show_row
from turing.game.moves import Refused
from turing.store.revisions import within
from turing.store.rooms import StoredRound
from turing.store.tables import GuessRow, RoundRow, StudentRow

NO_BOTS = ""


@dataclass(frozen=True)
class Guess(Move[None]):
    """It may be changed until the vote closes."""

    round: int
    accused: Key

    def apply(self, school: School, session: Session, student: StudentRow) -> None:
        show = show_in(school, student.class_id)
        if not (show and show.room_id and show.step is Step.REPLAY and show.round.id == self.round):
            raise Refused("The vote has closed.")
        if student.id in students_in(school, self.round, show.room_id):
            raise Refused("You were in this chat, so the others vote on it.")
        accused = self.accused or None
        if accused not in replay_of(school, show.round, show.room_id).choices:
            raise Refused("Choose one of the players.")
        whose = {"round_id": self.round, "student_id": student.id}
        row = session.exec(select(GuessRow).filter_by(**whose)).first() or GuessRow()
        session.add(row.sqlmodel_update({**whose, "accused": accused}))


@within(RoundRow)
def guesses(session: Session, round_id: int) -> dict[int, str | None]:
    """By student id."""
    ours = select(GuessRow).filter_by(round_id=round_id)
    return {row.student_id: row.accused for row in session.exec(ours)}


def turnout(school: School, show: Show) -> str:
    """In words: a count would tell how many people sat in the room, and so if a bot did."""
    audience = show.round.students.keys() - students_in(school, show.round.id, show.room_id or 0)
    voted = audience & guesses_of(school, show.round).keys()
    if voted == audience:
        return "Everyone has voted"
    return "Most have voted" if 3 * len(voted) >= 2 * len(audience) else "Vote on your screen"


def audience_data(school: School, student: StudentRow) -> AudienceData | None:
    """What a phone shows between the last verdict and the reveal."""
    show = show_in(school, student.class_id)
    if not show or show.step not in BEFORE_REVEAL:
        return None
    data: AudienceData = {"round": show.round.id, "part": "watch"}
    if show.step is not Step.REPLAY or not show.room_id:
        return data
    if student.id in students_in(school, show.round.id, show.room_id):
        return data | {"part": "hide"}
    replay, made = replay_of(school, show.round, show.room_id), guesses_of(school, show.round)
    due = replay.lines[: replay.due(show.seconds)]
    return data | {
        "part": "vote",
        "choices": [choice or NO_BOTS for choice in replay.choices],
        "lines": [(line.speaker or "", line.text) for line in due],
        "guess": made[student.id] or NO_BOTS if student.id in made else None,
    }


def guesses_of(school: School, round: StoredRound) -> dict[int, str | None]:
    return school.store.recall(guesses, round.id)


def guessed_right(school: School, round: StoredRound, student_id: int) -> bool | None:
    """Of a revealed round. None for a student who made no guess."""
    row, made = school.store.recall(show_row, round.id), guesses_of(school, round)
    if not row or not row.room_id or student_id not in made:
        return None
    return made[student_id] == school.room(round, row.room_id).bot
