"""Which earlier lines matter now.

Reading is most of a small model's work, and it answers better from five lines than from fifty.
So the bot looks through the whole chat itself, and shows the model only what it finds.
"""

from collections import Counter
from dataclasses import dataclass

from turing.bots.english import has, keywords, plain
from turing.bots.scene import Scene
from turing.bots.topics import kinds_asked_for
from turing.game.room import Line

LINES_SEARCHED = 300


@dataclass(frozen=True)
class Remark:
    """A line, with the question that it answers: "june" means nothing on its own."""

    line: Line
    question: Line | None

    @property
    def lines(self) -> list[Line]:
        return [self.question, self.line] if self.question else [self.line]

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)


def remarks(scene: Scene) -> list[Remark]:
    """What was said before the line that the bot is answering."""
    lines = [line for line in scene.view.lines[-LINES_SEARCHED:] if line.text]
    if scene.heard in lines:
        lines = lines[: lines.index(scene.heard)]
    return [
        Remark(line, answered_by(line, lines[max(0, at - 3) : at], scene))
        for at, line in enumerate(lines)
        if line.speaker
    ]


def answered_by(line: Line, before: list[Line], scene: Scene) -> Line | None:
    """The last question since this speaker's last line."""
    for earlier in reversed(before):
        if earlier.speaker == line.speaker:
            break
        if scene.is_question(earlier):
            return earlier
    return None


def subjects(scene: Scene) -> set[str | None]:
    """Whom the line is about: "my dog" is about its speaker, and "your dog" about the bot."""
    if not (heard := scene.heard):
        return set()
    text, about = plain(heard.text, scene.view.me), set[str | None](scene.named(heard))
    if has("i", text):
        about.add(heard.speaker)
    if scene.is_for_me(heard) and (has("you", text) or (has("everyone", text) and not about)):
        about.add(scene.view.me)
    return about


def sought(scene: Scene) -> frozenset[str]:
    """The keywords of the line that the bot is answering, less the players' names."""
    said = scene.heard.text if scene.heard else ""
    return keywords(said) - keywords(" ".join(scene.view.players))


def stands_alone(scene: Scene) -> bool:
    """A question such as "what do bees make", and unlike "what do they make"."""
    said = scene.heard.text if scene.heard else ""
    is_whole = len(sought(scene)) > (0 if subjects(scene) else 1)
    return scene.is_asked and is_whole and not has("pointing", said)


def matches(scene: Scene) -> list[Remark]:
    """Remarks on the same subject, best first. A word counts for more the rarer it is."""
    earlier, about = remarks(scene), subjects(scene)
    wanted = sought(scene) | kinds_asked_for(sought(scene))
    uses = Counter(word for remark in earlier for word in keywords(remark.line.text))

    def score(remark: Remark) -> float:
        own, shared = keywords(remark.line.text), wanted & keywords(remark.text)
        rarity = sum((1 if word in own else 0.8) / max(1, uses[word]) for word in shared)
        tells = not scene.is_question(remark.line)
        return rarity * (3 if remark.line.speaker in about else 1) * (1 if tells else 0.3)

    return sorted((r for r in reversed(earlier) if score(r) > 0.3), key=score, reverse=True)


def is_quiz(scene: Scene) -> bool:
    """A question with a right answer, unlike one about the bot that it has not had before."""
    is_open = scene.view.me in subjects(scene) and not matches(scene)
    return scene.is_asked and bool(sought(scene)) and not is_open


def long_shots(scene: Scene) -> list[Remark]:
    """For "what insects have we got", all that the asker has told us, as no word leads to bees."""
    said, about = scene.heard.text if scene.heard else "", subjects(scene)
    if not (scene.is_asked and has("looking_back", said) and (about or has("said", said))):
        return []
    if not sought(scene) and not has("said", said):
        return []

    def news(remark: Remark) -> float:
        """People tell us about themselves with "I" and "my", or when they are asked."""
        line = remark.line
        personal = has("i", line.text) or (remark.question and has("you", remark.question.text))
        return (
            min(3, len(keywords(line.text)))
            * (3 if personal else 1)
            / (1 + 3 * scene.is_question(line))
        )

    theirs = [r for r in remarks(scene) if not about or r.line.speaker in about]
    return sorted((r for r in reversed(theirs) if news(r) >= 1), key=news, reverse=True)


def fits(text: str, scene: Scene) -> bool:
    """It has most of the question's keywords, or else a thing of the kind that is asked for."""
    wanted, found = sought(scene), keywords(text)
    return 2 * len(wanted & found) > len(wanted) or bool(found & kinds_asked_for(wanted))


def is_answer(remark: Remark, scene: Scene) -> bool:
    about = subjects(scene)
    by_them = not about or remark.line.speaker in about
    return by_them and fits(remark.text, scene) and not scene.is_question(remark.line)


def replies_to(best: list[Remark], scene: Scene) -> list[Remark]:
    """What the same speaker said straight after, in case it was "no wait, I meant..."."""
    return [
        later
        for later in remarks(scene)
        for remark in best[:2]
        if later.line.speaker == remark.line.speaker
        and 0 < later.line.number - remark.line.number < 3
    ]


def recalled(scene: Scene) -> list[Remark]:
    """Everything worth a second look, best first."""
    if scene.is_asked:
        best = matches(scene)[:3]
        found = any(is_answer(remark, scene) for remark in best)
        return list(dict.fromkeys(best + (replies_to(best, scene) if found else long_shots(scene))))
    # With no question to answer, it only has to keep to its own story.
    own = (r for r in matches(scene) if r.line.speaker == scene.view.me and has("i", r.line.text))
    return list(own)[:1]
