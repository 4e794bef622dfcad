"""Turing's game on one screen: a judge questions a volunteer and a bot, then says which is which.

The judge is a class at the projector, or a friend to whom the device is passed back. The game
is kept in memory, so it outlives a reload and leaves on disk only its alerts.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal

from turing.bots.conversation import Conversation, Surroundings
from turing.bots.levels import LEVELS, choose_personas
from turing.bots.persona import Persona
from turing.bots.scene import Today
from turing.classroom.experiments.show_of_hands import (
    JUDGE,
    SIDES,
    Exchange,
    Hands,
    Reveal,
    reveal_of,
)
from turing.classroom.filter import ClassFilter, filter_of
from turing.classroom.held import held_row, tell_teacher
from turing.classroom.people.classes import todays_facts
from turing.classroom.school import Memory, School
from turing.errors import Problem
from turing.game.aliases import AliasDeck
from turing.game.formats import FORMATS, MAX_LINE, Role
from turing.game.moves import Refused, one_line
from turing.store.queries import real_names

SECONDS = range(15, 91, 15)
EXTRA_SECONDS = 15
MOST_QUESTIONS = 12
MOST_HANDS = 500
# The whole class reads this, so it is the same for swearing as for distress.
KEPT_BACK = (
    "The filter kept that back. Try other words. "
    "If anything is ever on your mind, your teacher will be glad to listen."
)
Turn = Literal["answer", "pass back", "wait"]


@dataclass(frozen=True)
class Setup:
    level: int = 5
    seconds: int = 45
    """For each answer."""
    class_id: int | None = None
    """Whose words, names and facts to use."""
    hide_typing: bool = True
    passing: bool = False
    """Two people pass the device. The judge is not watching, so the volunteer needs no clock."""


@dataclass(frozen=True)
class Screen:
    """All that the page is given. Before the reveal, it is the same whichever side the bot has."""

    setup: Setup
    name: str
    exchanges: tuple[Exchange, ...]
    question: str | None
    due: float | None
    """When the answers appear. It does not move when the volunteer or the bot finishes."""
    overtime: bool
    turn: Turn | None
    """When passing the device, how far the question has got."""
    reveal: Reveal | None


@dataclass
class Asked:
    question: str
    at: float
    due: float
    answer: str | None = None
    overtime: bool = False
    is_back: bool = False

    @property
    def turn(self) -> Turn:
        return "wait" if self.is_back else "answer" if self.answer is None else "pass back"


@dataclass
class Game:
    setup: Setup
    persona: Persona
    chat: Conversation
    """The questions and the bot's own answers. It never reads the volunteer's."""
    name: str
    """Both witnesses go by it: a name for each would give the sides away."""
    bot_side: str
    exchanges: list[Exchange] = field(default_factory=list)
    asked: Asked | None = None
    reveal: Reveal | None = None


class Stage(Memory):
    """The one projector game of a running app. Get it from the teacher's school."""

    def __init__(self, school: School) -> None:
        self.school = school
        self._game: Game | None = None
        self._lock = threading.RLock()

    def forget(self) -> None:
        with self._lock:
            self._end()

    def screen(self) -> Screen | None:
        with self._caught_up():
            if not (game := self._game):
                return None
            asked = game.asked
            return Screen(
                game.setup,
                game.name,
                tuple(game.exchanges),
                question=asked.question if asked else None,
                due=asked.due if asked else None,
                overtime=bool(asked and asked.overtime),
                turn=asked.turn if asked and game.setup.passing else None,
                reveal=game.reveal,
            )

    def start(self, setup: Setup) -> None:
        school, rng = self.school, self.school.rng
        with self._caught_up():
            if self._game:
                raise Refused("A game is already on. Reload the page to see it.")
            if setup.level not in LEVELS or setup.seconds not in SECONDS:
                raise Refused("Choose a kind of bot and a time from the lists.")
            class_id = setup.class_id and school.school_class(setup.class_id).id
            names = school.store.recall(real_names, class_id) if class_id else ()
            [name] = AliasDeck(names, (), rng).draw(1, ())
            [persona] = choose_personas([setup.level], 1, rng)
            seat = {"format": FORMATS["imitation"], "role": Role.WITNESS}
            chat = Conversation.between(JUDGE, name, rng.getrandbits(31), school.clock(), **seat)
            self._game = Game(setup, persona, chat, name, rng.choice(SIDES))

    def ask(self, text: str) -> None:
        with self._playing() as game:
            if game.asked:
                raise Refused("Wait for the answers to the last question.")
            if len(game.exchanges) >= MOST_QUESTIONS:
                raise Refused(f"That was all {MOST_QUESTIONS} questions. It is time to vote.")
            question, now = self._typed(game, text, "A question"), self.school.clock()
            due = now + game.setup.seconds
            around = Surroundings(self._today(game), lambda line: self._filter(game).allows(line))
            game.chat.say(question, game.persona, now, around, queue=self.school.lab, due=due)
            game.asked = Asked(question, now, due)

    def answer(self, text: str) -> None:
        """The volunteer's answer. They cannot see to correct it, so a new one replaces the old."""
        with self._playing() as game:
            if not game.asked:
                raise Refused("There is no question to answer just now.")
            game.asked.answer = self._typed(game, text, "An answer")

    def take_back(self) -> None:
        """The judge has the device again, and may see both answers."""
        with self._playing() as game:
            if game.asked and game.setup.passing and game.asked.answer is not None:
                game.asked.is_back = True

    def reveal(self, hands: Hands) -> None:
        with self._playing() as game:
            if game.asked or not game.exchanges:
                raise Refused("Vote when both sides have answered.")
            counts = (hands.a, hands.b, hands.unsure)
            if min(counts) < 0 or not 0 < sum(counts) <= MOST_HANDS:
                raise Refused(f"Count the hands first: from 1 to {MOST_HANDS} in all.")
            sources = [new.cause.source for _, new in game.chat.answers if new.cause]
            game.reveal = reveal_of(game.exchanges, game.bot_side, game.persona, sources, hands)

    def end(self) -> None:
        with self._caught_up():
            self._end()

    @contextmanager
    def _caught_up(self) -> Iterator[None]:
        with self._lock:
            if self._game:
                self._catch_up(self._game)
            yield

    @contextmanager
    def _playing(self) -> Iterator[Game]:
        with self._caught_up():
            if not self._game or self._game.reveal:
                raise Refused("That game is over. Start a new one.")
            yield self._game

    def _end(self) -> None:
        if self._game:
            self._game.chat.stop()
        self._game = None

    def _catch_up(self, game: Game) -> None:
        """Show both answers when they are due. Showing them sooner would time the volunteer."""
        try:
            self._today(game)
        except Problem:
            # The class has been deleted, and its game goes with it.
            self._end()
            return
        asked, now = game.asked, self.school.clock()
        if not asked or (game.setup.passing and not asked.is_back):
            return
        if now < asked.due and (not asked.is_back or game.chat.is_waiting(now)):
            return
        if asked.answer is None:
            asked.due += EXTRA_SECONDS * (1 + (now - asked.due) // EXTRA_SECONDS)
            asked.overtime = True
            return
        line = game.chat.answer().line
        answers = dict.fromkeys(SIDES, asked.answer) | {
            game.bot_side: self._filter(game).masked(line.text, [game.name])
        }
        game.exchanges.append(Exchange(asked.question, answers, asked.due - asked.at))
        game.asked = None

    def _today(self, game: Game) -> Today:
        if not game.setup.class_id:
            return Today()
        school_class = self.school.school_class(game.setup.class_id)
        return Today(school_class.age, todays_facts(school_class, self.school.clock()))

    def _typed(self, game: Game, text: str, what: str) -> str:
        text = one_line(text, MAX_LINE, what)
        if not text:
            raise Refused(f"Type {what.lower()} first.")
        ruling = self._filter(game).ruling(text)
        if ruling.action != "allow":
            chat = [["The class", exchange.question] for exchange in game.exchanges[-3:]]
            chat += [["The class", game.asked.question]] if game.asked else []
            record = held_row(
                self.school, None, text, ruling, source="A projector game", context=chat
            )
            record.class_id = game.setup.class_id
            tell_teacher(self.school, record)
        if not ruling.delivered:
            raise Refused(ruling.explanation if game.setup.passing else KEPT_BACK)
        return self._filter(game).masked(text, [game.name])

    def _filter(self, game: Game) -> ClassFilter:
        class_id = game.setup.class_id
        alone = game.setup.passing
        return filter_of(self.school, class_id) if class_id else ClassFilter(alone=alone)
