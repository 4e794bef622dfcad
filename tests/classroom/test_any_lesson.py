"""Whatever a class and its teacher do, in any order, these things hold."""

import json
import tempfile
from contextlib import suppress
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from tests.classroom.lesson import Lesson
from turing.classroom.people import devices
from turing.classroom.play import controls
from turing.classroom.play.runner import Runner
from turing.game.moves import Leave, Refused
from turing.game.room import Mark

ORDER = ["waiting", "chat", "verdict", "reveal"]
someone = st.integers(0, 20)


class AnyLesson(RuleBasedStateMachine):
    @initialize(students=st.integers(1, 6), seed=st.integers(0, 99))
    def arrive(self, students, seed):
        self.folder = tempfile.TemporaryDirectory()
        self.lesson = Lesson(Path(self.folder.name, "classroom.db"), seed)
        self.students = self.lesson.join(students)
        self.said, self.judged, self.reached = {}, set(), {}

    def teardown(self):
        if hasattr(self, "lesson"):
            self.lesson.school.store.close()
            self.folder.cleanup()

    def seated(self, number):
        device = self.students[number % len(self.students)]
        return device, self.lesson.room(device)

    @rule()
    def join_late(self):
        self.students += self.lesson.join()

    @rule(format=st.sampled_from(["group", "group", "duel", "interview", "imitation"]))
    def start(self, format):
        with suppress(Refused):
            self.lesson.start(format=format, minutes=2, levels=(2,))

    @rule(number=someone, twice=st.booleans())
    def say(self, number, twice):
        device, room = self.seated(number)
        if room:
            said, ticket = self.said.setdefault((device, room["round"]), []), devices.new_token()
            text, side = f"line {len(said)}", next(iter(room["suspects"]), None)
            with suppress(Refused):
                self.lesson.say(device, text, ticket, side)
                assert room["phase"] == "chat" and not room["pausedAt"]
                said.append(text)
                if twice:
                    self.lesson.say(device, text, ticket, side)

    @rule(number=someone)
    def leave(self, number):
        with suppress(Refused):
            self.lesson.move(self.seated(number)[0], Leave())

    @rule(number=someone)
    def judge(self, number):
        device, room = self.seated(number)
        if room:
            marks = [Mark(each, "unsure") for each in room["suspects"]]
            with suppress(Refused):
                self.lesson.judge(device, marks=tuple(marks * (room["question"] == "marks")))
                assert room["mayJudge"] or room["verdict"]
                self.judged.add((device, room["round"]))

    @rule(control=st.sampled_from([controls.add_time, controls.end_chat, controls.reveal_now]))
    def steer(self, control):
        with suppress(Refused):
            self.lesson.as_teacher(control)

    @rule(paused=st.booleans())
    def pause(self, paused):
        with suppress(Refused):
            self.lesson.as_teacher(controls.set_paused, paused)

    @rule(seconds=st.sampled_from([1, 1, 5, 20, 61, 600]))
    def let_time_pass(self, seconds):
        self.lesson.now += seconds
        self.lesson.wait(1, Runner(self.lesson.school))

    @rule()
    def restart(self):
        before = [self.lesson.room(device) for device in self.students]
        self.lesson.restart()
        assert [self.lesson.room(device) for device in self.students] == before

    @invariant()
    def nothing_acknowledged_is_lost_and_no_room_spoils_another(self):
        revealed = {}
        for device in self.students:
            if not (room := json.loads(json.dumps(self.lesson.room(device)))):
                continue
            seat, step = (device, room["round"]), ORDER.index(room["phase"])
            mine = [text for _, speaker, text, _ in room["lines"] if speaker == room["me"]]
            assert mine == self.said.get(seat, [])
            assert bool(room["verdict"]) == (seat in self.judged)
            assert step >= self.reached.get(seat, 0)
            self.reached[seat] = step
            assert bool(room["reveal"]) == (room["phase"] == "reveal")
            assert revealed.setdefault(room["round"], bool(room["reveal"])) == bool(room["reveal"])


TestAnyLesson = AnyLesson.TestCase
TestAnyLesson.settings = settings(max_examples=20, stateful_step_count=40)
