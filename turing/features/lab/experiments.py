"""What a student can try with a bot. Each starts in the lab's queue and returns at once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from turing.bots import trials
from turing.bots.cost import example_chat, fitted, request_in
from turing.bots.persona import Persona
from turing.bots.scene import Scene
from turing.bots.what_if import NewLine, next_line, tells_in, what_if
from turing.classroom.experiments import replays
from turing.classroom.experiments.bot_chats import SayToBot, keep_exchange
from turing.classroom.experiments.session import LabSession
from turing.classroom.people.learner import Learner
from turing.game.formats import MAX_LINE
from turing.game.games import GAMES
from turing.game.moves import Refused, one_line
from turing.game.room import Line
from turing.game.view import View
from turing.llm.lab_queue import Experiment
from turing.llm.request import Generate, Request

T = TypeVar("T")

CONTROLS = 2
LONGEST_TEST_CHAT = 300
PROBE_CLOCK_SECONDS = 600
"""The probes' clock moves in steps, so that a prompt with the time in it can be remembered."""


# The test chat. Its `name` keeps the chats with different bots apart.


@dataclass(frozen=True)
class Talk:
    view: View
    """The bot's."""
    you: str
    seed: int
    written: dict[int, NewLine] = field(default_factory=dict)
    """The bot's lines, by number."""
    silent: bool = False
    branched_at: int = 0
    """How many lines came from a game."""

    def plus(self, speaker: str, text: str, at: float) -> "Talk":
        line = Line(len(self.view.lines) + 1, speaker, text, at)
        return replace(self, view=replace(self.view, lines=(*self.view.lines, line), now=at))


def talk_so_far(lab: LabSession, name: str) -> Talk | None:
    if not (experiment := lab.latest(name)):
        return None
    talk: Talk = experiment.about
    for new in experiment.results:
        if new.line.text:
            talk = talk.plus(talk.view.me, new.line.text, new.line.at)
            talk = replace(talk, written=talk.written | {new.line.number: new})
        else:
            talk = replace(talk, silent=True)
    return talk


def begin_talk(lab: LabSession, name: str, game: str = "free-chat") -> Talk:
    now, rng = lab.school.clock(), lab.school.rng
    opener = (Line(1, None, rng.choice(GAMES[game].openers), now),) * (game != "free-chat")
    view = View(GAMES[game], trials.BOT, (trials.ASKER, trials.BOT), opener, now, now)
    return keep_talk(lab, name, Talk(view, trials.ASKER, rng.getrandbits(31)))


def keep_talk(lab: LabSession, name: str, talk: Talk) -> Talk:
    lab.start(name, lambda _: iter(()), 0, talk)
    return talk


def say(lab: LabSession, name: str, persona: Persona, typed: str) -> Experiment[NewLine]:
    """With nothing typed, the bot speaks anyway."""
    talk, text = (
        talk_so_far(lab, name) or begin_talk(lab, name),
        one_line(typed, MAX_LINE, "A message"),
    )
    if len(talk.view.lines) - talk.branched_at >= LONGEST_TEST_CHAT:
        raise Refused("This chat is full. Start a new one.")
    if text:
        text = lab.user.play(SayToBot(text)) if isinstance(lab.user, Learner) else text
        # A branch keeps the clock of its game.
        now = talk.view.now + 5 if talk.branched_at else max(talk.view.now, lab.school.clock())
        talk = talk.plus(talk.you, text, now)
    scene = Scene(fitted(persona), talk.seed, lab.today, talk.view)

    def work(generate: Generate | None) -> Iterator[NewLine]:
        new = next_line(scene, generate, lab.allowed, talk.view.now)
        new = lab.shown(new, talk.view.players)
        if isinstance(lab.user, Learner):
            keep_exchange(lab.school, lab.user.student.id, text, new.line.text)
        yield new

    return lab.start(name, work, 1, replace(talk, silent=False))


def branch(lab: LabSession, name: str, again: replays.Replay, lines: Sequence[Line]) -> None:
    """Begin a test chat with some of a game's lines. The student takes a person's seat."""
    chat, seat = again.chat, again.played.bot_seat
    if not chat or not seat or not lines:
        raise Refused("There is no bot to talk to in this game.")
    people = [alias for alias in chat.players if alias != chat.me]
    you = again.played.me if again.played.me in people else people[0]
    kept = tuple(replace(line, number=n, side=None) for n, line in enumerate(lines, 1))
    view = replace(chat, lines=kept, now=kept[-1].at)
    keep_talk(lab, name, Talk(view, you, seat.seed, branched_at=len(kept)))


def next_request(lab: LabSession, name: str, persona: Persona) -> Request:
    """What the model would be sent in the test chat as it stands, or else in an example."""
    talk = talk_so_far(lab, name)
    if not talk or not talk.view.lines:
        return request_in(example_chat(lab.school.clock()), fitted(persona), lab.today)
    return request_in(talk.view, fitted(persona), lab.today, talk.seed)


def probe(lab: LabSession, name: str, persona: Persona) -> Experiment[tuple[trials.Probe, NewLine]]:
    now, today = lab.school.clock() // PROBE_CLOCK_SECONDS * PROBE_CLOCK_SECONDS, lab.today

    def work(generate: Generate | None) -> Iterator[tuple[trials.Probe, NewLine]]:
        for asked, new in trials.probed(fitted(persona), now, 0, generate, today, lab.allowed):
            yield asked, lab.shown(new, (trials.ASKER, trials.BOT))

    return lab.start(name, work, len(trials.classic_probes()), persona)


# Games played again. A result is the number of its run and a line.


@dataclass(frozen=True)
class Run:
    persona: Persona
    chat: View
    seed: int

    @property
    def steps(self) -> int:
        return sum(line.speaker == self.chat.me for line in self.chat.lines)


def run_of(again: replays.Replay, persona: Persona, other_luck: int = 0) -> Run:
    """With the luck of the bot that played, so that only the edits differ."""
    chat, seat = again.chat, again.played.bot_seat
    if not (chat and seat and again.persona):
        raise Refused("No bot spoke in this game.")
    lucky = persona.model_copy(update={"key": again.persona.key})
    return Run(lucky, chat, seat.seed + other_luck)


def play_again(lab: LabSession, name: str, runs: list[Run]) -> Experiment[tuple[int, NewLine]]:
    today = lab.today

    def work(generate: Generate | None) -> Iterator[tuple[int, NewLine]]:
        for number, run in enumerate(runs):
            persona = fitted(run.persona)
            for new in what_if(persona, run.chat, run.seed, generate, today, lab.allowed):
                yield number, lab.shown(new, run.chat.players)

    return lab.start(name, work, sum(run.steps for run in runs), runs)


def lines_by_run(experiment: Experiment[tuple[int, NewLine]]) -> list[list[NewLine]]:
    lines: list[list[NewLine]] = [[] for _ in experiment.about]
    for number, new in list(experiment.results):
        lines[number].append(new)
    return lines


def as_it_was(chat: View) -> list[NewLine]:
    tells = tells_in(chat.lines, chat.me)
    return [NewLine(x, None, tells[x.number]) for x in chat.lines if x.speaker == chat.me]


def ask_what_if(lab: LabSession, name: str, again: replays.Replay, edited: Persona) -> None:
    """The edited bot first. Then the control: the bot that played, with other luck."""
    runs = [run_of(again, edited)]
    runs += [run_of(again, again.persona or edited, luck) for luck in range(1, CONTROLS + 1)]
    play_again(lab, name, runs)


def compare_over_games(learner: Learner, name: str, personas: list[Persona]) -> None:
    """Two personas take turns, game by game, so that stopping early leaves whole pairs."""
    student = learner.student
    games = [replays.replay_of(learner.school, student, g) for g in replays.games(learner).values()]
    runs = [run_of(again, persona) for again in games if again.chat for persona in personas]
    if not runs:
        raise Refused("Play a game with a bot in it first.")
    play_again(LabSession(learner), name, runs)


def finished_pairs(
    experiment: Experiment[tuple[int, NewLine]],
) -> list[tuple[list[NewLine], list[NewLine]]]:
    lines, runs = lines_by_run(experiment), experiment.about
    pairs = zip(lines[::2], lines[1::2], runs[1::2], strict=True)
    return [(first, second) for first, second, run in pairs if len(second) == run.steps]
