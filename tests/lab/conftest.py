import time

import pytest

from tests.classroom.lesson import Lesson
from tests.classroom.played import end_chat, join_as, reveal
from turing.classroom.experiments.session import LabSession
from turing.classroom.gate import Bot, play
from turing.classroom.people import devices
from turing.classroom.people.learner import Learner
from turing.features.lab import contest, own_bots, tryouts
from turing.game.moves import Say


class Lab:
    """A class whose students use the lab."""

    def __init__(self, lesson):
        self.lesson = lesson
        self.zelda, self.yusuf = join_as(lesson, "Zelda Quirk"), join_as(lesson, "Yusuf Vance")

    @property
    def school(self):
        return self.lesson.school

    def learner(self, device):
        return self.lesson.learner(device)

    def version(self, device, rest="", title="Llama fan", kind="scripted"):
        source = f'title = "{title}"\nabout = "A test."\nkind = "{kind}"\n{rest}'
        learner = self.learner(device)
        return own_bots.save(learner, own_bots.create(learner, source))

    def enter(self, device, rest="", **details):
        Learner(self.school, device).play(contest.Submit(self.version(device, rest, **details).id))
        entry = contest.my_entries(Learner(self.school, device))[0].row
        self.lesson.as_teacher(contest.approve, entry.id)
        return contest.my_entries(Learner(self.school, device))[0].row

    def room_of(self, device):
        return self.lesson.round.students[self.lesson.student(device).id].room_id

    def bot_with(self, device):
        seats = self.lesson.round.seats.values()
        return next(s for s in seats if s.room_id == self.room_of(device) and s.persona_id)

    def play(self, said="my pet is a quokka", answer="no way", accuse=False, **cause):
        """Each of the two chats with a bot, which answers twice, and judges it."""
        lesson = self.lesson
        lesson.start(bot_chance=1, levels=[2])
        record = {"source": "model", "prompt": f"Kai: {said}", "raw": answer, **cause}
        for device in (self.zelda, self.yusuf):
            bot = Bot(lesson.round.id, self.bot_with(device).id, record)
            for ours, theirs in ((said, answer), ("what else is new", "not much")):
                lesson.now += 5
                lesson.say(device, ours)
                lesson.now += 5
                play(self.school, bot, Say(theirs, devices.new_token()))
        end_chat(lesson)
        for device in (self.zelda, self.yusuf):
            lesson.judge(device, self.bot_with(device).alias if accuse else None)
        reveal(lesson)

    def chat(self, device, persona, text):
        """The bot's answer in the chat beside the editor."""
        session = LabSession(self.learner(device))
        tryouts.say(session, "x", persona, text)
        return tryouts.current(session, "x").talk.answer()

    @staticmethod
    def finish(experiment):
        deadline = time.monotonic() + 60
        while experiment.running:
            assert time.monotonic() < deadline
            time.sleep(0.01)
        assert not experiment.problem
        return experiment


@pytest.fixture
def lab(tmp_path):
    lab = Lab(Lesson(tmp_path / "classroom.db"))
    yield lab
    lab.school.store.close()
