"""Trying a learner's function on examples, and saying what to look at next."""

import dis
import reprlib
from collections.abc import Callable
from copy import deepcopy
from typing import Any

from turing.errors import Problem
from turing.learning.notebook.examples import Example, Wanted, matches
from turing.learning.notebook.exercises import EXERCISES
from turing.learning.notebook.showing import GOOD, WAITING, WRONG, note

Function = Callable[..., Any]

NOT_YET = "Not done yet. Replace the ... with your code, run that cell, then run this one again."
IDLE = ("RESUME", "NOP", "LOAD_CONST", "RETURN_CONST", "RETURN_VALUE")
BRIEF = reprlib.Repr()
BRIEF.maxstring, BRIEF.maxother, BRIEF.maxlist = 90, 70, 8


def check(function: Function) -> None:
    """Say whether an exercise is solved, and give a hint if it is not."""
    if not (found := fault(function)):
        note(f"✔ Passed: {function.__name__} works.", GOOD)
    elif is_outline(function):
        note(f"✏️ {NOT_YET}\nHint: {examples_for(function)[0].hint}", WAITING)
    else:
        note(f"✘ Not quite. {found}", WRONG)


def finished(function: Function) -> bool:
    """For a cell that needs an exercise's answer, so that an unfinished notebook still runs."""
    if found := fault(function):
        note(f"Come back to this cell when {function.__name__} passes its check.")
    return not found


def examples_for(function: Function) -> list[Example]:
    if (name := getattr(function, "__name__", "")) not in EXERCISES:
        raise Problem("Give the exercise's function by its own name, with no brackets after it.")
    return EXERCISES[name]


def is_outline(function: Function) -> bool:
    """An outline does nothing but return None."""
    steps = {(step.opname, step.argval) for step in dis.get_instructions(function)}
    return all(name in IDLE and (name == "RESUME" or value is None) for name, value in steps)


def fault(function: Function) -> str | None:
    for example in examples_for(function):
        if mistake := mistake_in(function, example):
            shown = ", ".join(map(shown_as, example.arguments))
            return f"{function.__name__}({shown}) {mistake}\nHint: {example.hint}"
    return None


def mistake_in(function: Function, example: Example) -> str | None:
    try:
        result = function(*deepcopy(example.arguments))
        if example.unlike and result is not None and result == function(*example.unlike):
            return f"gave {BRIEF.repr(result)}, the same as for {shown_as(example.unlike[0])}."
        if matches(result, example.wanted):
            return None
    except Problem as problem:
        return f"has a mistake. {problem}"
    except Exception as error:
        return f"stopped with {type(error).__name__}: {error}"
    if result is None and example.wanted is not None:
        return "gave nothing back. Use return, not print, on every path through the function."
    wanted = example.wanted.words if isinstance(example.wanted, Wanted) else repr(example.wanted)
    return f"gave {BRIEF.repr(result)}, but should give {wanted}."


def shown_as(argument: object) -> str:
    return getattr(argument, "__name__", None) or BRIEF.repr(argument)
