"""Everything that a bot has to go on at one moment."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from random import Random
from statistics import median

from turing.bots.english import asks, has, mentions, words
from turing.bots.persona import Persona
from turing.bots.phrases import choose
from turing.game.room import Line
from turing.game.view import View


@dataclass(frozen=True)
class Today:
    """What the teacher has told the bots. The date and time come from the view."""

    age: int = 14
    facts: Mapping[str, str] = field(default_factory=dict)
    """By `weather`, `room` and `lunch`."""


@dataclass(frozen=True)
class Scene:
    persona: Persona
    seed: int
    today: Today
    view: View
    read: int | None = None
    """The number of the last line dealt with, if that is not simply the bot's own last line."""
    hurried: bool = False
    """Other rooms are waiting for the model."""

    @cached_property
    def rng(self) -> Random:
        return self.luck("line")

    def luck(self, purpose: str) -> Random:
        """Luck for this line. The same seed and chat always give the same luck."""
        chat = [(line.speaker, line.text) for line in self.view.lines]
        return Random(ascii((self.seed, self.persona.key, self.view.me, purpose, chat)))

    def nature(self, topic: str) -> Random:
        """Luck that stays the same all game, for habits and opinions."""
        return Random(ascii((self.seed, self.persona.key, self.view.me, topic)))

    @cached_property
    def mine(self) -> list[Line]:
        return [line for line in self.view.lines if line.speaker == self.view.me]

    @cached_property
    def theirs(self) -> list[Line]:
        return [line for line in self.view.lines if line.speaker not in (None, self.view.me)]

    @cached_property
    def unanswered(self) -> list[Line]:
        own = self.mine[-1].number if self.mine else 0
        read = own if self.read is None else self.read
        new = (line for line in self.view.lines if line.number > read)
        return [x for x in new if x.is_new_topic or x.speaker not in (None, self.view.me)]

    @cached_property
    def waiting(self) -> list[Line]:
        """The newest unanswered lines that are for the bot. Those that ask or name it go first."""
        lines = [line for line in self.unanswered[-3:] if self.is_for_me(line)]
        lines = [line for line in lines if self.names_me(line) or not self.is_taken(line)]
        return sorted(lines, key=lambda x: (-self.is_question(x) - self.names_me(x), -x.number))

    @cached_property
    def heard(self) -> Line | None:
        """The line that the bot is answering."""
        urgent = (line for line in self.waiting if self.is_question(line) or self.names_me(line))
        return next(urgent, self.unanswered[-1] if self.unanswered else self.opener)

    @cached_property
    def opener(self) -> Line | None:
        """The announcement that starts a chat, until the bot has said something."""
        first = self.view.lines[0] if self.view.lines and not self.mine else None
        return first if first and first.speaker is None else None

    @cached_property
    def is_asked(self) -> bool:
        return bool(self.heard and self.is_question(self.heard) and self.is_for_me(self.heard))

    @cached_property
    def learners(self) -> set[str | None]:
        """Those who have said that English or spelling is hard for them."""
        return {line.speaker for line in self.theirs if has("own_english", line.text)}

    @cached_property
    def run(self) -> int:
        """How many lines the bot has posted since anybody else did."""
        last_other = self.theirs[-1].number if self.theirs else 0
        return sum(line.number > last_other for line in self.mine[-10:])

    @cached_property
    def others(self) -> list[str]:
        return [p for p in self.view.players if p != self.view.me and p not in self.view.gone]

    @cached_property
    def usual_words(self) -> float:
        """How long a line is in this room, leaning on four words while there are few to go by."""
        return median([4, *(len(line.text.split()) for line in self.theirs[-20:])])

    @property
    def is_brisk(self) -> bool:
        return self.usual_words < 6

    @cached_property
    def slots(self) -> dict[str, str]:
        """What each $word in a phrase or a prompt stands for."""
        now = datetime.fromtimestamp(self.view.now)
        facts = self.persona.facts
        slots = {
            **{name: choose(fact, self.nature(name)) for name, fact in facts.items()},
            **{name: fact.strip(" .") for name, fact in self.today.facts.items() if fact.strip()},
            "me": self.view.me,
            "age": str(self.persona.age or self.today.age),
            "day": f"{now:%A}",
            "date": f"{now.day} {now:%B}",
            "month": f"{now:%B}",
            "year": str(now.year),
            "time": f"{now.hour % 12 or 12}:{now:%M}",
            "laugh": self.persona.habits.laugh,
        }
        if self.others:
            slots["them"] = (self.heard and self.heard.speaker) or self.others[0]
        # By lot, because a bot that went by how people write would pick on those who find it hard.
        if fair := [player for player in self.others if player not in self.learners]:
            slots["suspect"] = max(fair, key=lambda player: self.nature(player).random())
        return slots

    def names_me(self, line: Line) -> bool:
        return mentions(line.text, self.view.me)

    def is_question(self, line: Line) -> bool:
        return asks(line.text, self.view.me)

    def is_taken(self, question: Line) -> bool:
        """It followed somebody else's line, and they have answered it."""
        before = [line for line in self.view.lines[-5:] if line.number < question.number][-1:]
        since = {line.speaker for line in self.unanswered if line.number > question.number}
        asked = {line.speaker for line in before} - {question.speaker}
        return bool(asked & since) and not has("everyone", question.text)

    def named(self, line: Line) -> list[str]:
        """The other players whom a line names."""
        return [p for p in self.others if p != line.speaker and mentions(line.text, p)]

    def is_for_me(self, line: Line) -> bool:
        """Any line is, unless it speaks to somebody else: "mia are you there", or "hi mia"."""
        said = words(line.text)
        ends = said if has("you", line.text) else said[:1] + said[-1:]
        return self.names_me(line) or not any(
            words(p)[0] in ends for p in self.named(line) if words(p)
        )
