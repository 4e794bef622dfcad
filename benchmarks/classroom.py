"""How many students fit on this computer, beside a plain Streamlit chat?

Needs Chromium and a quiet machine, and Ollama with the default model for the part `model`.
An argument runs one part: `plain`, `model` or a number of students.
"""

import json
import os
import re
import shutil
import sqlite3
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import httpx
import psutil
from crowd import NEVER, PlainStudent, Student, delays, gather, p95
from playwright.sync_api import Error, expect, sync_playwright

sys.path.append(str(Path(__file__).resolve().parents[1]))
from tests.browser import driving
from turing.classroom.show.steps import DRUM_ROLL_SECONDS

BOUND = 1.5
REAL_BROWSERS, PATIENCE_MS = 2, 120_000
PLAIN_SIZES, SIZES = (9, 12, 15, 18, 24, 30, 45), (150, 300, 500)

Result = dict[str, Any]


@contextmanager
def app_with(**environment: str) -> Iterator[driving.App]:
    with tempfile.TemporaryDirectory() as folder:
        app = driving.App(Path(folder, "home"), **environment).start()
        try:
            yield app
        finally:
            app.stop()


def no_model() -> dict[str, str]:
    return {"OLLAMA_HOST": f"127.0.0.1:{driving.free_port()}", "PATH": ""}


class Host:
    """The console, the projector and a few students, in real browsers."""

    def __init__(self, app: driving.App) -> None:
        self.app = app
        expect.set_options(timeout=PATIENCE_MS)
        self.playwright = sync_playwright().start()
        self.browser = driving.launch(self.playwright, driving.find_chromium())
        self.teacher = driving.Teacher(self.browser, app, driving.LAPTOP, listening=False)
        self.teacher.page.set_default_timeout(PATIENCE_MS)
        self.teacher.sign_in()
        self.teacher.make_class()
        self.teacher.context.new_page().goto(f"{app.url}/projector")
        self.students = []
        for number in range(REAL_BROWSERS):
            self.students.append(driving.Student(self.browser, app, driving.PHONE, listening=False))
            self.students[-1].join(self.teacher.code, f"Browser {number}")

    def play(self, students: int, minutes: int) -> None:
        """One round, and its show. A press that misses is tried again shortly."""
        page, started = self.teacher.page, time.time()
        self.teacher.go("Today", "Free round")
        self.teacher.open_more()
        slider = page.get_by_role("slider", name="Minutes of chat")
        for key in ["Home", *["ArrowRight"] * (minutes - 1)]:
            slider.press(key)
        self.teacher.settle()
        self.teacher.start(students)
        for student in self.students:
            student.page.set_default_timeout(PATIENCE_MS)
            student.say("hello")
            student.page.set_default_timeout(10_000)
        onward = page.get_by_role("button", name=re.compile("^Next: |^End the show"))
        steps = "select step from show order by round_id desc limit 1"
        while self.app.query(steps) != [("over",)]:
            assert time.time() < started + minutes * 60 + 400, "the round never ended"
            page.wait_for_timeout(2000)
            with suppress(Error):
                for student in self.students:
                    if student.button("Send verdict").is_visible():
                        student.send_verdict()
                if onward.count():
                    onward.first.click(timeout=5000)
                    page.wait_for_timeout(DRUM_ROLL_SECONDS * 1000)

    def close(self) -> None:
        self.playwright.stop()


def lesson(students: int, minutes: int = 1, rounds: int = 1, **environment: str) -> Result:
    # Playwright stays on the thread that started it.
    with app_with(**environment) as app, ThreadPoolExecutor(1) as thread:
        host, process = thread.submit(Host, app).result(), psutil.Process(app.process.pid)
        crowd = [Student(n, host.teacher.code) for n in range(students - REAL_BROWSERS)]

        def play() -> list[int]:
            megabytes = []
            for _ in range(rounds):
                thread.submit(host.play, students, minutes).result()
                megabytes.append(round(process.memory_info().rss / 1e6))
                print(f"{megabytes[-1]} MB after round {len(megabytes)}", file=sys.stderr)
            return megabytes

        process.cpu_percent()
        try:
            megabytes = gather(crowd, app.port, play)
        finally:
            thread.submit(host.close).result()
        seen, voting = delays(crowd), [s for each in crowd for s in each.voting.values()]
        (verdicts,), (by_model,) = app.query(
            "select count(*) from verdict union all "
            "select count(*) from cause where record ->> 'source' = 'model'"
        )
        return {
            "students": students,
            "send_to_seen_p95": p95(seen),
            "deliveries": len(seen),
            "lost": seen.count(NEVER) + students * rounds - verdicts,
            "refusals": sorted(set().union(*(each.refusals for each in crowd))),
            "join_p95": p95([each.joining for each in crowd]),
            "vote_p95": p95(voting),
            "lines_by_model": by_model,
            "app_cpu_percent": process.cpu_percent(),
            "megabytes": megabytes,
        }


def plain(students: int) -> Result:
    """The page is copied, so that it runs without this project's Streamlit settings."""
    with tempfile.TemporaryDirectory() as folder:
        store, port = Path(folder, "plain.db"), driving.free_port()
        with closing(sqlite3.connect(store)) as db, db:
            db.execute("create table message (room text, speaker text, text text)")
            earlier = [(n // 30, "player", f"earlier line {n}") for n in range(10 * students)]
            db.executemany("insert into message values (?, ?, ?)", earlier)
        page = shutil.copy(Path(__file__).with_name("plain_page.py"), folder)
        flags = ["--server.headless=true", "--logger.hideWelcomeMessage=true"]
        flags += ["--server.address=127.0.0.1", f"--server.port={port}"]
        server = psutil.Popen(
            [sys.executable, "-m", "streamlit", "run", page, *flags],
            cwd=folder,
            env=os.environ | {"PLAIN_STORE": str(store)},
            stdout=sys.stderr,
        )
        try:
            driving.wait_until(lambda: driving.answers(port))
            crowd = [PlainStudent(n, time.time() + 50) for n in range(students)]
            gather(crowd, port, lambda: time.sleep(50))
        finally:
            server.kill()
    seen = delays(crowd)
    return {"students": students, "send_to_seen_p95": p95(seen), "lost": seen.count(NEVER)}


def ceiling(measure: Any, sizes: tuple[int, ...], lossless: bool) -> tuple[int, list[Result]]:
    """The largest size before the first that misses the bound."""
    held, results = 0, []
    for size in sizes:
        results.append(result := measure(size))
        print(result, flush=True)
        if result["send_to_seen_p95"] > BOUND or (lossless and result["lost"]):
            break
        held = size
    return held, results


def with_model() -> Result:
    result = lesson(30, minutes=3)
    quick = result["send_to_seen_p95"] <= 1 and not result["lost"]
    return result | {"met": quick and result["lines_by_model"] > 0}


def first_page_after_restart() -> float:
    with app_with(**no_model()) as app:
        app.kill()
        started = time.monotonic()
        app.start()
        httpx.get(f"http://127.0.0.1:{app.port}/", trust_env=False).raise_for_status()
        return round(time.monotonic() - started, 1)


def everything() -> Result:
    baseline, plain_runs = ceiling(plain, PLAIN_SIZES, lossless=False)
    ours, runs = ceiling(lambda size: lesson(size, **no_model()), SIZES, lossless=True)
    model, restart = with_model(), first_page_after_restart()
    return {
        "plain_holds": baseline,
        "we_hold": ours,
        "plain": plain_runs,
        "ours": runs,
        "with_model": model,
        "restart_seconds": restart,
        "met": ours >= min(SIZES[-1], 30 * baseline) and model["met"] and restart <= 5,
    }


def main(part: str = "") -> Result:
    if part == "plain":
        return {"plain_holds": ceiling(plain, PLAIN_SIZES, lossless=False)[0]}
    if part.isdecimal():
        return lesson(int(part), **no_model())
    return with_model() if part == "model" else everything()


if __name__ == "__main__":
    print(json.dumps(main(*sys.argv[1:])))
