"""Says what is wrong with a persona file: where it is, and the likely fix."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from itertools import islice
from typing import Any, get_args

from pydantic import BaseModel, ValidationError

# The first pattern that the faulty line matches gives the advice.
SYNTAX_ADVICE = {
    "^```": "Remove the lines of ``` that were copied with the text.",
    r"^\{\\rtf": "This is rich text. In TextEdit, choose Format > Make Plain Text and save again.",
    r'^[^"]*[“”‘’]|^[^"]*"[^"]*[“”]\W*$': 'Change the curly quotes to straight ones: ".',
    "[\u00a0\u200b\u3000]": "It has an unusual space. Delete the spaces and type them again.",
    r"(?i)=\s*(true|false|yes|no|on|off)\s*$": "Write true or false, in small letters.",
    r"=\s*\d+,\d+": "Write numbers with a dot, such as 0.8.",
    r"^\s*\w+\s*:": "Use = instead of a colon.",
    r"^\s*\w+( \w+)+\s*=": "Join the words of a name with _.",
    r"=\s*[^\W\d]": 'Put text between straight quotes: "like this".',
    r'^[^"]*("[^"]*"[^"]*)*"[^"]*$': 'A quote " is missing.',
    r"\\": "Write \\\\ for a backslash.",
    r'^\s*"': "In a list, put a comma after each item.",
    "": 'Each line should look like name = "text", and each [ needs its ].',
}

EXPECTED = {
    "bool_type": "true or false, with no quotes",
    "int_type": "a whole number, with no quotes",
    "float_type": "a number, with no quotes",
    "string_type": 'text in quotes, "like this"',
    "list_type": 'a list, ["like", "this"]',
    "dict_type": "a [section] of its own",
    "model_type": "a [section] of its own",
}


def explain_syntax(error: tomllib.TOMLDecodeError, text: str) -> str:
    lines = text.split("\n")
    found = re.search(r"at line (\d+)", str(error))
    number = int(found[1]) if found else len(text.rstrip().split("\n"))
    line = lines[number - 1]
    # The patterns take far longer on a long line, and its two ends tell enough.
    line = line[:200] + line[200:][-200:]
    if re.search("overwrite|twice", str(error)):
        advice = "This is already set further up. Keep only one of the two."
    elif not found and "Unterminated" in str(error) and '"""' in text:
        advice = "The file ends inside some text. Close its quotes."
    else:
        advice = next(say for pattern, say in SYNTAX_ADVICE.items() if re.search(pattern, line))
    return f"Line {number}: {line.strip()[:60]!r} cannot be read. {advice}"


def explain_settings(error: ValidationError, text: str, model: type[BaseModel]) -> str:
    return "\n".join(explain_setting(mistake, text, model) for mistake in error.errors()[:10])


def explain_setting(mistake: Any, text: str, model: type[BaseModel]) -> str:
    path = [part for part in mistake["loc"] if isinstance(part, str)]
    message: str = mistake["msg"].removeprefix("Value error, ")
    if not path:
        slot = re.match(r"`(\$\w+)`", message)
        return place(re.escape(slot[1]) + r"\b" if slot else "^eliza_script", text) + message
    *section, name = path
    full = ".".join(path)
    if mistake["type"] == "missing":
        return f"`{full}` is missing. Add a line that starts with {name} =" + (
            "" if section else ", above the first [section]."
        )
    where = place(rf"^[ \t]*\[*\"?{re.escape(name)}\"?[ \t]*[=\]]", text, after=section)
    if mistake["type"] == "extra_forbidden":
        return where + misplaced(name, section, model)
    if mistake["type"] in EXPECTED:
        return f"{where}`{full}` should be {EXPECTED[mistake['type']]}."
    return f"{where}`{full}` {re.sub('^(Input|String|List) | after validation.*', '', message)}."


def misplaced(name: str, section: list[str], model: type[BaseModel]) -> str:
    settings = [path for path in paths(model) if path[-1] not in ("key", "source")]
    for *home, setting in settings:
        if setting == name:
            where = f"under [{home[0]}]" if home else "above the first [section]"
            return f"`{name}` belongs {where}."
    return unknown(name, [path[-1] for path in settings if path[:-1] == section])


def unknown(name: str, known: Iterable[str]) -> str:
    name, known = name[:60], [each[:60] for each in islice(known, 200)]
    close = get_close_matches(name.lower(), known, n=1)
    advice = f"Did you mean `{close[0]}`?" if close else f"Choose from: {', '.join(known)}."
    return f"`{name}` is not known. {advice}"


def paths(model: type[BaseModel]) -> Iterator[list[str]]:
    """Every setting, such as ["tricks", "typos"]."""
    for name, field in model.model_fields.items():
        yield [name]
        for inner in field.annotation, *get_args(field.annotation):
            if isinstance(inner, type) and issubclass(inner, BaseModel):
                yield from ([name, *path] for path in paths(inner))


def place(pattern: str, text: str, after: Iterable[str] = ()) -> str:
    start = max([0, *(text.find(f"[{section}]") for section in after)])
    found = re.compile(pattern, re.MULTILINE).search(text, start)
    return f"Line {len(text[: found.end()].splitlines())}: " if found else ""
