"""How a student gets in: a page with only the room element on it, and the moves that join.

Neither costs a Streamlit run, and both work in browsers that are too old for Streamlit.
"""

from collections.abc import Sequence
from typing import Any

from pydantic import TypeAdapter, ValidationError
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from turing.classroom.gate import play
from turing.classroom.people.codes import PICTURES, SECRET_PICTURES
from turing.classroom.people.joining import Arrive, ComeBack, Join, Pictures, Visitor
from turing.errors import Problem
from turing.ui.downloads import font_address
from turing.ui.lifespan import school
from turing.ui.markup import render
from turing.ui.room import page_data
from turing.ui.web import COOKIE

MAX_BODY = 4096
KINDS: dict[str, TypeAdapter[Any]] = {
    move.__name__.lower(): TypeAdapter(move) for move in (Arrive, Join, Pictures, ComeBack)
}


async def enter(request: Request) -> Response:
    visitor = Visitor(
        request.cookies.get(COOKIE, ""), request.client.host if request.client else ""
    )
    try:
        move = KINDS[request.path_params["kind"]].validate_json(await request.body())
    except (KeyError, ValidationError):
        return JSONResponse({"problem": "That did not arrive whole. Type it again."}, 400)
    try:
        question = await run_in_threadpool(play, school(), visitor, move)
    except Problem as problem:
        return JSONResponse({"problem": str(problem)})
    asked = {"question": question, "pictures": PICTURES, "taps": SECRET_PICTURES}
    return JSONResponse(asked if question else {})


def routes(learner_pages: Sequence[tuple[str, str, str]]) -> list[Route]:
    def bare_page(request: Request) -> Response:
        page = page_data(request.cookies.get(COOKIE, ""), learner_pages)
        return HTMLResponse(render("bare_page", page=page, font=font_address()))

    return [
        Route("/", bare_page),
        Route("/join/{kind}", enter, methods=["POST"], max_body_size=MAX_BODY),
    ]
