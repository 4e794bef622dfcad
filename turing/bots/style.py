"""Writing the way this room's people write."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from turing.bots.flourishes import unadorned, with_ending, with_name, with_pause
from turing.bots.phrases import any_of, data
from turing.bots.scene import Scene

OWN_LINE_WEIGHT = 4
STEADINESS = 0.85

SHOUT = r"\b[A-Z']+(?: [A-Z']+\b)+|\bI'[A-Z]+|\b[A-Z]{4,}\b"
QUESTION = re.compile(data("style")["question"], re.IGNORECASE)
CONTRACTIONS = {word.replace("'", ""): word for word in data("style")["contractions"]}
BARE = any_of(list(CONTRACTIONS))
SHORT_FORMS: dict[str, str] = data("style")["short_forms"]
LONG_FORMS = {short: long for long, short in SHORT_FORMS.items()}


@dataclass(frozen=True)
class Habit:
    """Something that a writer either does or does not do, given the chance."""

    usual: float
    """How often people do it, for a room that has not shown us yet."""
    does: str
    skips: str
    """Regular expressions that find it done, and the chance passed up."""
    do: Callable[[str], str]
    skip: Callable[[str], str]
    shyness: float = 1
    """Above 1, the bot holds back unless the whole room does it, as models tend to overdo it."""

    def rate(self, scene: Scene) -> float:
        """How often this room does it. The bot's own lines count most, to keep it consistent."""
        did, chances = self.usual / 2, 0.5
        for lines, weight in (scene.theirs[-40:], 1), (scene.mine[-10:], OWN_LINE_WEIGHT):
            # People take more care over a long line, so it says little about the usual ones.
            for line in (x for x in lines if len(x.text.split()) <= 2 * scene.usual_words + 1):
                done = bool(re.search(self.does, line.text))
                did += weight * done
                chances += weight * (done or bool(re.search(self.skips, line.text)))
        return float((did / chances) ** self.shyness)


def swap(pattern: str, new: str) -> Callable[[str], str]:
    return lambda text: re.sub(pattern, new, text)


def reword(forms: dict[str, str]) -> Callable[[str], str]:
    pattern = re.compile(rf"(?<![\w'])({'|'.join(forms)})(?![\w'])", re.IGNORECASE | re.ASCII)
    return lambda text: pattern.sub(lambda found: forms[found[0].lower()], text)


def capitals(text: str) -> str:
    return re.sub(r"(?:^|(?<=[.!?] ))[a-z]", lambda found: found[0].upper(), text)


def no_capitals(text: str) -> str:
    return re.sub(r"(?:^|(?<=[.!?] ))[A-Z](?![A-Z])", lambda found: found[0].lower(), text)


def ask(text: str) -> str:
    return re.sub(r"(?<=\w)\.?$", "?", text) if QUESTION.search(text) else text


def name_habit(scene: Scene) -> Habit:
    """Whether names get their capital letter."""
    names = {name.lower(): name for name in scene.view.players}
    lower = "|".join(map(re.escape, names))
    proper = "|".join(map(re.escape, names.values()))
    return Habit(
        0.4,
        rf" ({proper})\b",
        rf" ({lower})\b",
        lambda text: re.sub(rf"\b({lower})\b", lambda found: names[found[0]], text),
        lambda text: re.sub(rf"\b({proper})\b", lambda found: found[0].lower(), text),
    )


# In the order in which they are applied.
HABITS = {
    "whole words": Habit(
        0.95,
        rf"(?i)\b({'|'.join(SHORT_FORMS)})\b",
        rf"(?i)\b({'|'.join(LONG_FORMS)})\b",
        reword(LONG_FORMS),
        reword(SHORT_FORMS),
    ),
    "apostrophes": Habit(
        0.4,
        r"\w['’]\w",
        f"(?i){BARE.pattern}",
        reword(CONTRACTIONS),
        swap(r"(?<=\w)'(?=\w)", ""),
        shyness=2,
    ),
    "curly apostrophes": Habit(0, r"\w’\w", r"\w'\w", swap("'", "’"), str),
    "commas": Habit(0.25, r", ", r"( \S+){6}", str, swap(", ", " ")),
    "question marks": Habit(0.55, r"\?", f"(?i){QUESTION.pattern}", ask, swap(r"(?<=\w)\?+$", "")),
    "full stops": Habit(
        0.05, r"\w\.$", r"\w$", swap(r"(?<=\w)$", "."), swap(r"(?<=\w)\.$", ""), shyness=1.5
    ),
    "first capital": Habit(0.4, r"^[A-Z]", r"^[a-z]", capitals, no_capitals),
    "capital I": Habit(0.45, r"\bI\b", r"\bi\b", swap(r"\bi\b", "I"), swap(r"\bI\b", "i")),
}


def match_style(text: str, scene: Scene) -> str:
    """Do each thing if the room does it often enough for this bot's taste."""
    if len(text.split()) < 5 and joins_shouting(scene):
        return text.upper()
    text = re.sub(SHOUT, lambda found: found[0].lower(), text.replace("’", "'"))
    text = with_pause(with_name(unadorned(text, scene), scene), scene)
    # A bot that leaves out a question mark where the words alone do not ask changes its meaning.
    habits = {"names": name_habit(scene), **HABITS}
    if not QUESTION.search(text):
        del habits["question marks"]
    bar = threshold(scene)
    for habit in habits.values():
        text = habit.do(text) if habit.rate(scene) > bar else habit.skip(text)
    return with_ending(text, scene)


def joins_shouting(scene: Scene) -> bool:
    recent = [line.text for line in scene.theirs[-8:]]
    return sum(len(text) > 3 and text.isupper() for text in recent) > 8 * scene.rng.random()


def threshold(scene: Scene) -> float:
    """How common a tidy habit must be before this bot takes it up. Nearly always the same."""
    opening = scene.view.lines[0].text if scene.view.lines else ""
    luck = scene.nature(opening) if scene.rng.random() < STEADINESS else scene.rng
    # Nobody goes against what nine in ten of the room's lines do.
    return float(min(0.9, max(0.1, luck.random() ** (3**scene.persona.habits.tidy))))


def target_length(scene: Scene) -> int:
    """As many words as one of the room's recent lines."""
    lengths = [len(line.text.split()) for line in scene.theirs[-20:] + scene.mine[-5:]]
    return scene.rng.choice(lengths or [6])


def cut_to(target: int, text: str) -> str:
    """Get near to this many words, by stopping where a thought ends or leaving out padding."""
    options = [text, *shorter(text)]
    for padding in data("style")["padding"]:
        options += [re.sub(padding, "", option, flags=re.IGNORECASE) for option in options]
    options = [option for option in options if " " in option] or [text]
    return min(options, key=lambda option: abs(len(option.split()) - target))


def shorter(text: str) -> list[str]:
    """Each opening of the text that could stand alone, longest first."""
    breaks = re.finditer(data("style")["thought_ends"], text)
    openings = [text[: found.start()] for found in breaks]
    needs_more = re.compile(data("style")["needs_more"], re.IGNORECASE)
    return [opening for opening in reversed(openings) if not needs_more.search(opening)]
