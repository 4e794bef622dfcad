"""The extras with which a room dresses up its lines: a name, "...", "!!", a laugh or a face.

People add them now and then, so each is copied from a recent line picked at random. That makes it
as common in the bot's lines as in the room's.
"""

import re

import emoji

from turing.bots.english import mentions
from turing.bots.phrases import any_of, data
from turing.bots.scene import Scene

LAUGH = any_of(data("style")["laughs"])
FACE = re.compile("|".join(map(re.escape, data("style")["faces"])))
SPOKEN_TO = re.compile(data("style")["spoken_to"], re.IGNORECASE)
MARKS = re.compile(r"(?<=\w)( ?[.!?]{1,5})\W*$")
PAUSE = re.compile(r"(?<=\w) ?\.{2,5} ?(?=\w)")
JOINT = re.compile(r"(?<=\w)(?:[,.] | (?=(?:but|and|so|because|cause) \w+ ))")


def unadorned(text: str, scene: Scene) -> str:
    """Take off the model's own flourishes, and laugh in the bot's own way."""
    recent, laugh = [line.text for line in scene.theirs[-40:]], scene.persona.habits.laugh
    text = LAUGH.sub(lambda _: laugh, text)
    if len(recent) > 5 and not any(map(LAUGH.search, recent)):
        text = re.sub(rf",? {re.escape(laugh)}\W*$", "", text)
    return emoji.replace_emoji(text).strip().rstrip("!") or text


def with_name(text: str, scene: Scene) -> str:
    """In a group, people say whom they are answering: "what do you mean Tom"."""

    def names_somebody(said: str) -> bool:
        return any(mentions(said, player) for player in scene.view.players)

    is_answer = scene.unanswered and not scene.view.game.takes_turns and SPOKEN_TO.search(text)
    if not is_answer or len(scene.others) < 2 or names_somebody(text):
        return text
    other = any_line(examples(scene), scene)
    if not names_somebody(other) or len(other.split()) > len(text.split()) + 2:
        return text
    name = scene.slots["them"]
    return re.sub(r"(?<=\w)(?=[.?]*$)", lambda _: f" {name}", text, count=1)


def with_pause(text: str, scene: Scene) -> str:
    """Some rooms put dots... where a comma would go."""
    jointed = [said for said in examples(scene) if JOINT.search(said) or PAUSE.search(said)]
    pause = PAUSE.search(any_line(jointed, scene))
    return JOINT.sub(pause[0], text, count=1) if pause else text


def with_ending(text: str, scene: Scene) -> str:
    if not re.search(r"\w[.?]?$", text):
        return text
    lines = examples(scene)
    marks = MARKS.search(any_line([x for x in lines if ("?" in x) == ("?" in text)], scene))
    # A single full stop or question mark is a steady habit, which has been settled already.
    if marks and marks[1] not in ".?" and ("?" in marks[1]) == text.endswith("?"):
        text = text.rstrip(".?") + marks[1]
    other = any_line(lines, scene)
    if face := FACE.search(other):
        return f"{without_stop(text)} {face[0]}"
    if " " in other and LAUGH.search(other.split()[-1]) and not LAUGH.search(text):
        return f"{without_stop(text)} {scene.persona.habits.laugh}"
    return text


def without_stop(text: str) -> str:
    return re.sub(r"(?<=\w)\.$", "", text)


def examples(scene: Scene) -> list[str]:
    """The bot's own lines are among them, so that it keeps to what it has begun."""
    return [line.text for line in scene.theirs[-40:] + scene.mine[-10:]]


def any_line(lines: list[str], scene: Scene) -> str:
    return scene.rng.choice(lines or [""])
