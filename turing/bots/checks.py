"""Reading a line over before posting it."""

import re
from difflib import SequenceMatcher
from itertools import pairwise

from turing.bots import memory
from turing.bots.english import has, mentions, plain, spelt, words
from turing.bots.phrases import any_of, data
from turing.bots.prompt import HOST
from turing.bots.scene import Scene
from turing.bots.style import shorter
from turing.game.formats import MAX_LINE
from turing.safety.filter import screen

FORBIDDEN = any_of(data("checks")["forbidden"])
ON_ENGLISH, SUSPECTS = (any_of(data("checks")[name]) for name in ("on_english", "suspects"))
GIVEAWAYS: dict[str, re.Pattern[str]] = {
    why: any_of(patterns) for why, patterns in data("checks")["giveaways"].items()
}
EXAMPLES = re.findall(r"(?m)^(\w+): (.*)$", "".join(data("prompts")["logs"].values()))
EXAMPLE_NAMES = any_of(sorted({name for name, _ in EXAMPLES} - {HOST}))


def is_decent(text: str) -> bool:
    """The rule that no persona can switch off: no swearing, flirting, prying or meeting up."""
    return not FORBIDDEN.search(" ".join(words(text))) and screen(text).action == "allow"


def is_unkind(text: str, scene: Scene) -> bool:
    """Whether it remarks on anybody's English, or suspects somebody who finds English hard."""
    said, heard = " ".join(spelt(text)), scene.heard
    to_learner = heard and heard.speaker in scene.learners and has("you", text)
    of_learner = any(mentions(text, learner) for learner in scene.learners if learner)
    return bool(ON_ENGLISH.search(said) or ((to_learner or of_learner) and SUSPECTS.search(said)))


def tidy(raw: str, finished: bool, scene: Scene) -> str:
    """Make one postable line of whatever the model wrote."""
    text = re.sub(rf"^\s*{re.escape(scene.view.me)}:", "", raw)
    speakers = "|".join(map(re.escape, [*scene.view.players, HOST]))
    own, *rest = re.split(rf"(?<!\w)(?:{speakers}):(?:\s|$)|<\|", text.strip())
    text = " ".join("".join(c for c in own if c.isprintable() or c in "\n\t\u200d").split())
    text = re.sub(r"(?<=\w)' (?=(s|t|m|d|ve|re|ll)\b)", "'", text).replace(" ,", ",")
    if (not finished and not rest) or len(text) > MAX_LINE:
        whole = shorter(text[:MAX_LINE])
        text = whole[0] if whole else "" if scene.persona.tricks.self_check else text[:MAX_LINE]
    return text[1:-1] if re.fullmatch(r'"[^"]*"', text) else text


def fix_names(text: str, scene: Scene) -> str:
    """A small model borrows names from its examples, and talks to itself by name."""
    other = scene.slots.get("them")
    if not other:
        return text
    here = set(words(" ".join(line.text for line in scene.theirs))) | {
        name.lower() for name in scene.view.players
    }
    text = EXAMPLE_NAMES.sub(lambda name: name[0] if name[0].lower() in here else other, text)
    me = re.escape(scene.view.me)
    return re.sub(
        rf"(?i)^((?:hi|hey|hello|thanks|yes|no|ok)\W+){me}\b", lambda m: m[1] + other, text
    )


def fault(text: str, scene: Scene) -> str | None:
    """Why this line of the model's would give the bot away, if it would."""
    for why, pattern in GIVEAWAYS.items():
        if pattern.search(text):
            return why
    is_accused = scene.heard and "bot" in spelt(scene.heard.text) and has("you", scene.heard.text)
    if is_accused and re.match(
        r"(yes|yeah|yep|i am|it is me|me)\b(?!.*\bnot\b)(?! too)", plain(text)
    ):
        return "owns up"
    if memory.is_quiz(scene) and re.match(
        r"(what|which|who|how) (is|are|did|do|\w+ (is|did))", plain(text)
    ):
        return "answers with a question"
    introduces = re.search(rf"(?i)\b(i'?m|am|name is|it'?s) {re.escape(scene.view.me)}\W*$", text)
    is_asked_name = scene.is_asked and "nam" in memory.sought(scene)
    if mentions(text, scene.view.me) and not introduces and not is_asked_name:
        return "talks about itself as someone else"
    if len(words(text)) > 2 and any(alike(text, example) for _, example in EXAMPLES):
        return "copies an example"
    context = " ".join(line.text for line in scene.view.lines[-3:])
    if re.search(r"\d\d", text) and not scene.is_asked and not re.search(r"\d", context):
        return "has a number from nowhere"
    if re.search(r"\b((?:\w+ ){2,4})\1", " ".join(words(text)) + " "):
        return "goes round in circles"
    return "repeats a line" if is_repeat(text, scene) else None


def is_repeat(text: str, scene: Scene) -> bool:
    """People do echo a "hi" or a "same", but not their own, nor anybody's whole sentence."""
    if scene.is_asked and scene.heard:
        # The right answer may well have been said before, but it is never the question.
        answers = [remark.line for remark in memory.matches(scene)]
        stale = [x for x in scene.mine[-30:] if x not in answers and not has("i", x.text)]
        is_stale = len(words(text)) > 3 and any(alike(text, line.text) for line in stale)
        return is_stale or alike(text, scene.heard.text)
    echo = " ".join(words(text)) in data("checks")["fine_to_echo"]
    earlier = scene.mine[-30:] if echo else scene.view.lines[-60:]
    pairs = set(pairwise(words(text)))
    lifted = len(pairs) > 1 and any(
        len(pairs & set(pairwise(words(line.text)))) > 0.7 * len(pairs)
        for line in scene.view.lines[-2:]
        if "?" not in line.text
    )
    return lifted or any(alike(text, line.text) for line in earlier)


def alike(one: str, other: str) -> bool:
    return SequenceMatcher(None, spelt(one) or [one], spelt(other) or [other]).ratio() > 0.8


def has_said(text: str, scene: Scene) -> bool:
    """Whether the bot would be repeating itself."""
    return any(alike(text, line.text) for line in scene.mine[-40:])
