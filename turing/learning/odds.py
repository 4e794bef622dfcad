"""What a language model thinks comes next, and what temperature does to that.

A token is a word or a piece of one. It usually carries the space before it.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from random import Random
from typing import Any

from turing.bots.checks import is_decent
from turing.errors import Problem
from turing.llm.request import Generate, ModelError, Request

TOKENS_REPORTED = 20
MAX_PROMPT = 300
WITHHELD = " [not for class]"
RECORDED_MODEL = "smollm2:1.7b"
TEMPERATURES = (0, 0.7, 2)
"""Those that were recorded."""


class Finished(Problem):
    """The likeliest next step is to stop writing."""


@dataclass(frozen=True)
class Origin:
    model: str
    recorded: bool

    def __str__(self) -> str:
        if self.recorded:
            return f"Recorded earlier from the real model {self.model}."
        return f"Worked out just now by the model {self.model}."


@dataclass(frozen=True)
class Odds:
    prompt: str
    chances: dict[str, float]
    """The likeliest next tokens, likeliest first."""
    origin: Origin

    @property
    def rest(self) -> float:
        """The chance of all other tokens together."""
        return max(0.0, 1 - sum(self.chances.values()))

    def can_follow(self, token: str) -> bool:
        """Whether there are odds to be had after this token."""
        if self.origin.recorded:
            return has_recording(self.prompt + token, self.origin.model)
        return bool(token.strip()) and token != WITHHELD and len(self.prompt + token) <= MAX_PROMPT


@dataclass(frozen=True)
class Endings:
    prompt: str
    temperature: float
    texts: list[str]
    origin: Origin


def with_temperature(chances: Mapping[str, float], temperature: float) -> dict[str, float]:
    """Below 1 the favourite gains, and above 1 the outsiders do. The result adds up to 1."""
    if temperature < 0:
        raise Problem("A temperature cannot be below 0.")
    best = max(chances.values(), default=1)
    # Dividing by the best first keeps a tiny temperature from rounding every weight to nothing.
    power = 1 / temperature if temperature else float("inf")
    weights = {token: (chance / best) ** power for token, chance in chances.items()}
    total = sum(weights.values())
    return {token: weight / total for token, weight in weights.items()}


def pick(chances: Mapping[str, float], rng: Random) -> str:
    return rng.choices(list(chances), list(chances.values()))[0]


def visible(token: str) -> str:
    """A label for a token, even one that would otherwise be blank."""
    token = "" if token.startswith("<|") else token
    return token.replace("\n", "(new line)").strip() or ("(space)" if token else "(end)")


def next_odds(prompt: str, generate: Generate | None, model: str = RECORDED_MODEL) -> Odds:
    """From the running model if there is one, and otherwise from the recording of `model`."""
    prompt = checked(prompt)
    if not generate:
        return Odds(prompt, dict(recorded(model, "odds", prompt)), Origin(model, recorded=True))
    # Ollama reports no odds when it picks the token that ends a text, so take no chances.
    answer = generate(
        Request(prompt, temperature=0, max_tokens=1, stop=(), alternatives=TOKENS_REPORTED)
    )
    if not answer.tokens and answer.text:
        raise ModelError("This Ollama is too old to report a model's odds. Update it.")
    if not answer.tokens:
        raise Finished("The model thinks that the text ends here. Try stopping in mid-sentence.")
    chances: dict[str, float] = {}
    for token, chance in answer.tokens[0].alternatives:
        shown = for_class(token)
        chances[shown] = chances.get(shown, 0) + chance
    ranked = sorted(chances.items(), key=lambda each: -each[1])
    return Odds(prompt, dict(ranked), Origin(answer.model, recorded=False))


def endings(prompt: str, temperature: float, generate: Generate | None, count: int = 4) -> Endings:
    """Several tries at finishing the line, each with other luck."""
    prompt = checked(prompt)
    if not generate:
        by_heat = recorded(RECORDED_MODEL, "endings", prompt)
        nearest = min(by_heat, key=lambda heat: abs(float(heat) - temperature))
        origin = Origin(RECORDED_MODEL, recorded=True)
        return Endings(prompt, float(nearest), by_heat[nearest][:count], origin)
    # Ollama would otherwise drop the unlikely tokens first, which hides what temperature does.
    plain: dict[str, Any] = {"top_k": 1000, "top_p": 1, "repeat_penalty": 1, "max_tokens": 10}
    answers = [
        generate(Request(prompt, seed=seed, temperature=temperature, **plain))
        for seed in range(1, count + 1)
    ]
    texts = [answer.text if is_decent(prompt + answer.text) else WITHHELD for answer in answers]
    return Endings(prompt, temperature, texts, Origin(answers[0].model, recorded=False))


def for_class(token: str) -> str:
    return token if is_decent(token) else WITHHELD


def checked(prompt: str) -> str:
    """Without the last space, which belongs to the next token and would throw the model."""
    if not 0 < len(prompt.strip()) <= MAX_PROMPT:
        raise Problem(f"Type the start of a sentence, in up to {MAX_PROMPT} characters.")
    return prompt.strip(" ")


@cache
def recordings() -> dict[str, Any]:
    """Made by scripts/record_odds.py. `prompts` lists those that every model has answered."""
    found: dict[str, Any] = json.loads(files(__package__).joinpath("data/odds.json").read_bytes())
    return found


def has_recording(prompt: str, model: str = RECORDED_MODEL) -> bool:
    return prompt in recordings()["models"][model]["odds"]


def recorded(model: str, kind: str, prompt: str) -> Any:
    try:
        return recordings()["models"][model][kind][prompt]
    except KeyError:
        choices = ", ".join(f'"{each}"' for each in recordings()["prompts"])
        raise Problem(
            f"No model is running, and there is no recording of that. Try one of: {choices}."
        ) from None
