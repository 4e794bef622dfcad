"""A ready-made first lesson of 40 minutes, run with one Next button."""

from dataclasses import dataclass

from turing.classroom.people.teacher import Teacher
from turing.classroom.play import controls, exit_question
from turing.classroom.play.rounds import SCRIPTED, Setup, start_round
from turing.game.room import Phase


@dataclass(frozen=True)
class Step:
    name: str
    minutes: int
    script: str
    """What the teacher might say or do."""
    setup: Setup | None = None
    question: str = ""


STEPS = (
    Step(
        "Join",
        5,
        "While they join, ask: could a computer pass for one of you in a group chat?",
    ),
    Step(
        "Practice",
        4,
        "Two minutes that do not count, with an easy bot in each room. Ask: what gave it away?",
        Setup(minutes=2, bot_chance=1, levels=(SCRIPTED,), practice=True),
    ),
    Step(
        "Round 1",
        7,
        "Now it counts, and some rooms have no bot. No talking aloud: it spoils the test.",
        Setup(),
    ),
    Step(
        "Round 2",
        7,
        "New rooms and new names. Ask them to try a tactic that they have not used yet.",
        Setup(game="would-you-rather"),
    ),
    Step("Debrief", 12, "Go through the charts together, with the questions under them."),
    Step(
        "Exit question",
        5,
        "Each student answers on their own device. Read the answers on the Students page.",
        question="If a machine fools you in a chat, does that show that it can think? Why?",
    ),
)
DEBRIEF = [step.name for step in STEPS].index("Debrief")


def next_label(teacher: Teacher) -> str:
    """What Next would do now."""
    step = teacher.school_class.lesson_step
    if step is None:
        return "Begin the first lesson"
    if live := teacher.school.live_rounds(teacher.class_id):
        voting = live[0].phase(teacher.school.clock()) is Phase.VERDICT
        return "Next: reveal now" if voting else "Next: end the chat now"
    return f"Next: {STEPS[step + 1].name}" if step + 1 < len(STEPS) else "Finish the lesson"


def go_next(teacher: Teacher, label: str) -> None:
    """`label` is what the button said, so that a double click or a stale page does nothing."""
    school = teacher.school
    with school.store.lock:
        if label != next_label(teacher):
            return
        step = school.school_class(teacher.class_id).lesson_step
        if step is not None and (live := school.live_rounds(teacher.class_id)):
            voting = live[0].phase(school.clock()) is Phase.VERDICT
            (controls.reveal_now if voting else controls.end_chat)(teacher)
            return
        number = 0 if step is None else step + 1
        if number == len(STEPS):
            leave_lesson(teacher)
            return
        if setup := STEPS[number].setup:
            start_round(teacher, setup)
        exit_question.ask(teacher, STEPS[number].question)
        with teacher.changing() as (_, school_class):
            school_class.lesson_step = number


def leave_lesson(teacher: Teacher) -> None:
    with teacher.changing() as (_, school_class):
        school_class.lesson_step, school_class.exit_question = None, ""
