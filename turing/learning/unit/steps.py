"""A step is one of a lesson's pages: one screen, with something to do on it."""

from collections.abc import Sequence
from functools import cache
from typing import Annotated

from pydantic import AfterValidator

from turing.learning.unit.pictures import Named
from turing.learning.unit.reading import Part, folder, read


@cache
def sources() -> dict[str, str]:
    return read(folder("unit") / "sources.toml")


Source = Annotated[str, AfterValidator(lambda key: sources()[key])]
Rubric = tuple[str, str, str]
"""What an answer is like that earns 0, 1 and 2 marks."""


class Choice(Part):
    text: str
    why: str
    right: bool = False


class Question(Part):
    key: str
    ask: str
    choices: list[Choice]
    picture: Named = None

    @property
    def answer(self) -> Choice | None:
        """None for a matter of opinion."""
        return next((choice for choice in self.choices if choice.right), None)

    def is_settled_by(self, text: str) -> bool:
        return not self.answer or self.answer.text == text


class Activity(Part):
    key: str
    kind: str
    task: str
    on_paper: str = ""
    """What to do instead, in the printed lesson."""
    after: str = ""
    """What there was to notice, shown once it is done."""
    lines: Sequence[str] = ()
    """Text that the activity starts from or suggests."""
    rubric: Rubric | None = None


class Reflection(Part):
    key: str
    ask: str
    example: str
    """What a good answer covers, shown once the learner has written theirs."""
    rubric: Rubric


Task = Activity | Question | Reflection


class Step(Part):
    title: str
    text: str
    picture: Named = None
    activity: Activity | None = None
    questions: Sequence[Question] = ()
    reflection: Reflection | None = None
    links: Sequence[tuple[str, str]] = ()
    """A page of the app, and the words that lead to it."""
    sources: Sequence[Source] = ()

    @property
    def tasks(self) -> list[Task]:
        return [task for task in (self.activity, *self.questions, self.reflection) if task]

    @property
    def key(self) -> str:
        """A step goes by the key of its first task."""
        return self.tasks[0].key
