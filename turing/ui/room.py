"""The student's screen: a browser element (static/room.js) and the socket that feeds it."""

import asyncio
import json
from contextlib import suppress

import streamlit as st
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from turing.classroom.people.alone import own_device
from turing.classroom.people.devices import identify
from turing.classroom.screen.switchboard import SIGNED_OUT, Tab
from turing.errors import Problem
from turing.ui import visit
from turing.ui.lifespan import school, switchboard
from turing.ui.web import COOKIE

SILENT_SECONDS = 30
MAX_OUTBOX = 200_000
MAX_FRAMES_A_SECOND = 50
MAX_UNSENT = 100

LOADER = """
const css = document.createElement("link");
Object.assign(css, { rel: "stylesheet", href: "/turing/room.css" });
await new Promise((loaded) => { css.onload = loaded; document.head.append(css); });
export default (await import(location.origin + "/turing/room.js")).default;
"""

element = st.components.v2.component("turing_room", js=LOADER, isolate_styles=False)


def show_room(alone: bool = False) -> None:
    page = {"teacher": visit.identity().teacher, "pages": st.session_state["pages"]}
    data = json.dumps({"socket": "/room?alone" if alone else "/room", **page})
    # Given anything but bytes, Streamlit imports pandas, and the first student waits for that.
    element(key="room", data=data.encode())


async def room_socket(socket: WebSocket) -> None:
    device, loop = socket.cookies.get(COOKIE, ""), asyncio.get_running_loop()
    unsent: asyncio.Queue[str] = asyncio.Queue()

    def send(text: str) -> None:
        loop.call_soon_threadsafe(unsent.put_nowait, text)

    async def speak() -> None:
        # A browser that has stopped reading is cut off. It gets the whole screen when it is back.
        while unsent.qsize() < MAX_UNSENT:
            await socket.send_text(await unsent.get())

    async def listen(tab: Tab) -> None:
        """A sleeping phone can leave its socket open, and must not count as present."""
        while True:
            outbox = await asyncio.wait_for(socket.receive_text(), SILENT_SECONDS)
            if len(outbox) > MAX_OUTBOX:
                return
            tab.outbox = outbox
            await asyncio.sleep(1 / MAX_FRAMES_A_SECOND)

    await socket.accept()
    try:
        if "alone" in socket.query_params:
            device = own_device(school(), device)
        with switchboard().connected(device, send) as tab:
            tasks = [asyncio.create_task(speak()), asyncio.create_task(listen(tab))]
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
    except Problem as problem:
        signed_in = identify(school(), device).student
        with suppress(WebSocketDisconnect):
            await socket.send_text(
                json.dumps({"problem": str(problem)}) if signed_in else SIGNED_OUT
            )


ROUTES = [WebSocketRoute("/room", room_socket)]
