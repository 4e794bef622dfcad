"""Bots that judge: the computer judge of "Be the witness", and simulated students."""

import re
from concurrent.futures import Future
from random import Random
from typing import Literal

from turing.analysis.tells import line_tells, tells_of
from turing.bots import checks
from turing.bots.phrases import data
from turing.bots.prompt import harmless
from turing.bots.reply import Allowed
from turing.bots.utterance import Cause, Utterance
from turing.game.formats import MAX_LINE
from turing.game.moves import CONFIDENCES
from turing.game.room import Mark, Verdict
from turing.game.view import View
from turing.llm.jobs import collect
from turing.llm.models import Models
from turing.llm.request import Completion, Request

QUESTION_SECONDS, VERDICT_SECONDS = 15, 40
MEMORY = 1200
"""Characters of the chat that the model is shown."""


def suspicion(view: View, alias: str) -> float:
    """The share of a seat's lines that show a tell."""
    said = sum(line.speaker == alias for line in view.lines)
    return len(line_tells(view.lines, alias)) / said if tells_of(view.lines, alias) else 1


def simulated_verdict(view: View, seed: int) -> Verdict | None:
    """Goes by the tells, with plenty of luck. None while it is still thinking."""
    rng = Random(f"verdict {seed}")
    if (view.deadline or 0) - view.now > rng.uniform(45, 57):
        return None
    hunches = {alias: suspicion(view, alias) + rng.uniform(0, 0.6) for alias in view.suspects}
    worst = max(hunches, key=hunches.__getitem__)
    calls: dict[bool, Literal["human", "machine"]] = {True: "machine", False: "human"}
    marks = tuple(Mark(a, calls[a == worst]) for a in view.suspects if view.format.has_sides)
    accused = worst if marks or hunches[worst] > 0.45 else None
    reason = rng.choice(["style", "speed", "sense", "dodged"]) if accused else "human"
    theirs = [line for line in view.lines if accused and line.speaker == accused]
    longest = max(theirs, key=lambda line: len(line.text), default=None)
    confidence = rng.choice(list(CONFIDENCES))
    return Verdict(
        accused, confidence, (reason,), line=longest.number if longest else None, marks=marks
    )


class Examiner:
    """Asks set questions and a model's follow-ups, then lets the model decide. Never waits."""

    def __init__(self, seed: int, models: Models | None, allowed: Allowed) -> None:
        self.seed, self.models, self.allowed = seed, models, allowed
        self.missed = 0
        self.job: tuple[Request, float, Future[Completion]] | None = None

    def step(self, view: View) -> Utterance | None:
        lines = view.lines
        if (
            not view.turn
            or view.turn.alias != view.me
            or view.now < (lines[-1].at if lines else 0) + 1
        ):
            return None
        asked = [line.text for line in lines if line.speaker == view.me]
        if len(asked) % 2 and lines[-1].speaker != view.me:
            request = self.request("follow_up", "\n".join(transcript(view)[-2:]), 0.7)
            if (done := self.consult(request, view.now, QUESTION_SECONDS)) is None:
                return None
            if (
                done
                and (text := first_question(done.text))
                and text not in asked
                and self.is_fit(text)
            ):
                return Utterance(
                    text,
                    Cause(
                        "model",
                        False,
                        done.model,
                        request.system,
                        request.prompt,
                        self.seed,
                        done.text,
                    ),
                )
        questions = Random(self.seed).sample(
            data("judge")["questions"], len(data("judge")["questions"])
        )
        text = next(
            (question for question in questions if question not in asked), "Is there anything else?"
        )
        return Utterance(text, Cause("script", seed=self.seed, raw=text))

    def verdict(self, view: View) -> Verdict | None:
        (witness,) = view.suspects
        if not tells_of(view.lines, witness):
            return Verdict(witness, 50, comment="You said nothing, so I had to guess.")
        request = self.request(
            "verdict",
            "\n".join(transcript(view))[-MEMORY:] + "\n\nIs the witness a HUMAN or a COMPUTER?",
            0,
        )
        if (done := self.consult(request, view.now, VERDICT_SECONDS)) is None:
            return None
        if done and (call := re.search(r"\b(human|computer)\b", done.text, re.IGNORECASE)):
            said = f"The model {done.model} said: {' '.join(done.text.split())}"[:MAX_LINE]
            return Verdict(
                witness if call[1].lower() == "computer" else None,
                75,
                comment=said if self.is_fit(said) else "",
            )
        share = suspicion(view, witness)
        why = f"No model gave a verdict, so a rule did: {share:.0%} of your lines showed a tell."
        return Verdict(witness if share > 0.5 else None, 50, comment=why)

    def request(self, task: str, prompt: str, temperature: float) -> Request:
        return Request(
            prompt, data("judge")[task], False, self.seed, temperature, max_tokens=40, stop=()
        )

    def is_fit(self, text: str) -> bool:
        return checks.is_decent(text) and self.allowed(text)

    def consult(
        self, request: Request, now: float, patience: float
    ) -> Completion | Literal[False] | None:
        """The model's answer; None while it is on its way; False if none will come."""
        if not (self.models and self.models.ready):
            return False
        if not self.job or self.job[0] != request:
            self.close()
            self.job = (
                request,
                now + patience,
                self.models.submit(now + patience, lambda model: model(request)),
            )
        _, due, future = self.job
        return None if now < due and not future.done() else collect(future) or False

    def close(self) -> None:
        if self.job:
            self.job[2].cancel()
        self.job = None


def transcript(view: View) -> list[str]:
    said = (line for line in view.lines if line.speaker)
    return [
        f"{'Judge' if line.speaker == view.me else 'Witness'}: {harmless(line.text)}"
        for line in said
    ]


def first_question(text: str) -> str | None:
    found = re.search(r"[A-Z][^.!?:\n]{8,150}\?", text)
    return found[0] if found else None
