"""A class that plays a round in front of the projector."""

from itertools import cycle

from turing.classroom.play import controls
from turing.classroom.play.runner import Runner
from turing.classroom.results.releases import students_in
from turing.classroom.show import steps

TALK = (
    "crisps obviously",
    "no way, toast with way too much butter",
    "does cereal count",
    "what did you have for breakfast?",
    "i had nothing lol i was late",
    "ok someone here is very quiet",
    "my brother ate all of mine and then blamed it on the dog, who was not even in the house",
)


def play_watched(lesson, devices, seconds=30, **setup):
    """Up to the last verdict. Every second student is right, and the others see no bot."""
    lesson.start(**{"bot_chance": 1, "levels": (2,), **setup})
    steps.book_show(lesson.teacher)
    talk, runner = cycle(TALK), Runner(lesson.school)
    for _ in range(2):
        for device in devices:
            lesson.say(device, next(talk))
        lesson.wait(seconds, runner)
    controls.end_chat(lesson.teacher)
    for number, device in enumerate(devices):
        lesson.now += 0.1
        bot = None if number % 2 else room_of(lesson, device).bot
        cited = [x.number for x in room_of(lesson, device).lines if bot and x.speaker == bot]
        lesson.judge(device, bot, reasons=("style",), line=next(iter(cited), None))


def room_of(lesson, device):
    round = lesson.school.round(lesson.round.id)
    return lesson.school.room(round, round.students[lesson.student(device).id].room_id)


def show_of(lesson):
    return steps.show_in(lesson.school, lesson.school_class.id)


def press(lesson, **options):
    steps.go_next(lesson.teacher, steps.next_label(lesson.teacher), **options)


def cast_and_audience(lesson, devices):
    seated = students_in(lesson.school, lesson.round.id, show_of(lesson).room_id)
    cast = [device for device in devices if lesson.student(device).id in seated]
    return cast, [device for device in devices if device not in cast]
