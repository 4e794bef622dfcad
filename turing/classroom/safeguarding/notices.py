"""A few words for one student, on any of their pages, about what they have just written."""

from turing.classroom.school import Memory, School

MASKED = "A classmate's real name was hidden in what you wrote. Everyone stays anonymous here."
SHORT, LONG = 8, 90


class Notices(Memory):
    def __init__(self, school: School) -> None:
        self.by_student: dict[int, tuple[str, float]] = {}

    def forget(self) -> None:
        self.by_student.clear()


def notify(school: School, student_id: int, text: str, seconds: float = LONG) -> None:
    """A passing remark never cuts kind words short."""
    notices, until = school.memory(Notices).by_student, school.clock() + seconds
    if until >= notices.get(student_id, ("", 0))[1]:
        notices[student_id] = text, until


def notice_for(school: School, student_id: int) -> str:
    text, until = school.memory(Notices).by_student.get(student_id, ("", 0))
    return text if school.clock() < until else ""
