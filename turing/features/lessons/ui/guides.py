"""A guide's parts as pages of their own, to project or print without the app around them."""

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from turing.classroom.people.teacher import Teacher
from turing.errors import Problem
from turing.learning.unit.lessons import Lesson, find_lesson
from turing.ui import report
from turing.ui.markup import render, static
from turing.ui.transfers import download

PARTS = {
    "plan": "Plan",
    "slides": "Slides",
    "worksheet": "Worksheet",
    "answers": "Answers",
    "handout": "Lesson on paper",
}

CSS = report.CSS + static("lessons.css") + static("slide.css")


def parts_of(guide: Lesson) -> dict[str, str]:
    return {part: name for part, name in PARTS.items() if guide.steps or part != "handout"}


def guide_page(request: Request, _: Teacher) -> Response:
    guide, part = find_lesson(request.path_params["key"]), request.path_params["part"]
    if part not in parts_of(guide):
        raise Problem("The guide has no such part.")
    page = render(f"lessons/guides/{part}", guide=guide, part=part, parts=parts_of(guide), css=CSS)
    return HTMLResponse(page)


ROUTES = [Route("/guide/{key}/{part}", download(guide_page))]
