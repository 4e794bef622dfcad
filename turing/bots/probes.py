"""Answering the tests that people set for bots, in the way that a student would."""

import operator
import re
from collections.abc import Iterator

from turing.bots import game_moves
from turing.bots.english import has, plain, words
from turing.bots.phrases import data, fill
from turing.bots.rules import ReplyRule, Slots, rules_in
from turing.bots.scene import Scene
from turing.bots.utterance import Utterance
from turing.game.room import Line

RULES = rules_in("probes")
SUM = re.compile(data("probes")["sum"], re.IGNORECASE)
OPERATIONS = {
    **dict.fromkeys(["+", "plus", "add"], operator.add),
    **dict.fromkeys(["-", "minus", "take away"], operator.sub),
    **dict.fromkeys(["*", "x", "×", "times", "multiplied by"], operator.mul),
    **dict.fromkeys(["/", "÷", "divided by"], operator.truediv),
}


Probe = tuple[ReplyRule, Slots]


def spotted(scene: Scene) -> Iterator[Probe]:
    """The probes that are waiting for an answer, unless a newer question has taken their place."""
    tricks, heard = scene.persona.tricks, scene.heard
    for line in scene.waiting:
        if scene.is_asked and heard and line.number < heard.number:
            continue
        said = plain(line.text, scene.view.me)
        if has("own_english", said) and not scene.is_question(line):
            yield RULES["own english"], {}
        if tricks.handle_probes:
            yield from arithmetic(line, scene)
            yield from spelling(said)
        for rule in RULES.values():
            if (
                rule.trick
                and getattr(tricks, rule.trick)
                and (slots := rule.match(said)) is not None
            ):
                yield rule, slots
        if tricks.handle_probes and line == scene.unanswered[-1]:
            if is_gibberish(line.text) and line.speaker not in scene.learners:
                yield RULES["gibberish"], {}
            elif is_foreign(line.text) and not is_foreign_room(scene):
                yield RULES["other language"], {}


def answers(scene: Scene) -> Iterator[Utterance]:
    """Ready-made answers, up to the first probe that the model can answer in its own words."""
    for rule, slots in spotted(scene):
        if rule.cue and scene.persona.needs_model and scene.persona.prompt.style == "continue":
            return
        yield from rule.answers(scene, "probe", slots)


def cue(scene: Scene) -> str:
    """First words that set the model off on a student's answer, and not on an assistant's."""
    cues = (fill(rule.cue, scene.slots, scene.rng) for rule, _ in spotted(scene) if rule.cue)
    return next(filter(None, cues), "")


def spelling(said: str) -> Iterator[Probe]:
    """A model reads whole pieces of words and cannot see their letters, as any student can."""
    if found := re.search(data("probes")["spelling"], said):
        count = (
            found["word"].count(found["letter"]) if found["word"] else len(found["length"] or "")
        )
        yield RULES["worked out"], {"answer": (found["backwards"] or "")[::-1] or str(count)}


def arithmetic(line: Line, scene: Scene) -> Iterator[Probe]:
    """Do a sum that a student could do in their head, and refuse one that they could not."""
    text = in_digits(line.text)
    found = SUM.search(text)
    if not found:
        return
    sign, around = found["sign"].lower(), plain(SUM.sub(" ", text), scene.view.me)
    # "we won 3-1" and "10/10" are not sums.
    asked = re.search(data("probes")["asks_for_sum"], around)
    if not asked and (around or (sign in "-/" and not re.search("[?=]", text))):
        return
    a, b, operation = float(found["a"]), float(found["b"]), OPERATIONS[sign]
    is_long = operation is operator.mul and min(figures(a), figures(b)) > 1 and max(a, b) > 12
    if is_long or not b or max(map(float, re.findall(r"\d+", found[0]))) > 1000:
        yield RULES["hard sum"], {}
    elif not found["more"] and len(words(around)) < 6:
        yield RULES["worked out"], {"answer": f"{round(operation(a, b), 2):g}"}


def figures(number: float) -> int:
    """Multiplying by 300 is no harder than by 3."""
    return len(f"{number:g}".strip("0"))


def in_digits(text: str) -> str:
    """Both "forty-two" and "4,200" become plain numbers."""
    values = {word: n for n, word in enumerate(data("probes")["numbers"].split())}
    values |= {word: 10 * n for n, word in enumerate(data("probes")["tens"].split(), 2)}
    values |= {"hundred": 100, "thousand": 1000, "million": 10**6}
    word = "|".join(values)
    # Adding the words up is wrong for "two hundred", but that is too big to attempt anyway.
    text = re.sub(
        rf"\b(?:{word})\b(?:[ -](?:{word})\b)*",
        lambda found: str(sum(values[part] for part in words(found[0]))),
        text.lower(),
    )
    return re.sub(r"(?<=\d),(?=\d{3})", "", text)


def is_gibberish(text: str) -> bool:
    """Mostly keyboard mashing. "hmmmm" and "strengths" are not."""
    squeezed = [re.sub(r"(.)\1+", r"\1", word) for word in words(text)]
    mash = [word for word in squeezed if re.search(data("probes")["mash"], word)]
    return 2 * len("".join(mash)) > len("".join(squeezed))


def is_foreign(text: str) -> bool:
    letters = [char for char in text if char.isalpha()]
    if len(letters) > 1 and 2 * sum(char > "ɏ" for char in letters) > len(letters):
        return True
    said = words(text)
    foreign = set(said) & set(data("words")["foreign"].split())
    return len(foreign) >= 2 and 3 * len(foreign) >= len(said)


def is_foreign_room(scene: Scene) -> bool:
    """Where the whole room speaks another language, that is no probe."""
    recent = scene.theirs[-10:]
    return sum(is_foreign(line.text) for line in recent) > max(2, len(recent) / 3)


def accusations(scene: Scene) -> Iterator[Utterance]:
    """When the talk turns to who the bot is, sometimes point the finger as everybody does."""
    accused = any("bot" in words(line.text) for line in scene.mine)
    questioned = scene.is_asked or any(map(scene.names_me, scene.unanswered))
    is_about_bots = any("bot" in words(line.text) for line in scene.theirs[-3:])
    warm = len(scene.theirs) > 8 and is_about_bots and not game_moves.is_playing(scene)
    if warm and not accused and not questioned and scene.rng.random() < 0.25:
        yield from RULES["accuse"].answers(scene, "probe")
