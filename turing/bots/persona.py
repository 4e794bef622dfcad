"""A persona is a TOML file that describes one bot. It is data, and never runs code."""

import re
import tomllib
from functools import cache
from itertools import accumulate
from pathlib import Path
from string import Template
from typing import Annotated, Any, BinaryIO, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, model_validator

from turing.bots.eliza import parse_script
from turing.bots.mistakes import explain_settings, explain_syntax, unknown
from turing.bots.phrases import CHOICE
from turing.errors import Problem
from turing.folders import kit_folder
from turing.text_files import read_text

MAX_CHARACTERS, MAX_DEPTH = 50_000, 20
FORMAT = 1

# A text in quotes, or a comment. None has to be closed, so that each is read only once.
QUOTED = re.compile(
    r'''"""(?:\\.|[^\\])*?(?:"{3,5}|\\?\Z)|"(?:\\.|[^"\\\n])*"?'''
    r"""|'''.*?(?:'{3,5}|\Z)|'[^'\n]*'?|#[^\n]*""",
    re.DOTALL,
)
# No persona needs these. Reading them takes Python minutes, or all of its memory.
ABSURD = {
    r"(?:\.[^.=,\n]*+){8}": "This has too many dots. Put text between straight quotes.",
    r"=[ \t]*+[\w+-]{300}|(?<!\w)\d\w{300}": "This number or word is far too long.",
}

# The $words that phrases and prompts may use, besides the persona's own facts.
SLOTS = "me them suspect age day date month year time weather room lunch laugh"
PROMPT_SLOTS = "game rules players logs topic background"
SLOT_CHARACTERS, MAX_FILLED = 100, 20_000
"""About how long one of those is, and the most that a text may grow to when they are filled in."""


def check_braces(phrase: str) -> str:
    rest = phrase
    while CHOICE.search(rest):
        rest = CHOICE.sub("", rest)
    if "{" in rest or "}" in rest:
        raise ValueError("has a { or } without its partner. Write choices as {this|that}")
    return phrase


def filled_size(text: str, slots: dict[str, int]) -> int:
    """About how long the text is once its $slots, whose sizes are given, are filled in."""
    size = len(text)
    for found in Template.pattern.finditer(text):
        if slot := found["named"] or found["braced"]:
            if slot not in slots:
                raise ValueError(unknown(f"${slot}", [f"${name}" for name in slots]))
            if (size := size + slots[slot]) > MAX_FILLED:
                raise ValueError(f"`${slot}` makes this far too long. Use it fewer times.")
    return size


Short = Annotated[str, Field(min_length=1, max_length=300)]
Phrase = Annotated[Short, AfterValidator(check_braces)]


class Table(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True, allow_inf_nan=False)


def trick(title: str, description: str) -> bool:
    return Field(default=False, title=title, description=description)


class Tricks(Table):
    """The ways in which a bot hides. Each is off unless the persona switches it on."""

    typing_time: bool = trick(
        "Take time to type", "Waits as if it were reading, thinking and typing."
    )
    fair_share: bool = trick(
        "Talk a fair share", "Talks about as much as the others, and lets some lines pass."
    )
    take_turns: bool = trick("Take turns", "Waits for its turn in a game.")
    break_silence: bool = trick(
        "Break a silence", "Speaks first, and brings up something new in a lull."
    )
    two_in_a_row: bool = trick("Send two in a row", "Sometimes adds a second line.")
    keep_up: bool = trick("Keep up", "Drops or redoes a line when the chat has moved on.")
    match_length: bool = trick("Match the length", "Writes about as many words as the others do.")
    match_style: bool = trick(
        "Match the style", "Copies the room's capitals, full stops and emoji."
    )
    typos: bool = trick("Make typos", "Now and then hits the wrong key.")
    self_check: bool = trick(
        "Check its own line", "Writes again if the line sounds like a computer."
    )
    know_game: bool = trick("Know the game", "Follows the rules of the room's game.")
    slips: bool = trick("Slip up", "Now and then gets a move wrong on purpose.")
    know_today: bool = trick(
        "Know what day it is", "Knows the date, the weather and today's lunch."
    )
    know_self: bool = trick("Know itself", "Knows its age and its name.")
    handle_probes: bool = trick("Dodge tests", "Shrugs off hard sums, trivia and 'are you a bot?'.")
    accuse: bool = trick("Accuse others", "Says that someone else is the bot.")


class Habits(Table):
    """How this bot differs from the next when its tricks are on."""

    words_per_minute: int = Field(default=40, ge=10, le=200)
    talkative: float = Field(default=1.0, ge=0.25, le=4)
    tidy: float = Field(default=0.0, ge=-1, le=1)
    typo_rate: float = Field(default=0.07, ge=0, le=1)
    laugh: str = Field(default="lol", min_length=1, max_length=20)
    voice: Literal["usual", "lazy", "neat", "excited", "loud", "gloomy"] = "usual"
    """Any but the usual one takes the place of the trick `match_style`."""


class Prompt(Table):
    style: Literal["continue", "instruct"] = "continue"
    text: str = Field(default="", max_length=6000)
    """Empty for the built-in wording."""
    remind: Literal["always", "when asked"] = "always"
    """When the model is shown the background and the examples."""
    memory: int = Field(default=130, ge=50, le=4000)
    """Characters of chat that the model is shown. Up to twice as many where lines are long."""
    temperature: float = Field(default=0.8, ge=0, le=2)
    max_tokens: int = Field(default=60, ge=4, le=200)


class OwnRule(Table):
    when: list[Short] = Field(min_length=1)
    say: list[Phrase] = Field(min_length=1)


class Persona(Table):
    key: str
    source: str = Field(repr=False)
    """The file's text."""
    format: int = Field(default=FORMAT, ge=1)
    title: str = Field(min_length=1, max_length=60)
    about: Short
    level: int = Field(default=5, ge=1, le=5)
    kind: Literal["model", "scripted", "eliza"] = "model"
    age: int | None = Field(default=None, ge=8, le=99)
    """None for the age of the class."""
    background: str = Field(default="", max_length=1000)
    examples: list[Short] = Field(default=[], max_length=10)
    facts: dict[str, Phrase] = {}
    stock_lines: list[Phrase] = []
    rules: list[OwnRule] = []
    eliza_script: str = ""
    """The text of a 1966-format script. Empty for the built-in one."""
    prompt: Prompt = Prompt()
    habits: Habits = Habits()
    tricks: Tricks = Tricks()

    @model_validator(mode="after")
    def check_slots_and_script(self) -> Self:
        sizes = dict.fromkeys(SLOTS.split(), SLOT_CHARACTERS)
        sizes |= {name: len(fact) for name, fact in self.facts.items()}
        for phrase in self.background, *self.stock_lines, *(p for r in self.rules for p in r.say):
            filled_size(phrase, sizes)
        in_prompt = dict.fromkeys(PROMPT_SLOTS.split(), SLOT_CHARACTERS) | sizes
        filled_size(
            self.prompt.text, in_prompt | {"background": filled_size(self.background, sizes)}
        )
        if self.eliza_script:
            try:
                parse_script(self.eliza_script)
            except Problem as problem:
                raise ValueError(f"In `eliza_script`: {problem}") from problem
        return self

    @property
    def needs_model(self) -> bool:
        return self.kind == "model"


def parse_persona(text: str, key: str) -> Persona:
    """Raises a Problem that names the line or the key, and the likely fix."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n")
    fields = read_toml(text)
    if isinstance(fields.get("format"), int) and fields["format"] > FORMAT:
        raise Problem("This persona is from a newer Turing Classroom. Install the latest one.")
    if taken := {"key", "source"} & set(fields):
        raise Problem(f"`{taken.pop()}` is not a setting. Remove that line.")
    try:
        return Persona.model_validate({**fields, "key": key, "source": text})
    except ValidationError as error:
        raise Problem(explain_settings(error, text, Persona)) from error


def read_toml(text: str) -> dict[str, Any]:
    """The only way to read a student's file: the work is bounded, and each failure is a Problem."""
    bare = QUOTED.sub(lambda found: "\n" * found[0].count("\n"), within_limit(text))
    for pattern, advice in ABSURD.items():
        if found := re.search(pattern, bare):
            number = bare.count("\n", 0, found.start()) + 1
            raise Problem(f"Line {number}: {advice}")
    depths = accumulate(1 if mark in "[{" else -1 for mark in re.findall(r"[][{}]", bare))
    if max(depths, default=0) > MAX_DEPTH:
        raise Problem("There are too many brackets inside one another.")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise Problem(explain_syntax(error, text)) from error


def persona_text(file: BinaryIO) -> str:
    """A file's text, whether or not it makes sense as a persona."""
    return read_text(file, MAX_CHARACTERS)


def within_limit(text: str) -> str:
    if len(text) > MAX_CHARACTERS:
        raise Problem(f"A persona can be at most {MAX_CHARACTERS:,} characters long.")
    return text


def read_persona(path: Path) -> Persona:
    try:
        with path.open("rb") as file:
            return parse_persona(persona_text(file), path.stem)
    except OSError as error:
        raise Problem(f"{path}: {error.strerror}.") from error
    except Problem as problem:
        lines = str(problem).splitlines()
        raise Problem("\n".join(f"{path}: {line}" for line in lines)) from problem


def find_persona(name_or_file: str) -> Persona:
    if name_or_file in builtin_personas():
        return builtin_personas()[name_or_file]
    path = Path(name_or_file)
    if path.suffix or path.is_file():
        return read_persona(path)
    names = ", ".join(builtin_personas())
    raise Problem(f"There is no persona called {name_or_file}. Give a file, or one of: {names}.")


@cache
def builtin_personas() -> dict[str, Persona]:
    paths = sorted((kit_folder() / "personas").glob("*.toml"))
    return {path.stem: read_persona(path) for path in paths}
