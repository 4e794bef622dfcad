"""Moves that are filled in but not sent, which count if the teacher moves the class on."""

from collections.abc import Callable
from contextlib import suppress

from turing.classroom.school import Memory, School
from turing.errors import Problem


class Unsent(Memory):
    def __init__(self, school: School) -> None:
        self.by_class: dict[int, dict[int, Callable[[], object] | None]] = {}
        """By student id: what plays their latest."""

    def keep(self, class_id: int, student_id: int, play: Callable[[], object] | None) -> None:
        self.by_class.setdefault(class_id, {})[student_id] = play

    def send(self, class_id: int) -> None:
        """Call it outside a write. One that is out of date is refused."""
        for play in filter(None, list(self.by_class.pop(class_id, {}).values())):
            with suppress(Problem):
                play()

    def forget(self) -> None:
        self.by_class.clear()
