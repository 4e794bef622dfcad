"""Students' chats with bots in the lab and the lessons, so that the teacher can read along.

They are in memory only, and go when the app stops or any text is hidden or deleted.
"""

from turing.classroom.people.classes import roster
from turing.classroom.school import Memory, School

LATEST = 40


class BotChats(Memory):
    def __init__(self, school: School) -> None:
        self.by_student: dict[int, tuple[tuple[str, str], ...]] = {}

    def forget(self) -> None:
        self.by_student.clear()


def keep_exchange(school: School, student_id: int, said: str, answer: str) -> None:
    chats = school.memory(BotChats).by_student
    chats[student_id] = (*chats.get(student_id, ()), (said, answer))[-LATEST:]


def class_chats(
    school: School, device: str, class_id: int
) -> list[tuple[str, tuple[tuple[str, str], ...]]]:
    """Each student's name, with what they said and the bot answered."""
    students = (member.student for member in roster(school, device, class_id))
    return [
        (each.name, chat)
        for each in students
        if (chat := school.memory(BotChats).by_student.get(each.id))
    ]
