"""Students' chats with bots in the lab and the lessons, so that the teacher can read along.

They are in memory only, and go when the app stops or any text is hidden or deleted.
"""

from turing.classroom.people.classes import roster
from turing.classroom.school import School

LATEST = 40


def keep_exchange(school: School, student_id: int, said: str, answer: str) -> None:
    earlier = school.bot_chats.get(student_id, ())
    school.bot_chats[student_id] = (*earlier, (said, answer))[-LATEST:]


def class_chats(
    school: School, device: str, class_id: int
) -> list[tuple[str, tuple[tuple[str, str], ...]]]:
    """Each student's name, with what they said and the bot answered."""
    students = (member.student for member in roster(school, device, class_id))
    return [(each.name, chat) for each in students if (chat := school.bot_chats.get(each.id))]
