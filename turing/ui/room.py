"""The student's screen: a browser element (static/stay.js) and the socket that feeds it."""

import asyncio
import json
from collections.abc import Sequence
from contextlib import suppress

import streamlit as st
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from turing.classroom.people.classes import list_classes
from turing.classroom.people.devices import identify
from turing.classroom.people.teacher import Teacher
from turing.classroom.screen.payload import PageData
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
const { roomElement } = await import(location.origin + "/turing/streamlit.js");
export default await roomElement();
"""

element = st.components.v2.component("turing_room", js=LOADER, isolate_styles=False)


def page_data(device: str, pages: Sequence[tuple[str, str, str]], alone: bool = False) -> PageData:
    teacher = identify(school(), device).teacher
    own = list_classes(Teacher(school(), device)) if teacher else []
    socket = "/room?alone" if alone else "/room"
    return {
        "socket": socket,
        "teacher": teacher,
        "code": own[0].code if own else "",
        "pages": pages,
    }


def show_room(alone: bool = False) -> None:
    data = json.dumps(page_data(visit.device(), st.session_state["pages"], alone))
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

    alone = "alone" in socket.query_params
    await socket.accept()
    try:
        with switchboard().connected(device, send, alone) as tab:
            tasks = [asyncio.create_task(speak()), asyncio.create_task(listen(tab))]
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
    except Problem as problem:
        signed_in = identify(school(), device, alone).student
        with suppress(WebSocketDisconnect):
            await socket.send_text(
                json.dumps({"problem": str(problem)}) if signed_in else SIGNED_OUT
            )


ROUTES = [WebSocketRoute("/room", room_socket)]
