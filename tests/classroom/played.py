"""Rounds played to their reveal, for the tests of the records."""

from turing.classroom.gate import play
from turing.classroom.people import devices
from turing.classroom.people.joining import Join, Visitor


def join_as(lesson, name, code=None):
    device = devices.new_token()
    play(lesson.school, Visitor(device), Join(code or lesson.school_class.code, name))
    return device


def alias_of(lesson, device):
    return lesson.round.students[lesson.student(device).id].alias


def end_chat(lesson):
    lesson.now = lesson.round.times.chat_ends_at


def reveal(lesson):
    lesson.now = lesson.round.times.reveal_at


def play_pair(lesson, first, second, text, comment=""):
    """The first student says `text`, and the second accuses them for it."""
    lesson.start(bot_chance=0)
    lesson.say(first, text)
    lesson.say(second, "good morning")
    end_chat(lesson)
    lesson.judge(first, comment=comment)
    lesson.judge(second, alias_of(lesson, first), line=2, reasons=("style",))
    reveal(lesson)


def on_disk(lesson, text):
    files = (path for path in lesson.path.parent.rglob("*") if path.is_file())
    return any(text.lower().encode() in path.read_bytes().lower() for path in files)
