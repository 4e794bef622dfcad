"""A persona's file as a form. The file is what is kept, so its comments and its order survive."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from difflib import unified_diff
from functools import cache
from itertools import groupby
from string import Template
from typing import Any, Literal

import emoji
import tomlkit

from turing.bots.english import as_i
from turing.bots.persona import FORMAT, Persona, Tricks, builtin_personas, read_toml
from turing.bots.phrases import CHOICE, data, school_script
from turing.errors import Problem

ARROW, NAMELESS = "->", "My bot"
MAX_FORM_LINES, MAX_FORM_FACTS = 1000, 30
"""Writing one setting into a longer file is slow, so it is edited as text."""
MAX_ALIGNED_LINES = 400
"""Lining up two files can take minutes if they are much longer. Then moved lines go unnoticed."""
NO_BRACES = str.maketrans("{}", "()")

USUAL = Persona.model_construct(title="", about="", key="", source="").model_dump()

BLANK = f"""format = {FORMAT}
title = "🙂 {NAMELESS}"
about = "A bot that I made."

[prompt]
max_tokens = 30

[tricks]
self_check = true
"""
"""It has no story, tastes or age, so nothing can contradict what its author writes."""


@dataclass(frozen=True)
class Setting:
    path: str
    """As in the file, such as `habits.typo_rate`."""
    label: str
    widget: Literal[
        "face", "name", "story", "fact", "line", "code", "lines", "rules", "number", "choice",
        "switch", "file",
    ]  # fmt: skip
    """In a name, a story and a fact, every sign stands for itself."""
    help: str = ""
    hint: str = ""
    kinds: Sequence[str] = ("model", "scripted")
    """The kinds of bot that it makes a difference to."""
    choices: dict[str, str] = field(default_factory=dict)
    step: float = 1

    @property
    def limits(self) -> tuple[Any, Any]:
        section, name = self.path.split(".")
        table: Any = Persona.model_fields[section].annotation
        low, high = table.model_fields[name].metadata
        return low.ge, high.le


FACE, NAME = Setting("title", "Face", "face"), Setting("title", "Name", "name", hint="Give it one")
FACES: list[str] = data("form")["faces"]
FILE = Setting("", "The whole bot, as a TOML file", "file")
QUESTIONS, ADVANCED = ([Setting(**s) for s in data("form")[p]] for p in ("questions", "advanced"))
TRICKS = [
    Setting(f"tricks.{name}", str(about.title), "switch", str(about.description))
    for name in data("form")["tricks"]
    for about in [Tricks.model_fields[name]]
]
SETTINGS = [FACE, NAME, *QUESTIONS, *ADVANCED, *TRICKS]


def readable(source: str) -> dict[str, Any] | None:
    """What the file holds, or None if the form cannot show it."""
    if source.count("\n") > MAX_FORM_LINES:
        return None
    try:
        written = read_toml(source)
        for setting in SETTINGS + other_facts(written):
            shown_value(setting, written)
    except (Problem, ValueError, TypeError, KeyError, AttributeError):
        return None
    return written if len(written.get("facts", ())) <= MAX_FORM_FACTS else None


def other_facts(written: dict[str, Any]) -> list[Setting]:
    asked = {setting.path for setting in QUESTIONS}
    return [
        Setting(f"facts.{name}", re.sub(r"[\W_]+", " ", name).strip().capitalize() or "?", "fact")
        for name in written.get("facts", {})
        if f"facts.{name}" not in asked
    ]


def value_in(source: str, setting: Setting) -> Any:
    return source if setting is FILE else shown_value(setting, read_toml(source))


def shown_value(setting: Setting, written: dict[str, Any]) -> Any:
    *sections, name = setting.path.split(".", 1)
    table, usual = written, USUAL
    for section in sections:
        table, usual = table.get(section, {}), usual[section]
    value = table.get(name, usual.get(name, ""))
    match setting.widget, value:
        case "face", str():
            return face_and_name(value)[0] or None
        case "name", str():
            return "" if (called := face_and_name(value)[1]) == NAMELESS else called
        case "story", str():
            return plain_story(value, written)
        case "fact", str():
            return plain_words(value)
        case "line" | "code", str():
            return value or built_in_text(setting.path, written)
        case "lines", list():
            return "\n".join(value)
        case "rules", list():
            lines = ((", ".join(r["when"]), say) for r in value for say in r["say"] or [""])
            return "\n".join(f"{when} {ARROW} {say}".strip() for when, say in lines)
        case "choice", str() if value in setting.choices:
            return value
        case "switch", bool():
            return value
        case "number", int() | float() if setting.limits[0] <= value <= setting.limits[1]:
            return type(setting.step)(value)
    raise ValueError(setting.path)


def face_and_name(title: str) -> tuple[str, str]:
    """A title that begins with an emoji has a face, wherever it is shown."""
    first, _, rest = title.partition(" ")
    return (first, rest) if emoji.is_emoji(first) else ("", title)


def plain_words(phrase: str) -> str:
    return CHOICE.sub(lambda found: " or ".join(filter(None, found[1].split("|"))), phrase)


def plain_story(background: str, written: dict[str, Any]) -> str:
    """A story with $slots, as the bot would tell it."""
    story = Template(background)
    if not story.get_identifiers():
        return story.safe_substitute()
    slots = {name: plain_words(fact[:300]) for name, fact in written.get("facts", {}).items()}
    slots |= {"me": "she", "age": str(written.get("age", "your age"))}
    return as_i(Template(background[:1000]).safe_substitute(slots).strip("()"), "she")


def built_in_text(path: str, written: dict[str, Any]) -> str:
    """What an empty setting stands for, so that a student has something to change."""
    if path == "eliza_script":
        return school_script()
    if path == "prompt.text":
        return str(data("prompts")[written.get("prompt", {}).get("style", "continue")])
    return ""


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
    match setting.widget:
        case "file":
            return str(value)
        case "face" | "name":
            face, name = face_and_name(read_toml(source).get("title", ""))
            face, name = (value or "", name) if setting is FACE else (face, value.strip())
            value = f"{face} {name or NAMELESS}".strip()
        case "lines" | "rules":
            lines = [line.strip() for line in value.splitlines() if line.strip()]
            value = rules_from(lines) if setting.widget == "rules" else lines
        case "story":
            value = value.replace("$", "$$")
        case "fact":
            value = value.strip().translate(NO_BRACES)
        case "code" if value.strip() == built_in_text(setting.path, read_toml(source)).strip():
            value = ""
    return with_value(source, setting.path, value)


def with_value(source: str, path: str, value: Any) -> str:
    """An empty value takes the setting out of the file."""
    document = tomlkit.parse(source)
    *sections, name = path.split(".", 1)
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


def with_answer(source: str, when: Sequence[str], answer: str) -> str:
    """A rule that goes before all others. With no answer, the rule for these words is taken out."""
    if (written := readable(source)) is None:
        raise Problem("This bot can only be changed in its file, under Advanced.")
    rules = [rule for rule in written.get("rules", []) if rule["when"] != list(when)]
    say = answer.translate(NO_BRACES).replace("$", "$$")
    return with_value(source, "rules", [{"when": list(when), "say": [say]}] * bool(say) + rules)


def in_form_words(mistakes: str) -> str:
    """For someone who is looking at the form, and not at the file."""
    labels = {setting.path: setting.label for setting in SETTINGS}
    labels |= {"rules.say": "A rule's answer", "rules.when": "What a rule listens for"}

    def emptied(found: re.Match[str]) -> str:
        if f"facts.{found[1]}" not in labels:
            return found[0]
        return f"`facts.{found[1]}` needs an answer, because this bot's other lines use it."

    text = re.sub(r"(?m)^Line \d+: | Add a line that .*", "", mistakes)
    text = re.sub(r"`\$(\w+)` is not known.*", emptied, text)
    return re.sub(
        r"`([^`]+)`", lambda n: f"“{labels.get(n[1], n[1].removeprefix('facts.'))}”", text
    )


def own_copy(persona: Persona) -> str:
    source = persona.source
    if persona.key in builtin_personas():
        source = with_value(source, "title", f"My {persona.title.removeprefix('The ')}")
    return source if "format" in read_toml(source) else f"format = {FORMAT}\n{source}"


@cache
def starting_points() -> dict[str, str]:
    """A copy of each built-in bot, by the name that a student sees."""
    bots = sorted(builtin_personas().values(), key=lambda p: (p.key != "default", p.level))
    # A background that is read only now and then would make a first edit seem to do nothing.
    return {bot.title: own_copy(bot).replace('"when asked"', '"always"') for bot in bots}


def differences(old: str, new: str) -> list[tuple[str, str]]:
    """Each line that was taken out ("-") or put in ("+")."""
    before, after = old.splitlines(), new.splitlines()
    if len(before) + len(after) <= MAX_ALIGNED_LINES:
        changes = list(unified_diff(before, after, n=0, lineterm=""))[2:]
    else:
        changes = [f"-{line}" for line in (Counter(before) - Counter(after)).elements()]
        changes += [f"+{line}" for line in (Counter(after) - Counter(before)).elements()]
    return [(line[0], line[1:]) for line in changes if line[0] in "+-" and line[1:].strip()]
