"""What a bot knows about itself and about today, and which of it the last line calls for."""

import re
from dataclasses import dataclass
from string import Template

from turing.bots import memory
from turing.bots.english import as_i, has, keywords, plain
from turing.bots.phrases import choose
from turing.bots.scene import Scene
from turing.bots.topics import TOPICS, Topic

MOST_SHOWN = 3


@dataclass(frozen=True)
class Fact:
    topic: Topic
    value: str

    def note(self, me: str) -> str:
        """As the model is told it."""
        note = '$me says "$fact"' if has("i", self.value) else self.topic.note
        name = self.topic.name.replace("_", " ")
        return f"({Template(note).substitute(me=me, name=name, fact=self.value)})"


def known(scene: Scene) -> list[Fact]:
    """What its author wrote, and then what its tricks tell it."""
    persona, slots = scene.persona, scene.slots
    facts = []
    for name in persona.facts:
        own_topic = Topic(name, "$me's $name is $fact", asks=name.replace("_", " "))
        facts.append(Fact(TOPICS.get(name, own_topic), slots[name]))
    for topic in TOPICS.values():
        has_it = topic.trick and getattr(persona.tricks, topic.trick)
        if (has_it or (topic.name == "age" and persona.age)) and topic.name not in persona.facts:
            value = slots.get(topic.name) or choose(topic.unknown, scene.nature(topic.name))
            facts.append(Fact(topic, value))
    return [fact for fact in facts if fact.value]


def background(scene: Scene) -> str:
    return Template(scene.persona.background).safe_substitute(scene.slots).strip()


def story(scene: Scene) -> list[str]:
    """The background, a sentence at a time and in the bot's own voice."""
    sentences = (part.strip(" ()") for part in re.split(r"[.!;]+(?:\s|$)|\n", background(scene)))
    return [as_i(sentence, scene.view.me) for sentence in sentences if sentence]


def claims(scene: Scene, topic: Topic) -> list[str]:
    """What the bot has said on a topic, or else what its background says."""
    own = [r for r in memory.remarks(scene) if r.line.speaker == scene.view.me]
    said = [
        remark.line.text
        for remark in own
        if keywords(remark.line.text) and not scene.is_question(remark.line)
        if (has("i", remark.line.text) and topic.is_claimed_in(remark.line.text))
        or (remark.question and is_about(topic, remark.question.text, scene))
    ]
    return said or [sentence for sentence in story(scene) if topic.is_claimed_in(sentence)]


def is_about(topic: Topic, question: str, scene: Scene) -> bool:
    """Whether this is all that is asked: "any pets?", but not "is it a good pet"."""
    text = plain(question, scene.view.me)
    personal = topic.when or has("you", text) or has("everyone", text)
    only = keywords(text) <= keywords(topic.asks) and not re.match(
        "why|when|how (?!old|many|was)", text
    )
    return bool(personal and only and topic.is_raised_by(text))


def called_for(scene: Scene) -> list[Fact]:
    """The facts that the last line touches on, but none that would go against the bot's word."""
    if not (heard := scene.heard):
        return []
    text, sought = plain(heard.text.split(": ")[-1], scene.view.me), memory.sought(scene)
    personal = scene.view.me in memory.subjects(scene)

    def is_touched(fact: Fact) -> bool:
        if fact.topic.when:
            return fact.topic.is_raised_by(text)
        if not scene.is_question(heard):
            return has("i", text) and fact.topic.is_claimed_in(text)
        if fact.topic.claim == Topic.claim and "did" in text.split():
            return False  # "What did you eat" is not about its favourite food.
        return personal and bool(fact.topic.is_raised_by(text) or sought & keywords(fact.value))

    def is_overruled(fact: Fact) -> bool:
        said = claims(scene, fact.topic) if fact.topic.trick != "know_today" else []
        return bool(said) and not keywords(fact.value) & keywords(" ".join(said))

    facts = [fact for fact in known(scene) if is_touched(fact) and not is_overruled(fact)]
    facts.sort(key=lambda fact: (-len(sought & keywords(fact.topic.asks)), not fact.topic.needs))
    return facts[: MOST_SHOWN if scene.is_asked else 1]


def contradicts(text: str, scene: Scene) -> bool:
    """Whether the line claims a dog, say, when the bot's pet is a cat."""
    for topic in TOPICS.values():
        named = keywords(text) & keywords(topic.kinds)
        if named and has("i", text) and topic.is_claimed_in(text):
            so_far = " ".join([scene.slots.get(topic.name, ""), *claims(scene, topic)])
            if so_far.strip() and not named & keywords(so_far):
                return True
    return False


def asked_for(scene: Scene) -> Fact | None:
    """The fact that is the whole answer to the last line, if there is one."""
    if not (scene.heard and scene.is_asked):
        return None
    question = scene.heard.text.split(": ")[-1]
    return next((f for f in called_for(scene) if is_about(f.topic, question, scene)), None)
