"""A lesson is one file. Its run, pages, slides, plan and worksheet all come from it."""

from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, model_validator

from turing.errors import Problem
from turing.learning.unit.pictures import Named
from turing.learning.unit.reading import Part, folder, read
from turing.learning.unit.steps import Activity, Question, Reflection, Source, Step, Task


@cache
def standards() -> dict[str, str]:
    return read(folder("unit") / "standards.toml")


class Play(Part):
    """A lesson's live game, in the words of a round's setup."""

    format: str = "group"
    game: str = "free-chat"
    minutes: float = 3
    bot_chance: float = 1
    """At 1 everybody meets a bot. The slide says so, and the question is who it is."""
    levels: Sequence[int] = (5,)
    contest: bool = False


class Beat(Part):
    """One stop in a lesson's run: something on the projector, and perhaps something to do."""

    minutes: int
    title: str
    say: str
    """For the teacher alone."""
    shows: Literal["slide", "join", "debrief", "contest"] = "slide"
    text: str = ""
    picture: Named = None
    steps: Sequence[str] = ()
    """The keys of the steps that students do now."""
    extras: Sequence[str] = ()
    """Steps for those who finish early."""
    page: Literal["lab"] | None = None
    """Another of the app's pages, to which students go."""
    play: Play | None = None
    ask: str = ""
    """An exit question, for a lesson that has no pages."""


class Exercise(Part):
    ask: str
    answer: str
    picture: Named = None
    lines: int = 2
    """Ruled, to write on."""


class Lesson(Part):
    number: int
    key: str
    title: str
    icon: str
    about: str
    """For students."""
    summary: str
    """For the teacher."""
    objectives: list[str]
    background: str
    preparation: list[str]
    misconceptions: list[tuple[str, str]]
    """What students believe, and how to answer it."""
    discussion: list[tuple[str, str]]
    """A question, and what to listen for."""
    support: str
    stretch: str
    on_paper: str
    standards: list[Annotated[str, AfterValidator(lambda key: standards()[key])]]
    sources: Sequence[Source] = ()
    run: list[Beat]
    steps: Sequence[Step] = ()
    """Empty for the one-lesson and the paper versions."""
    worksheet: list[Exercise]

    @model_validator(mode="after")
    def has_every_step_in_its_run(self) -> Self:
        named = {key for beat in self.run for key in (*beat.steps, *beat.extras)}
        if odd := named ^ {step.key for step in self.steps}:
            raise ValueError(f"The run and the pages disagree about the steps {sorted(odd)}.")
        return self

    @property
    def name(self) -> str:
        return f"Lesson {self.number}: {self.title}" if self.steps else self.title

    @property
    def tasks(self) -> dict[str, Task]:
        return {task.key: task for step in self.steps for task in step.tasks}

    @property
    def questions(self) -> list[Question]:
        return [question for step in self.steps for question in step.questions]

    @property
    def written(self) -> list[Activity | Reflection]:
        """The tasks that a teacher marks."""
        return [t for t in self.tasks.values() if not isinstance(t, Question) and t.rubric]

    @property
    def extras(self) -> list[Step]:
        """The steps that a class can finish the lesson without."""
        return self.steps_named([key for beat in self.run for key in beat.extras])

    def steps_named(self, keys: Sequence[str]) -> list[Step]:
        by_key = {step.key: step for step in self.steps}
        return [by_key[key] for key in keys]

    @property
    def cited(self) -> list[str]:
        in_steps = (source for step in self.steps for source in step.sources)
        return list(dict.fromkeys((*self.sources, *in_steps)))

    @property
    def starts(self) -> list[int]:
        """The minute at which each beat starts, and last the minute at which the lesson ends."""
        return list(accumulate((beat.minutes for beat in self.run), initial=0))

    @property
    def slides(self) -> list[Beat]:
        return [beat for beat in self.run if beat.shows == "slide"]


@cache
def every_lesson() -> dict[str, Lesson]:
    """From the files such as 02-eliza.toml, in order, with the one-lesson and paper versions."""
    found = {}
    for path in sorted(folder("unit").glob("[0-9]*.toml")):
        number, key = path.stem.split("-", 1)
        found[key] = Lesson(number=int(number), key=key, **read(path))
    return found


@cache
def lessons() -> dict[str, Lesson]:
    """The unit's own, which have pages."""
    return {key: lesson for key, lesson in every_lesson().items() if lesson.steps}


def find_lesson(key: str) -> Lesson:
    if key not in every_lesson():
        raise Problem("There is no such lesson.")
    return every_lesson()[key]


def beat_at(key: str, number: int | None) -> Beat | None:
    """None if no lesson is being led. A stored place may outlast an edit of the lesson's file."""
    if number is None or key not in every_lesson():
        return None
    run = every_lesson()[key].run
    return run[min(number, len(run) - 1)]
