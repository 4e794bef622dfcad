"""What the web server does outside Streamlit: the device cookie and sign-in."""

from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.middleware import Middleware
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from turing.classroom.people import devices
from turing.errors import Problem
from turing.ui.lifespan import school
from turing.ui.markup import render

COOKIE = "turing_device"
COOKIE_SECONDS = 365 * 24 * 3600
LOOPBACK = ("localhost", "127.0.0.1", "::1")


def cookie(device: str) -> str:
    # Not Secure: a classroom has only plain HTTP.
    return f"{COOKIE}={device}; Max-Age={COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax"


class DeviceCookie:
    """Gives each browser its token with the first page, and keeps other sites from using it."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        request = HTTPConnection(scope)
        origin, host = request.headers.get("origin"), request.headers.get("host")
        # Streamlit would trust any port of this computer, and ask an outside host about the rest.
        if origin and urlsplit(origin).netloc != host:
            refusal = WebSocketClose() if scope["type"] == "websocket" else Response(None, 403)
            return await refusal(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if headers.get("content-type", "").startswith("text/html"):
                    headers["X-Frame-Options"] = "DENY"
                    # A page from the cache would bring no cookie to a browser that lost its own.
                    headers["Cache-Control"] = "no-store"
                    if not request.cookies.get(COOKIE):
                        headers.append("Set-Cookie", cookie(devices.new_token()))
            await send(message)

        return await self.app(scope, receive, send_with_headers)


def crosses_the_network(request: HTTPConnection) -> bool:
    """Whether others could read this browser's cookie. In a container, only its address tells."""
    sender, here = request.client.host if request.client else "", request.scope["server"][0]
    on_this_computer = sender in (here, *LOOPBACK) or request.url.hostname in LOOPBACK
    return request.url.scheme == "http" and not on_this_computer


def sign_in(request: Request) -> Response:
    response = RedirectResponse("/teacher", 303)
    was_teacher = devices.identify(school(), request.cookies.get(COOKIE, "")).teacher
    try:
        device = devices.sign_in(
            school(), request.path_params["token"], crosses_the_network(request)
        )
    except Problem as problem:
        page = HTMLResponse(render("dead_link", problem=str(problem)), 403)
        return response if was_teacher else page
    if not was_teacher:
        response.headers["Set-Cookie"] = cookie(device)
    return response


ROUTES = [
    Route("/sign-in/{token}", sign_in),
]
MIDDLEWARE = [Middleware(DeviceCookie)]
