"""The end-of-unit quiz: questions on the lessons' objectives."""

from functools import cache
from typing import Any

from turing.learning.unit.reading import Part, folder, read


class Misconception(Part):
    key: str
    belief: str
    answer: str
    """What to say to someone who holds it."""


class QuizChoice(Part):
    text: str
    right: bool = False
    misconception: Misconception | None = None
    """What leads to a wrong choice."""


class QuizQuestion(Part):
    key: str
    lesson: str
    objective: int
    """Counting from 1 in the lesson's list."""
    ask: str
    """In Markdown."""
    choices: list[QuizChoice]

    @property
    def answer(self) -> QuizChoice:
        return next(choice for choice in self.choices if choice.right)


@cache
def quiz() -> dict[str, QuizQuestion]:
    file = read(folder("unit") / "quiz.toml")
    known: dict[str, Any] = {k: {"key": k, **v} for k, v in file["misconceptions"].items()}
    for question in file["questions"]:
        for choice in question["choices"]:
            if "misconception" in choice:
                choice["misconception"] = known[choice["misconception"]]
    return {question["key"]: QuizQuestion(**question) for question in file["questions"]}
