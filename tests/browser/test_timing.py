"""On live sockets, no field and no timing tells a bot's line from a person's."""

import asyncio
import json
import secrets
import time
from random import Random

from sklearn.metrics import roc_auc_score
from websockets.asyncio.client import connect

from tests.browser.driving import App
from tests.classroom.lesson import Lesson
from turing.ui.web import COOKIE

LINES = 40
"""Of each kind."""
TOPICS = ["tea", "my dog", "rain", "you", "school", "my mum", "maths", "summer"]
QUICK = 'title = "Quick"\nabout = "A test."\nkind = "scripted"\n[tricks]\ntyping_time = false\n'


async def duel(port, device, arrivals, bots):
    """Note when each of the partner's lines arrived, by its alias and number."""
    answered, rng = set(), Random(device)
    cookie = {"Cookie": f"{COOKIE}={device}"}
    async with connect(
        f"ws://127.0.0.1:{port}/room", additional_headers=cookie, proxy=None
    ) as line:
        async for text in line:
            if LINES <= sum(alias in bots for alias, _ in arrivals) <= len(arrivals) - LINES:
                return
            frame = json.loads(text)
            if not (room := frame.get("screen", {}).get("room")) or not room["turn"]:
                continue
            assert room["turn"][1] % 1 == 0
            number, speaker, *_ = room["lines"][-1]
            if speaker not in (None, room["me"]):
                arrivals.setdefault((speaker, number), frame["now"] - room["behind"])
            if room["turn"][0] == room["me"] and number not in answered:
                answered.add(number)
                await asyncio.sleep(rng.uniform(0.9, 1.5))
                say = {
                    "kind": "say",
                    "text": f"i like {rng.choice(TOPICS)}",
                    "round": room["round"],
                }
                await line.send(json.dumps([say | {"ticket": secrets.token_hex(8)}]))


def test_a_bots_lines_arrive_just_as_a_persons_do(home):
    home.mkdir()
    lesson = Lesson(home / "classroom.db")
    lesson.now = time.time()
    devices = lesson.join(20)
    lesson.start(format="duel", bot_chance=0.75, levels=[1], minutes=10)
    lesson.school.store.close()
    app = App(home, OLLAMA_HOST="127.0.0.1:1")
    app.query("update persona set source = ?", QUICK)
    app.start()
    seen, bots = {}, {seat.alias for seat in lesson.round.seats.values() if seat.persona_id}

    async def play():
        return await asyncio.wait_for(
            asyncio.gather(*(duel(app.port, d, seen, bots) for d in devices)), 90
        )

    try:
        asyncio.run(play())
    finally:
        app.stop()
    stored = app.query(
        "select alias, number, at, persona_id from message join seat on seat.id = seat_id"
    )
    delays = [(bool(bot), seen[who, n] - at) for who, n, at, bot in stored if (who, n) in seen]
    assert 0.25 < roc_auc_score(*zip(*delays, strict=True)) < 0.75
