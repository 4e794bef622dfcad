"""The plain page that a student's device opens for the connection check. It needs no sign-in."""

import asyncio
from contextlib import suppress

from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from turing.classroom.hosting.connection_check import (
    BROWSER_STEPS,
    STEPS,
    WAIT_SECONDS,
    Checks,
    outcome,
)
from turing.ui.lifespan import school
from turing.ui.markup import render
from turing.ui.web import COOKIE


def checks() -> Checks:
    return school().memory(Checks)


async def page(request: Request) -> Response:
    reached, _ = request.scope.get("server") or ("", 0)
    ticket = checks().arrive(request.client.host if request.client else "", reached)
    return HTMLResponse(
        render("check_device", ticket=ticket, steps=STEPS, outcome=outcome, wait=WAIT_SECONDS)
    )


def record_script(request: HTTPConnection, cookie: bool) -> bool:
    browser = {step: request.query_params.get(step) == "true" for step in BROWSER_STEPS}
    return checks().record(request.path_params["ticket"], script=True, cookie=cookie, **browser)


async def script_ran(request: Request) -> Response:
    cookie = bool(request.cookies.get(COOKIE))
    known = record_script(request, cookie)
    return JSONResponse({"cookie": cookie}, 200 if known else 404)


async def live_connection(socket: WebSocket) -> None:
    """Some proxies let a WebSocket open and then carry nothing, so a word goes each way."""
    ticket, cookie = socket.path_params["ticket"], bool(socket.cookies.get(COOKIE))
    # Streamlit reads the cookie from the WebSocket, so it has to be here too.
    if not record_script(socket, cookie):
        await socket.close()
        return
    with suppress(TimeoutError, WebSocketDisconnect):
        await socket.accept()
        await socket.send_json({"cookie": cookie})
        answer = await asyncio.wait_for(socket.receive(), WAIT_SECONDS)
        if answer["type"] == "websocket.receive":
            checks().record(ticket, socket=True)
            await socket.send_json({"socket": True})
            await socket.close()


ROUTES = [
    Route("/check", page),
    Route("/check/{ticket}", script_ran, methods=["POST"]),
    WebSocketRoute("/check/{ticket}", live_connection),
]
