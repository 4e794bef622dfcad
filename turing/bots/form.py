"""A persona's file as a form. The file is what is kept, so its comments and its order survive."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from difflib import unified_diff
from functools import cache
from itertools import groupby
from typing import Any, Literal

import tomlkit

from turing.bots.persona import FORMAT, Persona, Tricks, builtin_personas, read_toml
from turing.bots.phrases import data, school_script
from turing.errors import Problem

ARROW = "->"
MAX_FORM_LINES = 1000
"""Writing one setting into a longer file is slow, so it is edited as text."""
MAX_ALIGNED_LINES = 400
"""Lining up two files can take minutes if they are much longer. Then moved lines go unnoticed."""
EVERY_KIND = ("model", "scripted", "eliza")

USUAL = Persona.model_construct(title="", about="", key="", source="").model_dump()

BLANK = f"""format = {FORMAT}
title = "My bot"
about = "A bot that I made."
background = "($me is $age and likes $hobby)"

[facts]
hobby = "music"
"""


@dataclass(frozen=True)
class Setting:
    path: str
    """As in the file, such as `habits.typo_rate`."""
    label: str
    widget: Literal["line", "text", "lines", "rules", "number", "age", "choice", "switch"]
    group: str
    help: str = ""
    kinds: Sequence[str] = EVERY_KIND
    """The kinds of bot that it makes a difference to."""
    choices: dict[str, str] = field(default_factory=dict)
    step: float = 1

    @property
    def limits(self) -> tuple[Any, Any]:
        *sections, name = self.path.split(".")
        table: Any = Persona
        for section in sections:
            table = table.model_fields[section].annotation
        low, high = table.model_fields[name].metadata
        return low.ge, high.le


@cache
def settings() -> list[Setting]:
    tricks = [
        Setting(f"tricks.{name}", str(about.title), "switch", "Tricks", str(about.description))
        for name, about in Tricks.model_fields.items()
    ]
    return [Setting(**entry) for entry in data("form")["settings"]] + tricks


def form_values(source: str) -> dict[str, Any] | None:
    """Each setting as the form shows it, or None if the file holds something that it cannot."""
    if source.count("\n") > MAX_FORM_LINES:
        return None
    try:
        written = read_toml(source)
        return {setting.path: shown_value(setting, written) for setting in settings()}
    except (Problem, ValueError, TypeError, KeyError, AttributeError):
        return None


def shown_value(setting: Setting, written: dict[str, Any]) -> Any:
    *sections, name = setting.path.split(".")
    table, usual = written, USUAL
    for section in sections:
        table, usual = table.get(section, {}), usual[section]
    value = table.get(name, usual.get(name, ""))
    match setting.widget, value:
        case "line" | "text", str():
            return value or built_in_text(setting.path, written)
        case "lines", list():
            return "\n".join(value)
        case "rules", list():
            return "\n".join(rule_lines(value))
        case "choice", str() if value in setting.choices:
            return value
        case ("switch", bool()) | ("age", None):
            return value
        case "number" | "age", int() | float() if setting.limits[0] <= value <= setting.limits[1]:
            return type(setting.step)(value)
    raise ValueError(setting.path)


def built_in_text(path: str, written: dict[str, Any]) -> str:
    """What an empty setting stands for, so that a student has something to change."""
    if path == "eliza_script":
        return school_script()
    if path == "prompt.text":
        return str(data("prompts")[written.get("prompt", {}).get("style", "continue")])
    return ""


def rule_lines(rules: list[dict[str, list[str]]]) -> Iterator[str]:
    for rule in rules:
        for answer in rule["say"] or [""]:
            yield f"{', '.join(rule['when'])} {ARROW} {answer}".strip()


def rules_from(lines: list[str]) -> list[dict[str, list[str]]]:
    """Lines in a row with the same words are one rule with several answers."""
    halves = [[half.strip() for half in line.partition(ARROW)[::2]] for line in lines]
    return [
        {
            "when": [word.strip() for word in words.split(",") if word.strip()],
            "say": [answer for _, answer in same if answer],
        }
        for words, same in groupby(halves, key=lambda half: half[0])
    ]


def with_form_value(source: str, setting: Setting, value: Any) -> str:
    if setting.widget in ("lines", "rules"):
        lines = [line.strip() for line in value.splitlines() if line.strip()]
        value = rules_from(lines) if setting.widget == "rules" else lines
    elif isinstance(value, str):
        built_in = built_in_text(setting.path, read_toml(source))
        value = "" if value.strip() == built_in.strip() else value
    return with_value(source, setting.path, value)


def with_value(source: str, path: str, value: Any) -> str:
    """An empty value takes the setting out of the file."""
    document = tomlkit.parse(source)
    *sections, name = path.split(".")
    table: Any = document
    for section in sections:
        table = table.setdefault(section, tomlkit.table())
    if value is None or value in ("", []):
        table.pop(name, None)
    elif isinstance(value, str):
        # Between triple quotes, TOML drops a first line break and every carriage return.
        reads_back = "\n" in value and value[0] != "\n" and "\r" not in value
        table[name] = tomlkit.string(value, multiline=reads_back)
    elif isinstance(value, list) and isinstance(value[0], str):
        table[name] = tomlkit.array().multiline(True)
        table[name].extend(value)
    else:
        table[name] = round(value, 2) if isinstance(value, float) else value
    return tomlkit.dumps(document)


def in_form_words(mistakes: str) -> str:
    """For someone who is looking at the form, and not at the file."""
    labels = {setting.path: setting.label for setting in settings()}
    labels |= {"rules.say": f"The answer after {ARROW}", "rules.when": f"The word before {ARROW}"}
    text = re.sub(r"(?m)^Line \d+: | Add a line that .*", "", mistakes)
    return re.sub(r"`([^`]+)`", lambda name: f"“{labels.get(name[1], name[1])}”", text)


def own_copy(persona: Persona) -> str:
    source = persona.source
    if persona.key in builtin_personas():
        source = with_value(source, "title", f"My {persona.title.removeprefix('The ')}")
    return source if "format" in read_toml(source) else f"format = {FORMAT}\n{source}"


@cache
def starting_points() -> dict[str, str]:
    """The text of each file that a new bot can start from, by the name that a student sees."""
    first, *rest = sorted(builtin_personas().values(), key=lambda p: (p.key != "default", p.level))
    files = {first.title: own_copy(first), "A blank bot": BLANK}
    files |= {persona.title: own_copy(persona) for persona in rest}
    # A background that is read only now and then would make a first edit seem to do nothing.
    return {name: text.replace('"when asked"', '"always"') for name, text in files.items()}


def differences(old: str, new: str) -> list[tuple[str, str]]:
    """Each line that was taken out ("-") or put in ("+")."""
    before, after = old.splitlines(), new.splitlines()
    if len(before) + len(after) <= MAX_ALIGNED_LINES:
        changes = list(unified_diff(before, after, n=0, lineterm=""))[2:]
    else:
        changes = [f"-{line}" for line in (Counter(before) - Counter(after)).elements()]
        changes += [f"+{line}" for line in (Counter(after) - Counter(before)).elements()]
    return [(line[0], line[1:]) for line in changes if line[0] in "+-" and line[1:].strip()]
