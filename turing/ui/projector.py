"""The projector: a page with no menu, which asks the server for its scene a few times a second."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from turing.classroom.people import conduct
from turing.classroom.people.classes import open_class_id
from turing.classroom.people.teacher import Teacher
from turing.classroom.safeguarding import inbox
from turing.classroom.show import steps
from turing.classroom.show.scenes import scene_of
from turing.errors import Problem
from turing.ui.downloads import font_address
from turing.ui.lifespan import join_addresses, school
from turing.ui.markup import render
from turing.ui.web import COOKIE


@dataclass(frozen=True)
class Projector:
    """What features give it: the Next button, the clicker's other keys, and scenes' values."""

    next_label: Callable[[Teacher], str | None]
    go_next: Callable[[Teacher, str], None]
    keys: Mapping[str, Callable[[Teacher], None]]
    scenes: Mapping[str, Callable[[Teacher], dict[str, Any]]]

    def routes(self) -> list[Route]:
        return [
            Route("/projector", self.page),
            Route("/projector/scene", self.scene, methods=["POST"]),
        ]

    def page(self, _: Request) -> Response:
        return HTMLResponse(render("show/page", font=font_address()))

    def scene(self, request: Request) -> Response:
        device = request.cookies.get(COOKIE, "")
        teacher = Teacher(school(), device, school().store.recall(open_class_id))
        refusal = self.press(teacher, request.query_params)
        # A full disk must not blank the screen.
        with suppress(Problem):
            steps.book_show(teacher)
        try:
            return JSONResponse({**self.drawn(teacher), "refusal": refusal})
        except Problem:
            return JSONResponse({"html": render("show/closed")})

    def press(self, teacher: Teacher, pressed: Mapping[str, str]) -> str | None:
        """`next` is the label that the Next button had. Returns why it could not be done."""
        try:
            if "next" in pressed:
                self.go_next(teacher, pressed["next"])
            elif act := self.keys.get(pressed.get("key", "")):
                act(teacher)
        except Problem as problem:
            return str(problem)
        return None

    def drawn(self, teacher: Teacher) -> dict[str, str | None]:
        school_class, scene = teacher.school_class, scene_of(teacher)
        addresses = join_addresses()
        html = render(
            f"show/{scene.name}",
            scene=scene.name,
            school_class=school_class,
            address=next(iter(addresses), None),
            announcement=conduct.announcement(school_class, school().clock()),
            sign=inbox.sign(teacher),
            **scene.values,
            **(self.scenes[scene.name](teacher) if scene.name in self.scenes else {}),
        )
        return {"html": html, "next": self.next_label(teacher)}
