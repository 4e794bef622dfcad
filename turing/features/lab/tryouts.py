"""The chat beside the editor, and teaching the bot from it. Chats are in memory only."""

import re
from dataclasses import dataclass, field, replace
from typing import Self

from cachetools import LRUCache

from turing.bots import form
from turing.bots.checks import is_decent
from turing.bots.conversation import Conversation, Surroundings
from turing.bots.cost import example_chat, fitted, request_in
from turing.bots.english import keywords, words
from turing.bots.persona import Persona
from turing.bots.trials import ASKER, BOT
from turing.bots.what_if import NewLine
from turing.classroom.experiments.bot_chats import SayToBot, keep_exchange
from turing.classroom.experiments.replays import Replay
from turing.classroom.experiments.session import LabSession
from turing.classroom.people.learner import Learner
from turing.classroom.school import Memory, School
from turing.features.lab import own_bots
from turing.game.formats import MAX_LINE
from turing.game.games import GAMES
from turing.game.moves import Refused, one_line
from turing.game.room import Line
from turing.llm.request import Request

MOST_KEPT, MOST_SHOWN = 1000, 25
Exchange = tuple[str, NewLine]


@dataclass
class Tryout:
    """A bot keeps to its word. So after an edit it starts afresh, or the edit would not show."""

    talk: Conversation
    opening: tuple[Line, ...] = ()
    """A game's opener, or the lines of a real game to carry on from."""
    is_branch: bool = False
    source: str = ""
    """Of the bot that last answered."""
    earlier: list[Exchange | None] = field(default_factory=list)
    """What it has forgotten, with None at each edit."""

    @classmethod
    def of_game(cls, school: School, game: str) -> Self:
        now, rng = school.clock(), school.rng
        opener = (Line(1, None, rng.choice(GAMES[game].openers), now),) * (game != "free-chat")
        seed = rng.getrandbits(31)
        return cls(Conversation.between(ASKER, BOT, seed, now, game=GAMES[game]), opener)

    @classmethod
    def carrying_on(cls, again: Replay, lines: tuple[Line, ...]) -> Self:
        """The student takes a person's seat."""
        chat, seat = again.chat, again.played.bot_seat
        if not chat or not seat or not lines:
            raise Refused("There is no bot to talk to in this game.")
        people = [alias for alias in chat.players if alias != chat.me]
        you = again.played.me if again.played.me in people else people[0]
        kept = tuple(replace(line, number=n, side=None) for n, line in enumerate(lines, 1))
        return cls(Conversation(replace(chat, now=kept[-1].at), you, seat.seed), kept, True)

    @property
    def exchanges(self) -> list[Exchange | None]:
        return [*self.earlier, *self.talk.answers][-MOST_SHOWN:]

    def change_to(self, persona: Persona) -> None:
        old = self.talk
        view = replace(old.view, lines=self.opening)
        if not self.is_branch:
            view = replace(view, me=alias_of(persona), players=(ASKER, alias_of(persona)))
        self.earlier = [*self.exchanges, None] if old.answers else self.earlier
        self.talk, self.source = Conversation(view, old.you, old.seed), persona.source


def alias_of(persona: Persona) -> str:
    """In a game it gets an alias. Here it goes by its own name, if that can be one."""
    name = " ".join(re.findall(r"[^\W_]+", form.face_and_name(persona.title)[1]))
    is_name = len(name) <= 20 and keywords(name) and not {"my", ASKER.lower()} & {*words(name)}
    return name if is_name else BOT


class Tryouts(Memory):
    def __init__(self, school: School) -> None:
        self.by_name = LRUCache[tuple[int | str, str], Tryout](MOST_KEPT)

    def forget(self) -> None:
        self.by_name = LRUCache(MOST_KEPT)


def keep(lab: LabSession, name: str, tryout: Tryout) -> Tryout:
    lab.school.memory(Tryouts).by_name[lab.owner, name] = tryout
    return tryout


def current(lab: LabSession, name: str) -> Tryout:
    known = lab.school.memory(Tryouts).by_name.get((lab.owner, name))
    return known or keep(lab, name, Tryout.of_game(lab.school, "free-chat"))


def say(lab: LabSession, name: str, persona: Persona, typed: str) -> None:
    """With nothing typed, the bot speaks anyway."""
    tryout, school, user = current(lab, name), lab.school, lab.user
    if tryout.talk.is_waiting(school.clock()):
        raise Refused("Wait for the answer first.")
    text = one_line(typed, MAX_LINE, "A message")
    text = user.play(SayToBot(text)) if text and isinstance(user, Learner) else text
    if tryout.source != persona.source:
        tryout.change_to(persona)
    talk, owner = tryout.talk, lab.owner

    def shown(new: NewLine) -> NewLine:
        new = lab.shown(new, talk.view.players)
        if isinstance(owner, int):
            keep_exchange(school, owner, text, new.line.text)
        return new

    # A branch keeps the clock of its game.
    now = talk.view.now + 5 if tryout.is_branch else school.clock()
    around = Surroundings(lab.today, lab.allowed, shown)
    talk.say(text, fitted(persona), now, around, queue=school.lab, owner=owner)


def next_request(lab: LabSession, name: str, persona: Persona) -> Request:
    """What the model would be sent in the chat as it stands, or else in an example."""
    talk = current(lab, name).talk
    chat = talk.view if talk.view.lines else example_chat(lab.school.clock())
    return request_in(chat, fitted(persona), lab.today, talk.seed)


def teach(learner: Learner, bot_id: int, heard: str, answer: str) -> None:
    when, answer = " ".join(words(heard)), learner.play(SayToBot(answer))
    if not when:
        raise Refused("Type the words that it should listen for.")
    if not is_decent(answer) or not LabSession(learner).allowed(answer):
        raise Refused("No bot is allowed to say that. Try other words.")

    def taught(source: str) -> str:
        changed = form.with_answer(source, [when], answer)
        if mistakes := own_bots.mistakes_in(changed):
            raise Refused(form.in_form_words(mistakes))
        return changed

    own_bots.edit(learner, bot_id, taught)
