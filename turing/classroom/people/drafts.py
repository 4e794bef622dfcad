"""What people have typed and not yet saved. It outlasts a reload, a change of page or a round."""

import threading

from cachetools import LRUCache
from sqlmodel import select

from turing.classroom.people.devices import digest, identify
from turing.classroom.school import Memory, School
from turing.store.tables import StudentRow

MOST_CHARACTERS = 150_000
"""For one person. Past it, the oldest of their drafts go."""
Owner = int | str


def owner_of(school: School, device: str) -> Owner | None:
    """A student, on any device, or one of the teacher's devices."""
    who = identify(school, device)
    return digest(device) if who.teacher else who.student.id if who.student else None


class Drafts(Memory):
    def __init__(self, school: School) -> None:
        self.school = school
        self.lock = threading.Lock()
        self.by_owner: dict[Owner, LRUCache[str, tuple[str, bool]]] = {}
        """By box: a text, and whether it has been saved."""

    def keep(self, owner: Owner, box: str, text: str, saved: bool = False) -> None:
        with self.lock:
            theirs = self.by_owner.setdefault(
                owner, LRUCache(MOST_CHARACTERS, lambda draft: len(draft[0]) + 500)
            )
            # The last keystrokes may arrive after the save that they led to.
            if theirs.get(box) != (text, True):
                theirs[box] = text, saved

    def of(self, owner: Owner, box: str) -> str | None:
        with self.lock:
            text, saved = self.by_owner.get(owner, dict[str, tuple[str, bool]]()).get(
                box, ("", True)
            )
        return None if saved else text

    def forget(self) -> None:
        """Hiding one line must not cost the whole class its drafts."""
        with self.school.store.read() as session, self.lock:
            students = set(session.exec(select(StudentRow.id)))
            self.by_owner = {k: drafts for k, drafts in self.by_owner.items() if k in students}
