"""What the terminal tells the teacher."""

import json
from pathlib import Path
from typing import NamedTuple, Self

from turing.classroom.hosting.network import join_addresses, own_address
from turing.classroom.people.devices import issue_sign_in
from turing.classroom.school import School

LISTENING_FILE = "listening.json"


class Listening(NamedTuple):
    """Where the app listens. Saved, so that a second start can point to the first."""

    host: str | None
    port: int

    def save(self, folder: Path) -> None:
        (folder / LISTENING_FILE).write_text(json.dumps(self), encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(*json.loads((folder / LISTENING_FILE).read_bytes()))


def sign_in_link(school: School, listening: Listening) -> str:
    return f"{own_address(*listening)}/sign-in/{issue_sign_in(school)}"


def greet(school: School, listening: Listening) -> str:
    addresses = join_addresses(*listening)
    only_here = f"{own_address(*listening)} (on this computer only)"
    return (
        "\nTuring Classroom is running. Keep its window open; Ctrl+C there stops it.\n\n"
        f"  Students join at:  {addresses[0] if addresses else only_here}\n"
        f"  Teacher sign-in:   {sign_in_link(school, listening)}\n\n"
        "Keep the sign-in link to yourself. It works once, within an hour.\n"
        "For a new one, run the same command in another window.\n"
    )
