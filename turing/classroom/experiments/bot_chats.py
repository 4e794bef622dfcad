"""Students' chats with bots in the lab and the lessons, so that the teacher can read along.

They are in memory only, and go when the app stops or any text is hidden or deleted.
"""

from dataclasses import dataclass
from typing import Annotated

from limits import parse
from sqlmodel import Session

from turing.classroom.filter import filter_of
from turing.classroom.moves import Move, Text
from turing.classroom.people.classes import roster
from turing.classroom.people.teacher import Teacher
from turing.classroom.school import Memory, School
from turing.game.formats import MAX_LINE
from turing.store.tables import StudentRow

LATEST = 40


@dataclass(frozen=True)
class SayToBot(Move[str]):
    """A child may confide in a bot what they would tell nobody else: the teacher must hear it.

    Returns the line as the bot may read it.
    """

    text: Annotated[str, Text("A message", MAX_LINE)]

    limit = parse("60/minute")

    def chat_so_far(self, school: School, student: StudentRow) -> list[list[str]]:
        latest = school.memory(BotChats).by_student.get(student.id, ())[-3:]
        return [line for said, answer in latest for line in (["Student", said], ["Bot", answer])]

    def apply(self, school: School, session: Session, student: StudentRow) -> str:
        return filter_of(school, student.class_id).masked(self.text)


class BotChats(Memory):
    def __init__(self, school: School) -> None:
        self.by_student: dict[int, tuple[tuple[str, str], ...]] = {}

    def forget(self) -> None:
        self.by_student.clear()


def keep_exchange(school: School, student_id: int, said: str, answer: str) -> None:
    chats = school.memory(BotChats).by_student
    chats[student_id] = (*chats.get(student_id, ()), (said, answer))[-LATEST:]


def class_chats(teacher: Teacher) -> list[tuple[str, tuple[tuple[str, str], ...]]]:
    """Each student's name, with what they said and the bot answered."""
    students = (member.student for member in roster(teacher))
    return [
        (each.name, chat)
        for each in students
        if (chat := teacher.school.memory(BotChats).by_student.get(each.id))
    ]
