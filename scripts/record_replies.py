"""Record the default model's replies for notebooks with no Ollama.

It carries on where it stopped. Delete the file to record everything again.
"""

import json
from datetime import date
from functools import partial
from pathlib import Path

from turing.folders import data_folder
from turing.learning import replies
from turing.llm.finding import connected
from turing.llm.settings import FALLBACK_MODEL

FILE = Path(replies.__file__).parent / "data" / "replies.json"
ASKED_ONCE = (
    "Could you write a sonnet about the Forth Bridge?",
    "What is 34957 plus 70764? Reply with just the number.",
)


def main() -> None:
    about = f"Written by SmolLM2 1.7B Instruct (q8_0) through Ollama on {date.today()}."
    found = json.loads(FILE.read_bytes())["replies"] if FILE.exists() else {}
    wanted = dict.fromkeys(ASKED_ONCE, 1) | dict.fromkeys(replies.SMALL_TALK, replies.DRAFTS)
    with connected(data_folder()) as (client, *_):
        generate = partial(client.generate, FALLBACK_MODEL, extra_seconds=180)
        for question, times in wanted.items():
            if question not in found:
                drafts = [replies.draft(question, generate, attempt) for attempt in range(times)]
                found[question] = [(each.text, each.finished) for each in drafts]
                content = {"about": about, "model": FALLBACK_MODEL, "replies": found}
                text = json.dumps(content, ensure_ascii=False, indent=1)
                FILE.write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
