"""What a student can try with a bot. Each starts in the lab's queue and returns at once."""

from collections.abc import Iterator
from dataclasses import dataclass

from turing.bots import trials
from turing.bots.cost import fitted
from turing.bots.persona import Persona
from turing.bots.what_if import NewLine, tells_in, what_if
from turing.classroom.experiments import replays
from turing.classroom.experiments.session import LabSession
from turing.classroom.people.learner import Learner
from turing.game.moves import Refused
from turing.game.view import View
from turing.llm.lab_queue import Experiment
from turing.llm.request import Generate

CONTROLS = 2
PROBE_CLOCK_SECONDS = 600
"""The probes' clock moves in steps, so that a prompt with the time in it can be remembered."""


def probe(lab: LabSession, name: str, persona: Persona) -> Experiment[tuple[trials.Probe, NewLine]]:
    now, today = lab.school.clock() // PROBE_CLOCK_SECONDS * PROBE_CLOCK_SECONDS, lab.today

    def work(generate: Generate | None) -> Iterator[tuple[trials.Probe, NewLine]]:
        for asked, new in trials.probed(fitted(persona), now, 0, generate, today, lab.allowed):
            yield asked, lab.shown(new, (trials.ASKER, trials.BOT))

    return lab.start(name, work, len(trials.classic_probes()))


# Games played again. A result is a line, with its run.


@dataclass(frozen=True, eq=False)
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


Replayed = Experiment[tuple[Run, NewLine]]


def play_again(lab: LabSession, name: str, runs: list[Run]) -> Replayed:
    today = lab.today

    def work(generate: Generate | None) -> Iterator[tuple[Run, NewLine]]:
        for run in runs:
            persona = fitted(run.persona)
            for new in what_if(persona, run.chat, run.seed, generate, today, lab.allowed):
                yield run, lab.shown(new, run.chat.players)

    return lab.start(name, work, sum(run.steps for run in runs))


def lines_by_run(experiment: Replayed) -> dict[Run, list[NewLine]]:
    lines: dict[Run, list[NewLine]] = {}
    for run, new in list(experiment.results):
        lines.setdefault(run, []).append(new)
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


def finished_pairs(experiment: Replayed) -> list[tuple[list[NewLine], list[NewLine]]]:
    whole = [lines for run, lines in lines_by_run(experiment).items() if len(lines) == run.steps]
    return list(zip(whole[::2], whole[1::2], strict=False))
