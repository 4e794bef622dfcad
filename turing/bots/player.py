"""A bot in a live room. It plans when to post, and the model writes while it seems to type."""

import math
from concurrent.futures import Future
from dataclasses import dataclass, replace

from turing.bots import checks, game_moves, pacing
from turing.bots.persona import Persona
from turing.bots.prompt import request_for
from turing.bots.reply import Allowed, by_model, by_rule, stand_in
from turing.bots.scene import Scene, Today
from turing.bots.utterance import Cause, Utterance
from turing.game.view import View
from turing.llm.jobs import collect
from turing.llm.models import Models
from turing.llm.request import Completion, Generate, ModelError, Request

__all__ = ["Cause", "Player", "Today", "Utterance"]

# The queue's estimate is an average, and some replies take longer.
MARGIN, MARGIN_SECONDS = 1.3, 3.0
LONGEST_HOLD, LONGEST_QUEUE = 40.0, 40.0
TURN_MARGIN = 2.5


@dataclass
class Plan:
    prompted_at: float
    planned_at: float
    read: int
    """How many lines of the chat the reply takes into account."""
    is_move: bool
    redone: bool
    line: Utterance | None = None
    writing: Future[Utterance | None] | None = None


class Player:
    def __init__(
        self, persona: Persona, seed: int, models: Models | None, today: Today, allowed: Allowed
    ) -> None:
        self.persona, self.seed, self.today = persona, seed, today
        self.missed = 0
        """Lines dropped or replaced because the model could not keep up."""
        self._models, self._allowed = models, allowed
        self._patience = 15 if persona.tricks.keep_up else 25
        """How late a line may be before the bot gives up on it."""
        self._view: View
        self._read: int | None = None
        self._since: float | None = None
        self._start = math.inf
        self._decided: tuple[int, float] | None = None
        self._plan: Plan | None = None
        self._warming: Future[Completion] | None = None
        self._passed = False
        self._held_since: float | None = None
        """Since when the bot has wanted to speak but found the model busy."""

    def step(self, view: View) -> Utterance | None:
        """Call several times a second. Never waits."""
        self._view = view
        if self._plan and view.turn and view.turn.alias != view.me:
            self._drop_plan()
        if self._plan:
            due = min(self._plan.planned_at, self._last_moment())
            return self._finish(self._plan) if view.now >= due else None
        # Think again after each new line, and every few seconds because turns pass on.
        moment = len(view.lines), view.now // 3
        if moment != self._decided:
            scene, self._decided = self._scene(), moment
            if self._since is None:
                self._since = scene.mine[-1].at if scene.mine else view.starts_at
                self._warm_up(scene)
            self._start = pacing.next_start(scene, self._since, self._backlog())
        if view.now >= self._start:
            self._start = math.inf
            self._begin()
        return None

    def close(self) -> None:
        """Give up the bot's places in the model's queue."""
        if self._warming:
            self._warming.cancel()
        self._drop_plan()

    def _drop_plan(self) -> None:
        if self._plan and self._plan.writing:
            self._plan.writing.cancel()
        self._plan = self._decided = None

    def _last_moment(self) -> float:
        """Like anyone, the bot hurries when its turn is about to run out."""
        return self._view.turn.ends_at - TURN_MARGIN if self._view.turn else math.inf

    def _scene(self) -> Scene:
        return Scene(self.persona, self.seed, self.today, self._view, self._read)

    def _working_models(self) -> Models | None:
        models = self._models
        return models if models and self.persona.needs_model and models.ready else None

    def _backlog(self) -> float:
        models = self._working_models()
        return models.backlog() if models else 0

    def _warm_up(self, scene: Scene) -> None:
        """Have the model read the part of the prompt that all rooms share, before it is needed."""
        models = self._working_models()
        if models and self.persona.prompt.style == "continue":
            empty = replace(scene, view=replace(scene.view, lines=()))
            request = replace(request_for(empty, "", self.seed), max_tokens=1)
            self._warming = models.submit(scene.view.now, lambda generate: generate(request))

    def _is_busy(self) -> bool:
        warming = self._warming is not None and not self._warming.done()
        return warming or self._backlog() > LONGEST_QUEUE

    def _begin(self, redone: bool = False) -> None:
        scene, models, backlog = self._scene(), self._working_models(), self._backlog()
        now = scene.view.now
        line = by_rule(scene, self._allowed)
        if not line and models and self._is_busy():
            # Talk less, but do not go dead.
            self._held_since = self._held_since or now
            if now < min(self._held_since + LONGEST_HOLD, self._last_moment() - pacing.USUAL_DELAY):
                return
            self.missed += 1
            models = None
        self._held_since = None
        if not line and not models:
            line = stand_in(scene, self._allowed)
        delay = pacing.delay(scene, line.text if line else None)
        read, is_move = len(scene.view.lines), game_moves.is_playing(scene)
        self._plan = plan = Plan(now, now + delay, read, is_move, redone, line)
        if not line and models:
            if self.persona.tricks.typing_time:
                plan.planned_at = now + max(delay, MARGIN * backlog + MARGIN_SECONDS)
            plan.planned_at = min(plan.planned_at, self._last_moment())
            plan.writing = models.submit(plan.planned_at, lambda model: self._write(plan, model))

    def _write(self, plan: Plan, generate: Generate) -> Utterance | None:
        """Runs on the model's thread, with the chat as it is when its turn comes."""

        def while_wanted(request: Request) -> Completion:
            if self._plan is not plan:
                raise ModelError("The line is no longer wanted.")
            return generate(request)

        scene = replace(self._scene(), hurried=self._backlog() > pacing.USUAL_DELAY / 2)
        plan.read = len(scene.view.lines)
        return by_rule(scene, self._allowed) or by_model(scene, self._allowed, while_wanted)

    def _finish(self, plan: Plan) -> Utterance | None:
        now = self._view.now
        if plan.writing:
            give_up_at = min(plan.planned_at + self._patience, self._last_moment())
            if not plan.writing.done() and now < give_up_at:
                return None
            self._collect(plan, plan.writing)
        scene, line = self._scene(), plan.line
        typed_at = plan.prompted_at + pacing.least_delay(scene, line.text) if line else now
        if now < min(typed_at, self._last_moment()):
            return None
        self._drop_plan()
        if line and self.persona.tricks.keep_up and self._is_overtaken(line, plan, scene):
            if not plan.redone and not game_moves.is_waiting_for_turn(scene):
                self._begin(redone=True)
            return None
        self._read, self._since = plan.read, now
        if not line:
            return None
        if plan.redone:
            line = line.because("keep_up: the chat had moved on, so it began again")
        cause = replace(line.cause, prompted_at=plan.prompted_at, planned_at=plan.planned_at)
        return replace(line, cause=cause)

    def _collect(self, plan: Plan, writing: Future[Utterance | None]) -> None:
        """Take the model's line, or else a stand-in's."""
        scene, is_late = self._scene(), not writing.done()
        plan.writing, plan.line = None, collect(writing)
        self.missed += is_late
        # When nobody is waiting for a line, silence beats a stand-in's. But not twice running.
        is_wanted = is_late or scene.is_asked or scene.view.turn or plan.is_move
        self._passed = not (plan.line or is_wanted or self._passed)
        if not plan.line and not self._passed:
            plan.line, plan.read = stand_in(scene, self._allowed), len(self._view.lines)

    def _is_overtaken(self, line: Utterance, plan: Plan, scene: Scene) -> bool:
        """Whether what was said while the bot typed has spoilt its line."""
        new = [said.text for said in scene.theirs if said.number > plan.read]
        if not new or line.cause.source in ("probe", "own rule", "fact"):
            return False
        if plan.is_move and not game_moves.is_legal(line.text, scene):
            return True
        if plan.redone or self._backlog() > pacing.USUAL_DELAY / 2:
            return False
        beaten = len(line.text.split()) > 2 and any(checks.alike(line.text, said) for said in new)
        return beaten or len(new) > max(3, 2 * len(scene.others))
