"""The scripted character: it looks for an answer, spots a pattern, or leads the talk elsewhere."""

from collections.abc import Iterator

from turing.bots import facts, memory, probes
from turing.bots.english import has, keywords, plain, spelt, stem, turned, words
from turing.bots.facts import Fact
from turing.bots.phrases import data
from turing.bots.rules import rules_in, say
from turing.bots.scene import Scene
from turing.bots.topics import TOPICS
from turing.bots.utterance import Utterance


def stock(name: str, scene: Scene, **slots: str) -> Iterator[Utterance]:
    return say(data("small_talk")["say"][name], scene, "script", name, slots)


def own_answers(scene: Scene) -> Iterator[Utterance]:
    """From the persona's own rules. With nothing new left to say, a rule repeats itself."""

    def outline(text: str) -> str:
        # Plain words, because a student's regular expression could run for ever.
        return f" {' '.join(map(stem, spelt(text)))} "

    said = [outline(line.text) for line in scene.mine]
    for line in scene.waiting:
        for rule in scene.persona.rules:
            if any(spelt(when) and outline(when) in outline(line.text) for when in rule.when):
                lines = say(rule.say, scene, "own rule", rule.when[0])
                yield from sorted(lines, key=lambda new: said.count(outline(new.text)))
        if scene.is_question(line):
            return


def answers(scene: Scene) -> Iterator[Utterance]:
    """Things to say, the most fitting first."""
    if scene.is_asked:
        yield from from_memory(scene)
    for line in scene.waiting[: 1 if scene.is_asked else 3] or filter(None, [scene.opener]):
        for rule in rules_in("small_talk").values():
            if (slots := rule.match(plain(line.text.split(": ")[-1], scene.view.me))) is not None:
                yield from rule.answers(scene, "script", slots)
    if scene.is_asked and scene.unanswered:
        yield from stock("dunno", scene)
        return
    if not scene.mine and not scene.theirs:
        yield from stock("hello", scene)
    elif scene.unanswered and scene.mine and scene.is_question(scene.mine[-1]):
        yield from stock("thanks", scene)
    elif scene.unanswered and scene.rng.random() < 0.5:
        yield from stock("react", scene)
    if scene.rng.random() < 0.6:
        own = scene.persona.stock_lines or scene.persona.examples
        yield from say(own, scene, "script", "stock line")
    yield from stock("lead", scene)
    yield from stock("react", scene)


def settled(scene: Scene) -> Iterator[Utterance]:
    """The one right answer to a plain question about itself, if it has one already."""
    if not (scene.heard and scene.is_asked):
        return
    me, question = scene.view.me, scene.heard.text
    if fact := facts.asked_for(scene):
        yield from stating(fact, scene)
    for topic in TOPICS.values():
        if topic.trick != "know_today" and facts.is_about(topic, question, scene):
            yield from quoting(facts.claims(scene, topic)[:1], scene)
    if memory.subjects(scene) == {me} and memory.sought(scene) and not any(probes.spotted(scene)):
        for remark in memory.remarks(scene):
            is_same = remark.question and plain(remark.question.text, me) == plain(question, me)
            if is_same and remark.line.speaker == me:
                yield from stock("again", scene, said=remark.line.text)


def from_memory(scene: Scene) -> Iterator[Utterance]:
    """An answer from its facts, its background or the chat, if one fits the question well."""
    assert scene.heard
    me, about, question = scene.view.me, memory.subjects(scene), scene.heard.text
    yield from settled(scene)
    if me in about:
        yield from quoting([line for line in facts.story(scene) if memory.fits(line, scene)], scene)
    for remark in memory.matches(scene):
        line = remark.line
        if not (memory.is_answer(remark, scene) and (about or has("said", question))):
            continue
        if line.speaker == me:
            yield from stock("again", scene, said=line.text)
        elif line.speaker == scene.heard.speaker:
            yield from stock("quote", scene, who="you", said=turned(plain(line.text, me)))
        else:
            yield from stock("quote", scene, who=line.speaker or "", said=f'"{line.text}"')
        # The filter may take "your dog is called pickle" for name-calling, but not "pickle".
        news = [word for word in words(line.text) if keywords(word) - memory.sought(scene)]
        yield from quoting([" ".join(news)] if 0 < len(news) < 3 else [], scene)
    for fact in facts.called_for(scene):
        if has("wants_a_thing", plain(question, me)) and not fact.topic.when:
            yield from stating(fact, scene)


def stating(fact: Fact, scene: Scene) -> Iterator[Utterance]:
    is_bare = fact.topic.trick == "know_today" or has("i", fact.value) or has("no", fact.value)
    phrase = "$fact" if is_bare else fact.topic.say
    return say([phrase], scene, "fact", f"its fact {fact.topic.name}", {"fact": fact.value})


def quoting(lines: list[str], scene: Scene) -> Iterator[Utterance]:
    for line in lines:
        yield from say(["$said"], scene, "fact", "what was said", {"said": line})
