"""Can a whole class use the bot lab at once, and do live rounds still come first?

Needs Ollama with the default model, and a quiet machine. An argument runs just that part.

waits: thirty students on the real app, each with a different persona, press Send together.
live: a round with a bot in each of five rooms, alone and then beside thirty busy lab students.
"""

import asyncio
import json
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

from crowd import ENDINGS, NEVER, OPENINGS, TOPICS, Client, gather
from sqlmodel import col, select
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from turing.bots import cost, form
from turing.bots.persona import builtin_personas
from turing.classroom import gate
from turing.classroom.experiments.session import LabSession
from turing.classroom.hosting.opening import open_school
from turing.classroom.people import classes, devices
from turing.classroom.people.joining import Join, Visitor
from turing.classroom.people.learner import Learner
from turing.classroom.people.teacher import Teacher
from turing.classroom.play import rounds
from turing.classroom.school import School
from turing.features.lab import own_bots, tryouts
from turing.game.moves import Say
from turing.llm.settings import DEFAULT_MODEL, ModelSettings, save_settings
from turing.store.tables import CauseRow, MessageRow, SeatRow

sys.path.append(str(Path(__file__).resolve().parents[1]))
from tests.browser.driving import App

STUDENTS, TARGET = 30, 45
PLAYERS, ROUND_SECONDS = 5, 80
QUESTION = "that lesson went on for ages"
HOBBIES = ["chess", "baking", "hockey", "anime", "drums", "lego", "surfing", "coding", "karate"]
TRAITS = ["is shy", "never stops joking", "is always tired", "argues a lot", "is a show-off"]
LINES = ["no way", "thats so random", "cant be bothered", "fair enough", "wait really", "ugh same"]


def persona_text(number: int) -> str:
    """Most start from a blank. One in five copies the flagship, and one in ten instructs."""
    rng = Random(number)
    source = next(iter(form.starting_points().values())) if number % 5 == 1 else form.BLANK
    hobby, other = rng.sample(HOBBIES, 2)
    background = (
        f"($me {rng.choice(TRAITS)}, has done {hobby} for {number + 2} months, and hates {other})"
    )
    source = form.with_value(source, "background", background)
    source = form.with_value(source, "examples", rng.sample(LINES, 3))
    return form.with_value(source, "prompt.style", "instruct") if number % 10 == 2 else source


@contextmanager
def school_with_model(home: Path) -> Iterator[tuple[School, str]]:
    home.mkdir()
    save_settings(home, ModelSettings(DEFAULT_MODEL))
    with open_school(home) as school:
        if not school.models.wait_ready(200):
            sys.exit(school.models.health().message)
        yield school, devices.sign_in(school, devices.issue_sign_in(school))


def enrol(school: School, teacher: str, cookies: list[str]) -> int:
    taught = classes.create_class(Teacher(school, teacher), "Benchmark")
    for number, cookie in enumerate(cookies):
        gate.play(school, Visitor(cookie), Join(taught.code, f"Simulated {number}"))
    return taught.id


class LabStudent(Client):
    """Opens the test chat, polls on the page's timers, and sends one line when told to."""

    def __init__(self, number: int) -> None:
        super().__init__(number)
        self.timers, self.widgets, self.page = {}, {}, ""
        self.press, self.pressed_at, self.wait, self.by_model = False, 0.0, NEVER, False

    def message(self) -> BackMsg:
        message = BackMsg()
        message.rerun_script.page_name, message.rerun_script.query_string = "lab", ""
        message.rerun_script.page_script_hash = self.page
        return message

    async def follow(self) -> None:
        async with self.dial("_stcore/stream") as self.link, asyncio.TaskGroup() as group:
            await self.link.send(self.message().SerializeToString())
            group.create_task(self.poll())
            async for frame in self.link:
                await self.hear(ForwardMsg.FromString(frame))

    async def poll(self) -> None:
        while True:
            await asyncio.sleep(0.1)
            for fragment, (every, due) in list(self.timers.items()):
                if time.time() >= due:
                    self.timers[fragment], message = (every, time.time() + every), self.message()
                    message.rerun_script.fragment_id = fragment
                    message.rerun_script.is_auto_rerun = True
                    await self.link.send(message.SerializeToString())

    async def hear(self, message: ForwardMsg) -> None:
        element, timer = message.delta.new_element, message.auto_rerun
        self.page = message.navigation.page_script_hash or self.page
        for fragment in message.stop_auto_rerun.fragment_ids:
            self.timers.pop(fragment, None)
        if timer.fragment_id:
            self.timers[timer.fragment_id] = timer.interval, time.time() + timer.interval
        for widget in (element.text_input, element.button):
            self.widgets[widget.label] = widget.id
        if 'class="said bot"' in element.html.body and self.wait == NEVER:
            self.wait = time.time() - self.pressed_at
            self.by_model = 'data-stand-in="False"' in element.html.body

    async def talk(self) -> None:
        while not self.press:
            await asyncio.sleep(0.02)
        message, self.pressed_at = self.message(), time.time()
        states = message.rerun_script.widget_states.widgets
        states.add(id=self.widgets["Your message"], string_value=QUESTION)
        states.add(id=self.widgets["Send"], trigger_value=True)
        await self.link.send(message.SerializeToString())


def waits(home: Path) -> dict[str, Any]:
    crowd = [LabStudent(number) for number in range(STUDENTS)]
    with school_with_model(home) as (school, teacher):
        enrol(school, teacher, [student.cookie for student in crowd])
        for student in crowd:
            own_bots.create(Learner(school, student.cookie), persona_text(student.number))
        # The baseline is the thesis's prompt. It also empties the model's own cache.
        request = cost.request_in(cost.example_chat(time.time()), builtin_personas()["role-player"])
        thesis = school.models.ask(request).seconds

    def press_together() -> None:
        deadline = time.time() + 160
        while not all("Send" in student.widgets for student in crowd) and time.time() < deadline:
            time.sleep(0.2)
        for student in crowd:
            student.press = True
        while any(student.wait == NEVER for student in crowd) and time.time() < deadline:
            time.sleep(0.2)

    app = App(home).start()
    try:
        gather(crowd, app.port, press_together)
    finally:
        app.stop()
    seconds = sorted(round(student.wait, 1) for student in crowd)
    by_model = sum(student.by_model for student in crowd)
    return {
        "median": round(median(seconds), 1),
        "first": seconds[0],
        "last": seconds[-1],
        "by_model": by_model,
        "one_reply_to_the_thesis_prompt": round(thesis, 1),
        "met": median(seconds) < TARGET and by_model >= 0.9 * STUDENTS,
    }


def play_round(school: School, teacher: str, lab: list[str]) -> dict[str, Any]:
    players, rng = [devices.new_token() for _ in range(PLAYERS)], Random(0)
    class_id = enrol(school, teacher, players)
    setup = rounds.Setup("duel", minutes=ROUND_SECONDS / 60, bot_chance=1)
    benches, lab_lines = [LabSession(Learner(school, device)) for device in lab], 0
    # The longest prompts are already waiting when the round begins.
    personas = [builtin_personas()["role-player"]] * 3
    personas += [own_bots.as_persona(persona_text(number)) for number in range(3, STUDENTS)]
    for tick in range(ROUND_SECONDS + rounds.GET_READY_SECONDS + 1):
        for session, persona in zip(benches, personas, strict=False):
            if not (talk := tryouts.current(session, "talk").talk).is_waiting(school.clock()):
                lab_lines += bool(talk.answers)
                tryouts.say(session, "talk", persona, small_talk(rng))
        time.sleep(1)
        if not tick:
            rounds.start_round(Teacher(school, teacher, class_id), setup)
        round = school.latest_round(class_id)
        for device in players:
            seat = round.students[devices.require_member(school, device).id]
            view = school.view(round, seat)
            if view.turn and view.turn.alias == view.me and rng.random() < 0.25:
                move = Say(small_talk(rng), devices.new_token())
                gate.play(school, gate.Student(device, round.id), move)
    time.sleep(1)
    with school.store.read() as session:
        seats = col(SeatRow.id).in_(round.seats)
        missed = sum(session.exec(select(SeatRow.missed).where(seats)))
        said = select(MessageRow.at, CauseRow.record).join(CauseRow).join(SeatRow).where(seats)
        lines = session.exec(said).all()
    late = sum(at > cause["planned_at"] + 2 for at, cause in lines)
    by_model = sum(cause["source"] == "model" for _, cause in lines)
    found = {"lines": len(lines), "by_model": by_model, "late": late, "missed": missed}
    return found | {"lab_replies": lab_lines}


def small_talk(rng: Random) -> str:
    return "{} {}{}".format(*map(rng.choice, (OPENINGS, TOPICS, ENDINGS)))


def live(home: Path) -> dict[str, Any]:
    with school_with_model(home) as (school, teacher):
        lab = [devices.new_token() for _ in range(STUDENTS)]
        enrol(school, teacher, lab)
        alone, beside = play_round(school, teacher, []), play_round(school, teacher, lab)
        school.lab.forget()
    no_worse = beside["late"] + beside["missed"] <= alone["late"] + alone["missed"]
    met = no_worse and beside["by_model"] > 0 and beside["lab_replies"] > 0
    return {"alone": alone, "beside_the_lab": beside, "met": met}


PARTS = {"waits": waits, "live": live}

if __name__ == "__main__":
    if not set(sys.argv[1:]) <= set(PARTS):
        sys.exit(f"Give no argument, or one of: {', '.join(PARTS)}")
    with tempfile.TemporaryDirectory() as folder:
        results = {name: PARTS[name](Path(folder, name)) for name in sys.argv[1:] or PARTS}
    print(json.dumps(results | {"met": all(result["met"] for result in results.values())}))
