"""A class on a simulated clock, driven through the same functions as the pages."""

from random import Random

from turing.classroom.gate import Student, play
from turing.classroom.people import classes, devices
from turing.classroom.people.joining import Join, Visitor
from turing.classroom.people.learner import Learner
from turing.classroom.people.teacher import Teacher
from turing.classroom.play import rounds
from turing.classroom.play.runner import Runner
from turing.classroom.school import School
from turing.classroom.screen.student_screen import student_screen
from turing.game.moves import Judge, Say
from turing.game.room import Verdict
from turing.store.database import Store


class Lesson:
    def __init__(self, path, seed=0):
        self.now, self.path = 1_700_000_000.0, path
        self.school = School(Store(path), clock=lambda: self.now, rng=Random(seed))
        self.device = devices.sign_in(self.school, devices.issue_sign_in(self.school))
        self.school_class = classes.create_class(Teacher(self.school, self.device), "9B")

    def as_teacher(self, action, *arguments, **options):
        return action(self.teacher, *arguments, **options)

    @property
    def teacher(self):
        return Teacher(self.school, self.device, self.school_class.id)

    def learner(self, device):
        return Learner(self.school, device)

    def restart(self):
        self.school.store.close()
        self.school = School(Store(self.path), clock=lambda: self.now, rng=self.school.rng)

    def join(self, count=1, code=None):
        tokens = [devices.new_token() for _ in range(count)]
        for number, device in enumerate(tokens):
            play(
                self.school,
                Visitor(device),
                Join(code or self.school_class.code, f"Student {number}"),
            )
        return tokens

    def start(self, **setup):
        self.as_teacher(rounds.start_round, rounds.Setup(**setup))
        self.now += rounds.GET_READY_SECONDS
        self.round = self.as_teacher(rounds.current_round)

    def student(self, device):
        return devices.require_student(self.school, device, alone=device == self.device)

    def wait(self, seconds, runner=None):
        """Let time pass, with the bots playing."""
        runner = runner or Runner(self.school)
        for _ in range(seconds):
            self.now += 1
            runner.tick()

    def screen(self, device):
        return student_screen(self.school, device, alone=device == self.device)

    def room(self, device):
        return self.screen(device)["room"]

    def texts(self, device):
        return [text for _, speaker, text, _ in self.room(device)["lines"] if speaker]

    def move(self, device, move):
        play(
            self.school,
            Student(device, self.student(device).round_id or 0, device == self.device),
            move,
        )

    def say(self, device, text, ticket=None, side=None):
        self.move(device, Say(text, ticket or devices.new_token(), side))

    def judge(self, device, accused=None, confidence=75, **details):
        self.move(device, Judge(Verdict(accused, confidence, **details)))
