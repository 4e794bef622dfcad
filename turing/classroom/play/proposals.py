"""Games that teachers make, and that students propose."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Annotated, Any

from emoji import is_emoji
from sqlmodel import Session, col, or_, select

from turing.classroom.filter import filter_of
from turing.classroom.moves import Move, Text, texts_of
from turing.classroom.people.teacher import Teacher
from turing.classroom.school import School
from turing.game.dealing import SIZES
from turing.game.games import Game
from turing.game.moves import Refused
from turing.store.queries import games_of
from turing.store.tables import GameRow, StudentRow

MAX_WAITING = 3


@dataclass(frozen=True)
class Propose(Move[None]):
    name: Annotated[str, Text("The name", 30)]
    icon: Annotated[str, Text("The icon", 30)]
    rules: Annotated[str, Text("The description", 200)]
    example: Annotated[str, Text("The example", 80)]
    most_seats: int
    takes_turns: bool
    creator: Annotated[str, Text("The pen name", 30)]

    is_public = True

    def apply(self, school: School, session: Session, student: StudentRow) -> None:
        check_game(school, student.class_id, self)
        waiting = session.exec(
            select(GameRow).filter_by(student_id=student.id, approved=None)
        ).all()
        # A correction is a new row, so that the teacher cannot approve what they have not read.
        others = [row for row in waiting if row.name.casefold() != self.name.casefold()]
        if len(others) >= MAX_WAITING:
            raise Refused(f"You have {MAX_WAITING} games waiting for your teacher already.")
        for row in waiting:
            if row not in others:
                session.delete(row)
        session.add(GameRow(class_id=student.class_id, student_id=student.id, **asdict(self)))


def check_game(school: School, class_id: int, draft: Propose) -> None:
    if not is_emoji(draft.icon):
        raise Refused("The icon must be one emoji, such as 🎲.")
    if draft.most_seats not in SIZES:
        raise Refused(f"A game is for {min(SIZES)} to {max(SIZES)} players.")
    check_name_is_free(school, class_id, draft.name)


def check_name_is_free(school: School, class_id: int, name: str) -> None:
    taken = school.store.recall(games_of, class_id).values()
    if any(game.name.casefold() == name.casefold() for game in taken):
        raise Refused("A game has that name already. Choose another.")


def add_game(teacher: Teacher, draft: Propose) -> None:
    """The teacher's own, which every class gets."""
    rules = filter_of(teacher.school, teacher.class_id)
    texts: dict[str, Any] = {}
    for name, field in texts_of(draft).items():
        text = field.cleaned(getattr(draft, name))
        if not (shown := rules.shown(text)):
            raise Refused(f"The message filter stopped this game. {rules.ruling(text).explanation}")
        texts[name] = shown
    with teacher.writing() as session:
        check_game(teacher.school, teacher.class_id, draft := replace(draft, **texts))
        session.add(GameRow(approved=True, **asdict(draft)))


def decide(teacher: Teacher, game_id: int, approved: bool) -> None:
    """Approve a game, turn it down, or withdraw it later."""
    with teacher.writing() as session:
        if not (game := session.get(GameRow, game_id)):
            raise Refused("Its maker has changed that game. Read the new one.")
        if approved and not game.approved:
            check_name_is_free(teacher.school, teacher.class_id, game.name)
        game.approved = approved


def made_games(teacher: Teacher) -> Sequence[tuple[GameRow, str | None]]:
    """Those approved or waiting, each with the real name of the student who made it."""
    ours = or_(col(GameRow.class_id).is_(None), GameRow.class_id == teacher.class_id)
    query = select(GameRow, StudentRow.name).outerjoin(StudentRow)
    with teacher.school.store.read() as session:
        return session.exec(query.where(ours, col(GameRow.approved).is_not(False))).all()


def playable(teacher: Teacher) -> dict[str, Game]:
    return teacher.school.store.recall(games_of, teacher.class_id)


def own_proposals(session: Session, student_id: int) -> list[tuple[str, bool | None]]:
    """The latest few: each one's name, and what the teacher decided."""
    own = select(GameRow.name, GameRow.approved).filter_by(student_id=student_id)
    return [
        (name, decision)
        for name, decision in session.exec(own.order_by(col(GameRow.id).desc()).limit(MAX_WAITING))
    ]


def count_waiting(teacher: Teacher) -> int:
    return sum(row.approved is None for row, _ in made_games(teacher))
