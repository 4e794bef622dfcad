"""Simulated students on the app's real WebSockets."""

import asyncio
import json
import secrets
import time
from collections.abc import Sequence
from random import Random
from typing import Any

import httpx
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

from turing.ui.web import COOKIE

# Model-written small talk, put together at random so that prompts do not repeat.
OPENINGS = ["do you like", "what do you think of", "i love", "i cant stand", "who else is into"]
TOPICS = ["pizza", "football", "maths", "minecraft", "cats", "rain", "camping", "horror films"]
ENDINGS = ["", "", " lol", " honestly", " so much", " these days"]
SECONDS_A_LINE = 15
RUSH_SECONDS = 10
"""Everyone arrives, and later votes, within this time."""
NEVER = float("inf")


class Client:
    """Arrives, and writes a line now and then."""

    def __init__(self, number: int) -> None:
        self.number, self.rng = number, Random(number)
        self.cookie = secrets.token_urlsafe(24)
        self.sent: dict[tuple[Any, ...], float] = {}
        self.seen: dict[tuple[Any, ...], float] = {}
        """When each line was sent and first seen, by its room and then what marks it out there."""
        self.rooms: set[Any] = set()

    def dial(self, path: str) -> connect:
        return connect(
            f"ws://127.0.0.1:{self.port}/{path}",
            additional_headers={"Cookie": f"{COOKIE}={self.cookie}"},
            proxy=None,
            open_timeout=60,
            ping_interval=None,
        )

    async def visit(self, port: int, done: asyncio.Event) -> None:
        await asyncio.sleep(self.rng.uniform(0, RUSH_SECONDS))
        self.port, self.arrived_at = port, time.time()
        async with asyncio.TaskGroup() as group:
            jobs = [group.create_task(job()) for job in (self.follow, self.talk)]
            await done.wait()
            for job in jobs:
                job.cancel()

    async def talk(self) -> None:
        while True:
            await asyncio.sleep(self.rng.uniform(0.3, 1.7) * SECONDS_A_LINE)
            await self.say("{} {}{}".format(*map(self.rng.choice, (OPENINGS, TOPICS, ENDINGS))))

    async def follow(self) -> None:
        """Keep up with the room."""
        raise NotImplementedError

    async def say(self, text: str) -> None:
        raise NotImplementedError


class Student(Client):
    """Does what the room element does, from the join form on."""

    def __init__(self, number: int, code: str = "") -> None:
        super().__init__(number)
        self.code = code
        self.outbox: list[dict[str, Any]] = []
        self.flushed_at = 0.0
        self.room: dict[str, Any] = {}
        self.joining = NEVER
        self.voting: dict[int, float] = {}
        """Seconds from the press of the button to the screen that confirms it."""
        self.voted_at: dict[int, float] = {}
        self.refusals: set[str] = set()

    async def join(self) -> None:
        site, cookies = f"http://127.0.0.1:{self.port}", {COOKIE: self.cookie}
        # Reading the certificates, which plain HTTP never uses, would take longer than joining.
        plain = {"verify": False, "trust_env": False, "timeout": 60}
        async with httpx.AsyncClient(base_url=site, cookies=cookies, **plain) as web:
            await web.get("/")
            async with self.dial("room") as line:
                await line.recv()
            move = {"class_code": self.code, "name": f"Simulated {self.number}"}
            assert (await web.post("/join/join", json=move)).json() == {}

    async def follow(self) -> None:
        await self.join()
        async with self.dial("room") as self.line, asyncio.TaskGroup() as self.errands:
            async for frame in self.line:
                if screen := json.loads(frame).get("screen"):
                    self.read(screen)
                if time.time() > self.flushed_at + 10:
                    await self.flush()

    async def flush(self) -> None:
        self.flushed_at = time.time()
        await self.line.send(json.dumps(self.outbox))

    async def send(self, kind: str, **move: Any) -> None:
        ticket = secrets.token_hex(8)
        self.outbox.append({"kind": kind, "round": self.room["round"], "ticket": ticket, **move})
        await self.flush()

    def read(self, screen: dict[str, Any]) -> None:
        now, answers = time.time(), screen["answers"]
        self.joining = min(self.joining, now - self.arrived_at)
        self.refusals.update(filter(None, answers.values()))
        self.outbox = [move for move in self.outbox if move["ticket"] not in answers]
        self.room = room = screen["room"] or {}
        if not room:
            return
        number, self.place = room["round"], (room["round"], *room["players"])
        self.rooms.add(self.place)
        for _, speaker, text, _ in room["lines"]:
            self.seen.setdefault((self.place, speaker, text), now)
        if room["mayJudge"] and number not in self.voting:
            self.voting[number] = NEVER
            self.errands.create_task(self.vote(number))
        elif room["verdict"] and self.voting[number] == NEVER:
            self.voting[number] = now - self.voted_at[number]

    async def vote(self, number: int) -> None:
        await asyncio.sleep(self.rng.uniform(0, RUSH_SECONDS))
        self.voted_at[number] = time.time()
        await self.send("judge", verdict={"accused": None, "confidence": 75})

    async def say(self, text: str) -> None:
        if self.room.get("phase") == "chat" and time.time() < self.room["deadline"] - 3:
            key = self.place, self.room["me"], text
            if key not in self.sent:
                self.sent[key] = time.time()
                await self.send("say", text=text)


class PlainStudent(Client):
    """One of three in a room of plain_page.py."""

    def __init__(self, number: int, until: float) -> None:
        super().__init__(number)
        self.room, self.box, self.until = number // 3, "", until
        self.rooms.add(self.room)

    def rerun(self) -> BackMsg:
        message = BackMsg()
        message.rerun_script.query_string = f"room={self.room}&me=player{self.number}"
        return message

    async def poll(self) -> None:
        while True:
            await self.link.send(self.rerun().SerializeToString())
            await asyncio.sleep(1)

    async def follow(self) -> None:
        async with self.dial("_stcore/stream") as self.link, asyncio.TaskGroup() as group:
            group.create_task(self.poll())
            async for frame in self.link:
                element = ForwardMsg.FromString(frame).delta.new_element
                self.box = element.chat_input.id or self.box
                self.seen.setdefault((self.room, element.markdown.body), time.time())

    async def say(self, text: str) -> None:
        if self.box and self.until - time.time() > RUSH_SECONDS:
            text, message = f"{text} {self.number} {len(self.sent)}", self.rerun()
            message.rerun_script.widget_states.widgets.add(id=self.box).chat_input_value.data = text
            self.sent[self.room, text] = time.time()
            await self.link.send(message.SerializeToString())


def gather(clients: Sequence[Client], port: int, meanwhile: Any) -> Any:
    """Keep the clients on the app while `meanwhile()` runs in a thread, and return its result."""

    async def everyone() -> Any:
        done = asyncio.Event()
        async with asyncio.TaskGroup() as group:
            for client in clients:
                group.create_task(client.visit(port, done))
            result = await asyncio.to_thread(meanwhile)
            done.set()
        return result

    return asyncio.run(everyone())


def delays(clients: Sequence[Client]) -> list[float]:
    """Seconds from each Send until each roommate saw it."""
    inside: dict[Any, list[Client]] = {}
    for client in clients:
        for room in client.rooms:
            inside.setdefault(room, []).append(client)
    return [NEVER for client in clients if not client.rooms] + [
        reader.seen.get(line, NEVER) - sent_at
        for sender in clients
        for line, sent_at in sender.sent.items()
        for reader in inside[line[0]]
        if reader is not sender
    ]


def p95(values: Sequence[float]) -> float:
    """At most 99, which stands for never."""
    return round(min(99, sorted(values)[int(0.95 * len(values))]), 2) if values else 99
