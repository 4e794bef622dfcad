"""Is every page and command as quick with ten school years in the store as with none?"""

import asyncio
import json
import os
import sqlite3
import subprocess
import sys
import tempfile
import time
import timeit
from contextlib import closing
from importlib.resources import files
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

import nbformat
import psutil
from classroom import driving, no_model
from crowd import ENDINGS, OPENINGS, TOPICS
from nbclient import NotebookClient
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

from app import LEARNER_PAGES, TEACHER_PAGES
from tests.classroom.lesson import Lesson
from turing.classroom.hosting.opening import STORE_FILE
from turing.classroom.people import classes
from turing.classroom.people.teacher import Teacher
from turing.classroom.results.gradebook import gradebook, members
from turing.classroom.school import School
from turing.classroom.screen.switchboard import Switchboard, Tab
from turing.features.lessons.quiz import LESSON as QUIZ
from turing.features.lessons.tables import ProgressRow
from turing.folders import kit_folder
from turing.learning import mirror
from turing.learning.unit.lessons import lessons
from turing.learning.unit.quiz import quiz
from turing.store.database import Store
from turing.ui.markup import render
from turing.ui.web import COOKIE

CLASSES, STUDENTS, ROUNDS = 200, 30, 25
"""About ten rooms a round, and so a million messages."""
POLLS = 200
CHAT = '{"name": "Noor", "chat": [{"speaker": "Tom", "text": "hi"}]}\n'
COMMANDS = {
    "export": (["export", "9B", "out"], ""),
    "rehearse": (["rehearse", "--format", "group", "--students", "30", "--fast"], ""),
    "filter": (["filter"], "kill the dragon\n"),
    "eliza": (["eliza"], "i am tired\n"),
    "reply": (["reply", "--persona", "detective"], CHAT),
    "persona": (["persona", "check", str(kit_folder() / "personas" / "default.toml")], ""),
    "benchmark": (["benchmark", "eliza", "detective", "--class", "9B"], ""),
    "mirror": (["mirror", "score", str(files(mirror) / "data/recorded/trials.csv")], ""),
    "lessons": (["lessons", "notebooks", "--copy-only"], ""),
}
# For each table, its columns that hold an id or must be unique.
COPIED = {
    "class": "id code",
    "round": "id class_id",
    "student": "id class_id round_id return_code",
    "room": "id round_id",
    "seat": "id room_id student_id",
    "message": "id room_id seat_id",
    "cause": "message_id",
    "verdict": "seat_id",
    "progress": "id student_id",
}


def fill(path: Path, rounds: int, copies: int) -> tuple[str, str]:
    """Play one class, then copy it. Returns the teacher's cookie and a student's."""
    lesson, rng = Lesson(path), Random(0)
    lesson.now = time.time() - 400 * rounds
    students = lesson.join(STUDENTS)
    for _ in range(rounds):
        lesson.start(levels=(2,), minutes=5)
        for _ in range(5):
            for device in students:
                lesson.say(device, "{} {}{}".format(*map(rng.choice, (OPENINGS, TOPICS, ENDINGS))))
            lesson.wait(35)
        lesson.now = lesson.round.times.chat_ends_at
        for device in students:
            if lesson.room(device)["mayJudge"]:
                lesson.judge(device, rng.choice([None, *lesson.room(device)["suspects"]]))
        lesson.now += 90
    lesson.now = time.time()
    lesson.as_teacher(classes.open_class)
    do_the_unit(lesson)
    lesson.school.store.close()
    with closing(sqlite3.connect(path)) as db, db:
        for table, keys in COPIED.items():
            names = [row[1] for row in db.execute(f"pragma table_info('{table}')")]
            values = [copied(name, keys.split(), table) for name in names]
            db.execute(f"create temp table first as select * from '{table}'")
            for number in range(1, copies):
                query = f"insert into '{table}' select {', '.join(values)} from first"
                db.execute(query, {"n": number})
            db.execute("drop table first")
    return lesson.device, students[0]


def do_the_unit(lesson: Lesson) -> None:
    """Every student has done every task and the quiz, and has been marked."""
    work: list[dict[str, Any]] = [
        {"lesson": QUIZ, "task": key, "tries": [each.answer.text]} for key, each in quiz().items()
    ]
    for key, each in lessons().items():
        for task in each.tasks.values():
            written = {"text": "My answer. " * 30, "mark": 1} if task in each.written else {}
            tries = [choice.text for choice in getattr(task, "choices", [])]
            work.append({"lesson": key, "task": task.key, "tries": tries, **written})
    with lesson.teacher.writing() as session:
        for student in members(lesson.teacher):
            done = {"student_id": student.id, "done": True, "at": lesson.now}
            session.add_all(ProgressRow(**row, **done) for row in work)


def gradebook_cpu_seconds(path: Path, device: str) -> float:
    """Its first reading and drawing, with nothing remembered."""
    with closing(Store(path)) as store:
        started = time.process_time()
        render("gradebook", book=gradebook(Teacher(School(store), device, 1)))
        return round(time.process_time() - started, 2)


def copied(column: str, keys: list[str], table: str) -> str:
    if column in keys:
        return f"{column} || :n" if column.endswith("code") else f"{column} + :n * 1000000"
    changed = {"name": "name || :n", "opened_at": "opened_at - :n"} if table == "class" else {}
    return changed.get(column, f'"{column}"')


async def run_page(port: int, cookie: str, path: str) -> float:
    address, headers = f"ws://127.0.0.1:{port}/_stcore/stream", {"Cookie": f"{COOKIE}={cookie}"}
    message = BackMsg()
    message.rerun_script.page_name, _, message.rerun_script.query_string = path.partition("?")
    async with connect(address, additional_headers=headers, proxy=None, max_size=None) as link:
        started = time.monotonic()
        await link.send(message.SerializeToString())
        while not ForwardMsg.FromString(await link.recv()).HasField("script_finished"):
            pass
        return round(time.monotonic() - started, 2)


def poll_microseconds(path: Path, device: str) -> int:
    """For a student at the reveal, which is the costliest screen."""
    with closing(Store(path)) as store:
        board, tab = Switchboard(School(store)), Tab(device, lambda text: None)
        return round(1e6 * median(timeit.repeat(lambda: board.show(tab), repeat=POLLS, number=1)))


def measure(rounds: int, copies: int) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder, "home")
        home.mkdir()
        teacher, student = fill(home / STORE_FILE, rounds, copies)
        started = time.monotonic()
        app = driving.App(home, **no_model()).start()
        found: dict[str, Any] = {"start": round(time.monotonic() - started, 1)}
        try:
            found["messages"] = app.query("select count(*) from message")[0][0]
            # As long as a teacher takes to reach a second page.
            time.sleep(5)
            visits = [(teacher, entry[0]) for entry in TEACHER_PAGES]
            visits += [(teacher, f"students?part={part}") for part in ("Gradebook", "Marking")]
            visits += [(student, entry[0]) for entry in [("",), *LEARNER_PAGES]]
            found["pages"] = {
                path or "play": asyncio.run(run_page(app.port, cookie, path))
                for cookie, path in visits
            }
            found["megabytes"] = round(psutil.Process(app.process.pid).memory_info().rss / 1e6)
        finally:
            app.stop()
        assert not (home / "errors.log").exists(), (home / "errors.log").read_text()
        found["poll_microseconds"] = poll_microseconds(home / STORE_FILE, student)
        found["gradebook_cpu"] = gradebook_cpu_seconds(home / STORE_FILE, teacher)
        found["commands"] = {name: timed(app, *command) for name, command in COMMANDS.items()}
    return found


def timed(app: driving.App, arguments: list[str], text: str) -> float:
    started = time.monotonic()
    subprocess.run(
        [sys.executable, "-m", "turing", *arguments],
        input=text.encode(),
        stdout=subprocess.DEVNULL,
        env=os.environ | app.environment,
        cwd=app.home.parent,
        check=True,
    )
    return round(time.monotonic() - started, 1)


def notebook_seconds() -> dict[str, float]:
    """Run All on each solved notebook, with no model. They never open the store."""
    seconds = {}
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | no_model() | {"TURING_HOME": folder}
        for path in sorted((kit_folder() / "lessons" / "solutions").glob("*.ipynb")):
            started = time.monotonic()
            NotebookClient(nbformat.read(path, 4)).execute(cwd=folder, env=environment)
            seconds[path.stem] = round(time.monotonic() - started, 1)
    return seconds


if __name__ == "__main__":
    small, big = measure(1, 1), measure(ROUNDS, CLASSES)
    slowest = max(*small["pages"].values(), *big["pages"].values())
    met = (
        slowest <= 1
        and big["poll_microseconds"] <= 1.25 * small["poll_microseconds"]
        and big["start"] <= 5
    )
    found = {"one_round": small, "ten_years": big, "notebooks": notebook_seconds()}
    print(json.dumps(found | {"met": met}))
