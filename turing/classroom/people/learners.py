"""Who may open the lessons and the labs, and as whom."""

from turing.classroom.people.alone import own_device, solo_student
from turing.classroom.people.devices import identify, require_member
from turing.classroom.school import School
from turing.game.moves import Refused
from turing.store.tables import Standing, StudentRow


def may_learn(school: School, student: StudentRow) -> bool:
    return student.standing is Standing.MEMBER and school.taught(student.class_id).learning_open


def learner(school: School, device: str) -> str:
    """The device to act as. The teacher learns as the one who plays alone, outside any class."""
    if identify(school, device).teacher:
        solo_student(school, device)
        return own_device(school, device)
    if not may_learn(school, require_member(school, device)):
        raise Refused("Your teacher has closed the lessons and the labs for now.")
    return device
