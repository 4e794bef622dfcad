"""Record real models' odds for lessons with no Ollama. Needs the three SmolLM2 models.

It carries on where it stopped. Delete the file to record everything again.
"""

import json
from contextlib import suppress
from datetime import date
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

from turing.folders import data_folder
from turing.learning import odds
from turing.llm.finding import connected
from turing.llm.request import Generate

FILE = Path(odds.__file__).parent / "data" / "odds.json"
MODELS = ("smollm2:135m", "smollm2:360m", odds.RECORDED_MODEL)
PROMPTS = (
    "My favourite food is",
    "Once upon a",
    "The capital of Australia is",
    "After school I like to",
    "The cat sat on the",
    "I am not a robot, I am a",
)
BRANCHES, STEPS = 3, 3
"""A learner can choose among this many tokens, this many times."""


def tree(prompt: str, generate: Generate, steps: int) -> dict[str, dict[str, float]]:
    chances = odds.next_odds(prompt, generate).chances
    found = {prompt: {token: float(f"{chance:.3g}") for token, chance in chances.items()}}
    for token in list(chances)[:BRANCHES] if steps > 1 else ():
        if token.strip() and token != odds.WITHHELD:
            with suppress(odds.Finished):
                found |= tree(prompt + token, generate, steps - 1)
    return found


def record(model: str, prompt: str, generate: Generate, found: dict[str, Any]) -> None:
    found["odds"] |= tree(prompt, generate, STEPS if model == odds.RECORDED_MODEL else 1)
    if model == odds.RECORDED_MODEL:
        found["endings"][prompt] = {
            heat: odds.endings(prompt, heat, generate).texts for heat in odds.TEMPERATURES
        }


def main() -> None:
    about = f"Written by SmolLM2 Instruct models (q8_0) through Ollama on {date.today()}."
    models: dict[str, Any] = json.loads(FILE.read_bytes())["models"] if FILE.exists() else {}
    with connected(data_folder()) as (client, *_):
        for model, prompt in product(MODELS, PROMPTS):
            found = models.setdefault(model, {"odds": {}, "endings": {}})
            if prompt not in found["odds"]:
                print(model, prompt, flush=True)
                record(model, prompt, partial(client.generate, model, extra_seconds=180), found)
                content = {"about": about, "prompts": PROMPTS, "models": models}
                FILE.write_text(json.dumps(content, ensure_ascii=False) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
