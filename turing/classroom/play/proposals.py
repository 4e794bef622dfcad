"""Games that teachers make, and that students propose."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace

from emoji import is_emoji
from sqlmodel import Session, col, or_, select

from turing.classroom.filter import HeldBack, screened
from turing.classroom.people.classes import changing, teachers_class
from turing.classroom.people.devices import digest
from turing.classroom.school import School
from turing.game.dealing import SIZES
from turing.game.games import Game
from turing.game.moves import Refused, one_line
from turing.store.queries import games_of
from turing.store.tables import GameRow, StudentRow

TEXTS = {
    "name": (30, "name"),
    "rules": (200, "description"),
    "example": (80, "example"),
    "creator": (30, "pen name"),
}
MAX_WAITING = 3


@dataclass(frozen=True)
class Propose:
    name: str
    icon: str
    rules: str
    example: str
    most_seats: int
    takes_turns: bool
    creator: str


def checked(school: School, class_id: int, draft: Propose, student_id: int | None) -> Propose:
    if not is_emoji(draft.icon.strip()):
        raise Refused("The icon must be one emoji, such as 🎲.")
    if draft.most_seats not in SIZES:
        raise Refused(f"A game is for {min(SIZES)} to {max(SIZES)} players.")
    texts = {}
    for field, (limit, what) in TEXTS.items():
        if not (text := one_line(getattr(draft, field), limit, f"The {what}")):
            raise Refused(f"Fill in the {what}.")
        texts[field] = screened(
            school, class_id, text, student_id=student_id, ticket=f"game {digest(text)}"
        )
    taken = school.store.recall(games_of, class_id).values()
    if any(game.name.casefold() == texts["name"].casefold() for game in taken):
        raise Refused("A game has that name already. Choose another.")
    return replace(draft, icon=draft.icon.strip(), **texts)  # type: ignore[arg-type]


def propose(school: School, session: Session, student: StudentRow, move: Propose) -> None:
    draft = checked(school, student.class_id, move, student.id)
    waiting = session.exec(
        select(GameRow.name).filter_by(student_id=student.id, approved=None)
    ).all()
    if draft.name in waiting:
        return
    if len(waiting) >= MAX_WAITING:
        raise Refused(f"You have {MAX_WAITING} games waiting for your teacher already.")
    session.add(GameRow(class_id=student.class_id, student_id=student.id, **asdict(draft)))


def add_game(school: School, device: str, class_id: int, draft: Propose) -> None:
    """The teacher's own, which every class gets."""
    with changing(school, device, class_id) as (session, _):
        try:
            session.add(GameRow(approved=True, **asdict(checked(school, class_id, draft, None))))
        except HeldBack as held:
            raise Refused(f"The message filter stopped this game. {held}") from held


def decide(school: School, device: str, class_id: int, game_id: int, approved: bool) -> None:
    """Approve a game, turn it down, or withdraw it later."""
    with changing(school, device, class_id) as (session, _):
        session.get_one(GameRow, game_id).approved = approved


def made_games(school: School, device: str, class_id: int) -> Sequence[tuple[GameRow, str | None]]:
    """Those approved or waiting, each with the real name of the student who made it."""
    teachers_class(school, device, class_id)
    ours = or_(col(GameRow.class_id).is_(None), GameRow.class_id == class_id)
    query = select(GameRow, StudentRow.name).outerjoin(StudentRow)
    with school.store.read() as session:
        return session.exec(query.where(ours, col(GameRow.approved).is_not(False))).all()


def playable(school: School, device: str, class_id: int) -> dict[str, Game]:
    teachers_class(school, device, class_id)
    return school.store.recall(games_of, class_id)
