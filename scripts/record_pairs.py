"""Record the model-run bots' lines for Person or bot?, and say how well simple rules find them.

It carries on where it stopped. Delete the file to record everything again.
"""

import json
from functools import partial
from pathlib import Path

from turing.bots.english import words
from turing.classroom.filter import ClassFilter
from turing.folders import data_folder
from turing.learning import pairs
from turing.llm.finding import connected
from turing.llm.request import Generate
from turing.llm.settings import DEFAULT_MODEL

FILE = Path(pairs.__file__).parent / "data" / "pairs.json"
QUOTED_WORDS = 5


def is_own(text: str, excerpt: pairs.Excerpt) -> bool:
    """Whether it quotes nothing: the people's text must stay out of the repository."""
    said = words(text)
    runs = (" ".join(said[at : at + QUOTED_WORDS]) for at in range(len(said) - QUOTED_WORDS + 1))
    chat = " ".join(words(" ".join(line.text for line in excerpt.lines)))
    return said != words(excerpt.real) and not any(run in chat for run in runs)


def record(key: str, generate: Generate) -> str:
    excerpt = pairs.excerpts()[key]
    return excerpt.next_line(
        pairs.persona_for(key),
        generate,
        lambda text: ClassFilter().allows(text) and is_own(text, excerpt),
    )


def main() -> None:
    found = json.loads(FILE.read_bytes())["lines"] if FILE.exists() else {}
    wanted = [key for key, level in pairs.LEVEL_OF.items() if level in pairs.RECORDED_LEVELS]
    about = f"Written by the built-in bots, running on {DEFAULT_MODEL} through Ollama."
    with connected(data_folder()) as (client, *_):
        generate = partial(client.generate, DEFAULT_MODEL, extra_seconds=180)
        for key in wanted:
            found[key] = found.get(key) or record(key, generate)
            lines = {key: found[key] for key in wanted if key in found}
            text = json.dumps({"about": about, "lines": lines}, ensure_ascii=False, indent=1)
            FILE.write_text(text + "\n", encoding="utf-8")
    top = [pairs.pair(key) for key in pairs.CHOSEN["levels"]["5"]]
    for rule in pairs.RULES:
        print(f"{rule}: {pairs.found_by(rule, top):.0%} of {len(top)}")


if __name__ == "__main__":
    main()
