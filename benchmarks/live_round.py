"""Thirty students on the real app, with a model-run bot in each of ten rooms.

A bot's line is on time if it is posted within 2 s of the time planned before it was written.
Lines dropped or replaced because the model could not keep up count as late.
"""

import json
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random
from typing import Any

from crowd import Student, delays, gather, p95
from sqlmodel import col, select

from turing.classroom.gate import play
from turing.classroom.hosting.opening import STORE_FILE
from turing.classroom.people import classes, devices
from turing.classroom.people.joining import Join, Visitor
from turing.classroom.people.teacher import Teacher
from turing.classroom.play import rounds
from turing.classroom.school import School
from turing.game.dealing import deal
from turing.store.database import Store
from turing.store.tables import CauseRow, MessageRow, SeatRow

sys.path.append(str(Path(__file__).resolve().parents[1]))
from tests.browser.driving import App

STUDENTS, ROOMS, MINUTES, WAIT = 30, 10, 3, 30


def prepare_round(home: Path, crowd: list[Student]) -> None:
    """Deal exactly ten rooms, for a round that starts once the app is up."""
    seed = next(s for s in range(999) if len(deal(range(STUDENTS), 1, {}, Random(s))) == ROOMS)
    home.mkdir()
    with closing(Store(home / STORE_FILE)) as store:
        school = School(store, rng=Random(seed))
        teacher = devices.sign_in(school, devices.issue_sign_in(school))
        taught = classes.create_class(Teacher(school, teacher), "Benchmark")
        for student in crowd:
            play(school, Visitor(student.cookie), Join(taught.code, f"Simulated {student.number}"))
        school.clock = lambda: time.time() + WAIT - rounds.GET_READY_SECONDS
        rounds.start_round(
            Teacher(school, teacher, taught.id), rounds.Setup(minutes=MINUTES, bot_chance=1)
        )


def measure() -> dict[str, Any]:
    browsers = [Student(number) for number in range(STUDENTS)]
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder, "home")
        prepare_round(home, browsers)
        ends_at = time.time() + WAIT + MINUTES * 60
        app = App(home).start()
        try:
            gather(browsers, app.port, lambda: time.sleep(ends_at + 3 - time.time()))
        finally:
            app.stop()
        with closing(Store(home / STORE_FILE)) as store, store.read() as session:
            bots = session.exec(select(SeatRow).where(col(SeatRow.persona_id).is_not(None))).all()
            lines = session.exec(select(MessageRow, CauseRow.record).join(CauseRow)).all()

    def lines_a_minute(bot: SeatRow) -> float:
        minutes = MINUTES - (ends_at - (bot.left_at or ends_at)) / 60
        return sum(line.seat_id == bot.id for line, _ in lines) / minutes

    missed = sum(bot.missed for bot in bots)
    on_time = sum(abs(line.at - cause["planned_at"]) <= 2 for line, cause in lines)
    # A replaced line is in `missed` already, and may have been posted on time as well.
    stand_ins = sum(cause["stand_in"] for _, cause in lines)
    share = (on_time - min(missed, stand_ins)) / (len(lines) + max(0, missed - stand_ins))
    slowest, by_model = (
        min(map(lines_a_minute, bots)),
        sum(c["source"] == "model" for _, c in lines),
    )
    return {
        "rooms": len(bots),
        "bot_lines": len(lines),
        "by_model": by_model,
        "stand_ins": stand_ins,
        "missed": missed,
        "slowest_bot_lines_a_minute": round(slowest, 2),
        "on_time": round(share, 3),
        "send_to_seen_p95": p95(delays(browsers)),
        "met": len(bots) == ROOMS and by_model > stand_ins == 0 and slowest >= 2 and share >= 0.95,
    }


if __name__ == "__main__":
    print(json.dumps(measure()))
