"""Write tests/stores/VERSION.db and its export, which every later release must open whole.

Run it once for each release. All of the names and text in it are made up by this script.
"""

import os
import sys
import tempfile
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from turing.classroom.people.learner import Learner
from turing.classroom.people.teacher import Teacher

sys.path.append(str(Path(__file__).resolve().parents[1]))
from tests.classroom.lesson import Lesson
from tests.lab.conftest import Lab
from tests.pack_sources import install_made_up
from turing.classroom.play import exit_question, proposals, tournaments
from turing.classroom.play.rounds import Setup
from turing.classroom.records import backup, export, retention
from turing.classroom.results import releases
from turing.features.lessons import progress
from turing.features.mirror import fables, mirror_judging
from turing.features.mirror.mirror_sources import Source
from turing.features.spot import attempts
from turing.game.moves import Refused

STORES = Path(__file__).resolve().parents[1] / "tests" / "stores"


def record(home: Path) -> None:
    lesson = Lesson(home / "classroom.db")
    lab, school = Lab(lesson), lesson.school
    lab.enter(lab.zelda)
    lab.play(said="mon café ☕ is =cold, مرحبا", accuse=True)
    lesson.as_teacher(releases.release, [lab.room_of(lab.zelda)])
    lesson.as_teacher(tournaments.start, Setup(minutes=1), 1)
    lesson.wait(130)
    lesson.as_teacher(tournaments.finish)
    lesson.start(minutes=1, bot_chance=1, levels=(1, 2))
    lesson.say(lab.yusuf, "i am tired today")
    with suppress(Refused):
        lesson.say(lab.yusuf, "where do you live")
    lesson.wait(130)
    lesson.move(lab.zelda, proposals.Propose("Fibs", "🎲", "Tell a fib.", "i fly", 4, True, "Q"))
    lesson.as_teacher(exit_question.ask, "Can it think?")
    lesson.move(lab.zelda, exit_question.Answer("Not yet"))
    Learner(school, lab.zelda).play(progress.Choose("eliza", "predict", "WHY CATS"))
    lesson.move(lab.zelda, fables.WriteFable(next(iter(fables.MORALS)), "A hare ran far. " * 6))
    install_made_up("aesop", home)
    showing = mirror_judging.next_showing(Learner(school, lab.yusuf), Source.FABLES)
    lesson.move(lab.yusuf, mirror_judging.Pick(Source.FABLES, showing.pair.key, 1))
    item = attempts.next_game(Learner(school, lab.yusuf))
    lesson.move(lab.yusuf, attempts.Spot(attempts.Series.PRACTICE, item.key, None))
    lesson.as_teacher(attempts.open_after_test, True)
    retention.set_keep_days(Teacher(school, lesson.device), None)

    stem = STORES / version("turing-classroom")
    stem.parent.mkdir(exist_ok=True)
    Path(f"{stem}.db").write_bytes(backup.make_backup(Teacher(school, lesson.device)))
    Path(f"{stem}.json").write_bytes(lesson.as_teacher(export.class_json, True))
    school.store.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TURING_HOME"] = folder
        record(Path(folder))
