"""Leading a class through a lesson, with one button."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from sqlmodel import select

from turing.classroom.people import attention, classes
from turing.classroom.people.presence import Presence
from turing.classroom.people.teacher import Teacher
from turing.classroom.play import controls, exit_question, lobby, rounds
from turing.classroom.show import steps as show
from turing.features.lessons.progress import by_lesson, first_choices
from turing.features.lessons.tables import RunRow, progress_in, progress_of, runs_of
from turing.game.moves import Refused
from turing.game.room import Phase
from turing.learning.unit.lessons import Beat, Lesson, every_lesson, find_lesson, lessons
from turing.learning.unit.steps import Question
from turing.store.tables import ClassRow

Action = Callable[[Teacher], None]
DURING_A_ROUND: dict[Phase, tuple[str, Action]] = {
    Phase.WAITING: ("Next: start the chat now", controls.start_chat),
    Phase.CHAT: ("Next: end the chat now", controls.end_chat),
    Phase.VERDICT: ("Next: reveal now", controls.reveal_now),
}


@dataclass(frozen=True)
class Place:
    """Where a class is in the lesson that it is being led through."""

    lesson: Lesson
    number: int
    is_played: bool
    """The beat's game has been started."""

    @property
    def beat(self) -> Beat:
        return self.lesson.run[self.number]


def runs(teacher: Teacher) -> dict[str, RunRow]:
    return teacher.school.store.recall(runs_of, teacher.class_id)


def next_lesson(teacher: Teacher) -> Lesson:
    """The one that was left unfinished, or else the one after the last that was taught."""
    taught = [run for run in runs(teacher).values() if run.lesson in every_lesson()]
    if taught and not taught[-1].finished:
        return find_lesson(taught[-1].lesson)
    done = [
        lessons()[run.lesson].number for run in taught if run.finished and run.lesson in lessons()
    ]
    unit = list(lessons().values())
    return next((each for each in unit if each.number > max(done, default=0)), unit[-1])


def place(teacher: Teacher) -> Place | None:
    school_class = teacher.school_class
    if not attention.led_beat(school_class, teacher.school.clock()):
        return None
    lesson, run = find_lesson(school_class.lesson), runs(teacher)[school_class.lesson]
    number = min(run.beat, len(lesson.run) - 1)
    return Place(lesson, number, latest_round_id(teacher) > run.rounds_before)


def latest_round_id(teacher: Teacher) -> int:
    round = rounds.current_round(teacher)
    return round.id if round else 0


def seconds_spent(teacher: Teacher) -> float:
    """On the lesson that is being led. The time between two sittings does not count."""
    run = runs(teacher)[teacher.school_class.lesson]
    return run.seconds + teacher.school.clock() - run.at


def still_working(teacher: Teacher, at: Place) -> tuple[list[str], int]:
    """The names of those here who have not finished what the beat asks, and how many are here."""
    school, steps = teacher.school, at.lesson.steps_named(at.beat.steps)
    here = classes.present(classes.roster(teacher), Presence.HERE, Presence.ASLEEP)
    names = []
    for student in here:
        if at.beat.ask:
            done = exit_question.has_answered(school, teacher.school_class, student)
        else:
            own = by_lesson(school.store.recall(progress_of, student.id))[at.lesson.key]
            done = all(map(own.has_finished, steps))
        names += [] if done else [student.name]
    return names, len(here)


def first_answers(teacher: Teacher, at: Place) -> list[tuple[Question, Counter[str]]]:
    """What the class chose first, for each of the beat's questions."""
    with teacher.school.store.read() as session:
        rows = progress_in(session, teacher.class_id, at.lesson.key)
    asked = (each for step in at.lesson.steps_named(at.beat.steps) for each in step.questions)
    return [(question, first_choices(rows, question.key)) for question in asked]


@contextmanager
def moving(teacher: Teacher, key: str) -> Iterator[tuple[ClassRow, RunRow]]:
    spent = seconds_spent(teacher) if (at := place(teacher)) and at.lesson.key == key else None
    with teacher.changing() as (session, school_class):
        now, own = teacher.school.clock(), select(RunRow).filter_by(class_id=teacher.class_id)
        run = session.exec(own.filter_by(lesson=key)).first()
        run = run or RunRow(class_id=teacher.class_id, lesson=key, at=now)
        run.seconds, run.at = run.seconds if spent is None else spent, now
        school_class.lesson, school_class.lesson_at, school_class.eyes_front_at = key, now, None
        yield school_class, run
        session.add(run)


def go_to(teacher: Teacher, key: str, number: int) -> None:
    """Arriving at a beat starts nothing, so Back can always undo it."""
    beat = find_lesson(key).run[number]
    show.end_show(teacher)
    if teacher.school.live_rounds(teacher.class_id):
        raise Refused("A round is being played. The lesson can move when it is over.")
    before, is_afresh = latest_round_id(teacher), number == 0 and not place(teacher)
    with moving(teacher, key) as (school_class, run):
        school_class.lesson_step = run.beat = number
        run.rounds_before = before
        if run.finished or is_afresh:
            run.finished, run.seconds = False, 0
    if teacher.school_class.lobby:
        lobby.shut_lobby(teacher)
    exit_question.ask(teacher, beat.ask)


def resume_at(teacher: Teacher, key: str) -> int:
    """The beat at which the lesson would start."""
    run = runs(teacher).get(key)
    return min(run.beat, len(find_lesson(key).run) - 1) if run and not run.finished else 0


def begin(teacher: Teacher, key: str) -> None:
    go_to(teacher, key, resume_at(teacher, key))


def stop(teacher: Teacher, finished: bool = False) -> None:
    """The lesson's pages and its exit question stay open, so that nobody loses an answer."""
    if at := place(teacher):
        show.end_show(teacher)
        with moving(teacher, at.lesson.key) as (school_class, run):
            school_class.lesson_step, run.finished = None, finished


def start_game(teacher: Teacher, beat: Beat) -> None:
    assert beat.play
    rounds.start_round(teacher, rounds.Setup(**beat.play.model_dump(), in_lesson=True))


def onward(at: Place) -> tuple[str, Action]:
    if at.number + 1 == len(at.lesson.run):
        return "Finish the lesson", partial(stop, finished=True)
    title = at.lesson.run[at.number + 1].title
    return f"Next: {title}", partial(go_to, key=at.lesson.key, number=at.number + 1)


def next_press(teacher: Teacher) -> tuple[str, Action] | None:
    """What Next says, and what it does. Outside a lesson it only moves a free round's show."""
    if label := show.next_label(teacher):
        return label, partial(show.go_next, label=label)
    if not (at := place(teacher)):
        return None
    if live := teacher.school.live_rounds(teacher.class_id):
        return DURING_A_ROUND[live[0].phase(teacher.school.clock())]
    if at.beat.play and not at.is_played:
        return "Next: start the game", partial(start_game, beat=at.beat)
    return onward(at)


def next_label(teacher: Teacher) -> str | None:
    return press[0] if (press := next_press(teacher)) else None


def go_next(teacher: Teacher, label: str) -> None:
    """`label` is what the button said, so that a double tap or a stale page does nothing."""
    with teacher.school.store.lock:
        if (press := next_press(teacher)) and press[0] == label:
            set_eyes_front(teacher, False)
            press[1](teacher)


def go_back(teacher: Teacher) -> None:
    if at := place(teacher):
        step_by(teacher, at.number, -1)


def step_by(teacher: Teacher, number: int, beats: int) -> None:
    """Back, or Skip: from the beat that the button was drawn for."""
    with teacher.school.store.lock:
        at = place(teacher)
        if at and at.number == number and 0 <= number + beats < len(at.lesson.run):
            go_to(teacher, at.lesson.key, number + beats)


def set_eyes_front(teacher: Teacher, on: bool) -> None:
    """A round that is being played waits."""
    now = teacher.school.clock()
    if on != attention.is_eyes_front(teacher.school_class, now):
        if teacher.school.live_rounds(teacher.class_id):
            controls.set_paused(teacher, on)
        with teacher.changing() as (_, school_class):
            school_class.eyes_front_at = now if on else None


def switch_eyes_front(teacher: Teacher) -> None:
    set_eyes_front(
        teacher, not attention.is_eyes_front(teacher.school_class, teacher.school.clock())
    )


def let_loose(teacher: Teacher, key: str, everything: bool) -> None:
    """What students may open by themselves: everything, the lesson `key`, or with "" nothing."""
    with teacher.changing() as (_, school_class):
        school_class.lesson, school_class.lesson_step = key and find_lesson(key).key, None
        school_class.learning_open = everything
