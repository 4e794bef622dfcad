"""Do the flagship bots make sense, follow the talk, hide, play the games and keep up with a class?

Needs Ollama with smollm3:3b and smollm2:1.7b, and a quiet machine. Every reply comes through
`turing reply`. An argument runs one part, such as `speed`.
"""

import json
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import cycle, islice
from typing import Any

import gaps
import hard_to_catch
import legal_moves
import psutil
import real_chats
import relevance
from real_chats import Games, Skipped
from sense_questions import Question, questions

from turing.bots.batch import Chat, reply_to
from turing.bots.persona import builtin_personas
from turing.game.games import GAMES

MODEL, SMALL_MODEL = "smollm3:3b", "smollm2:1.7b"
ROOMS = 10
OPENING_LINES = 6
"""Left to the people, because anybody can say hello."""

Result = dict[str, Any]


class Bots(ExitStack):
    """Keeps one `turing reply` running for each set of options."""

    def __init__(self, model: str = MODEL) -> None:
        super().__init__()
        self.model, self.sources = model, Counter[str]()
        self.running: dict[tuple[str, ...], subprocess.Popen[str]] = {}

    def command(self, *options: str) -> subprocess.Popen[str]:
        if options not in self.running:
            reply = [sys.executable, "-m", "turing", "reply", "--explain", "--model", self.model]
            pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
            process = subprocess.Popen([*reply, *options], text=True, **pipes)
            self.running[options] = self.enter_context(process)
        return self.running[options]

    def explained(self, chat: Result, *options: str) -> Result:
        process = self.command(*options)
        assert process.stdin and process.stdout
        print(json.dumps(chat), file=process.stdin, flush=True)
        if not (answer := process.stdout.readline()):
            raise Skipped(f"`turing reply` could not use {self.model}")
        return dict(json.loads(answer))

    def ask(self, chat: Result, *options: str) -> str:
        answer = self.explained(chat, *options)
        if answer["problem"]:
            raise Skipped(f"the stand-in answered for the model: {answer['problem']}")
        self.sources["stand-in" if answer["stand_in"] else answer["source"]] += 1
        return str(answer["text"])


def marked(cases: list[Question], replies: list[str]) -> Result:
    right = [case for case, text in zip(cases, replies, strict=True) if case.is_answered_by(text)]
    kinds, right_kinds = (Counter(case.kind for case in some) for some in (cases, right))
    by_kind = {kind: f"{right_kinds[kind]}/{count}" for kind, count in kinds.items()}
    return {"share": round(len(right) / len(cases), 3), **by_kind}


def without_a_model(case: Question) -> str:
    view = Chat.model_validate(case.chat()).view(GAMES["free-chat"], time.time())
    line = reply_to(view, builtin_personas()[case.persona], 0, None)
    return line.text if line else ""


def sense(model: str = MODEL, target: float = 0.85) -> Result:
    halves = {"practice": questions("practice"), "unseen": questions("unseen")}
    with Bots(model) as bots:
        scores = {
            half: marked(cases, [bots.ask(q.chat(), "--persona", q.persona) for q in cases])
            for half, cases in halves.items()
        }
    baseline = marked(halves["unseen"], list(map(without_a_model, halves["unseen"])))
    met = all(score["share"] >= target for score in scores.values())
    return {**scores, "rules_alone_unseen": baseline, "sources": bots.sources, "met": met}


def small_sense() -> Result:
    return sense(SMALL_MODEL, 0.7)


def in_real_chats(games: Games, lines_a_game: int) -> tuple[Result, list[str]]:
    with Bots() as bots:
        written = [
            line
            for rows in games.values()
            for line in real_chats.take_over(rows, bots.ask, lines_a_game, OPENING_LINES)
        ]
    parts = {
        "relevance": relevance.measure(written),
        "hiding": hard_to_catch.measure(written, games, OPENING_LINES),
    }
    met = all(part["met"] for part in parts.values())
    return {**parts, "sources": bots.sources, "met": met}, [line["text"] for line in written]


def chitchat() -> Result:
    return in_real_chats(real_chats.chitchat(), 3)[0]


def llmafia() -> Result:
    result, texts = in_real_chats(real_chats.held_out_llmafia(), 10)
    paced = gaps.measure(list(filter(None, texts)))
    return {**result, "gaps": paced, "met": result["met"] and paced["met"]}


def moves() -> Result:
    with Bots() as bots:

        def answer(game: str, chat: legal_moves.Chat, seed: int) -> str:
            said = [{"speaker": speaker, "text": text} for speaker, text in chat]
            return bots.ask({"name": "Noor", "chat": said}, "--game", game)

        shares = legal_moves.measure(answer)
    baseline = legal_moves.measure(legal_moves.random_word)
    return {"legal": shares, "random_word": baseline, "met": min(shares.values()) >= 0.9}


def taking_turns() -> Iterator[Result]:
    """Ten real chats, each three lines further on when its turn comes round again."""
    games = [rows for rows in real_chats.llmafia().values() if len(rows) > 40][:ROOMS]
    for turn, rows in enumerate(cycle(games)):
        end = 20 + 3 * (turn // ROOMS)
        chat = [{"speaker": row["speaker"], "text": row["text"]} for row in rows[:end]]
        yield {"name": rows[end]["speaker"], "chat": chat}


def a_minute(persona: str, replies: int) -> tuple[float, float]:
    """All its replies, and those that the model wrote and that could be posted."""
    with Bots() as bots:
        # Not timed: the model loads, and reads what all rooms share, as a round begins.
        bots.ask({"name": "Noor", "chat": [{"speaker": "Tom", "text": "oh"}]}, "--persona", persona)
        bots.sources.clear()
        started = time.monotonic()
        for chat in islice(taking_turns(), replies):
            bots.ask(chat, "--persona", persona)
        minutes = (time.monotonic() - started) / 60
    return replies / minutes, bots.sources["model"] / minutes


def speed() -> Result:
    """Our postable, model-written replies against all the replies of the thesis's design."""
    thesis, ours = a_minute("role-player", 3)[0], a_minute("default", 4 * ROOMS)[1]
    rates = {"flagship_a_minute": ours, "thesis_a_minute": thesis, "times": ours / thesis}
    met = ours >= 30 and ours >= 15 * thesis
    return {**{name: round(rate, 1) for name, rate in rates.items()}, "met": met}


def live() -> Result:
    import live_round

    return live_round.measure()


PARTS = {
    part.__name__: part for part in (sense, small_sense, chitchat, llmafia, moves, speed, live)
}


def main(names: list[str]) -> None:
    if not set(names) <= set(PARTS):
        sys.exit(f"Give no argument, or some of: {', '.join(PARTS)}")
    results: dict[str, Result] = {}
    for name in names or PARTS:
        started, busy = time.monotonic(), psutil.cpu_percent(interval=1)
        try:
            result = PARTS[name]()
        except Skipped as reason:
            result = {"skipped": str(reason), "met": False}
        seconds = round(time.monotonic() - started)
        results[name] = {**result, "seconds": seconds, "cpu_percent_before": busy}
        print(name, json.dumps(results[name], indent=2), flush=True)
    print(json.dumps({**results, "met": all(result["met"] for result in results.values())}))


if __name__ == "__main__":
    main(sys.argv[1:])
