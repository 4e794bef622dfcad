"""When a bot begins a line, and how long it takes over it. All times are in seconds."""

import math
from random import Random

from turing.bots import game_moves, probes, small_talk
from turing.bots.scene import Scene

FEWEST_A_MINUTE, MOST_A_MINUTE = 2.4, 4.0
USUAL_DELAY = 9


def next_start(scene: Scene, since: float, backlog: float) -> float:
    """When to begin, unless somebody speaks first. `since` is when the bot last tried."""
    tricks, view = scene.persona.tricks, scene.view
    luck = scene.nature(f"after {since}")
    opening, double, lull, patience = (luck.random() for _ in range(4))
    last_line = max(since, view.lines[-1].at if view.lines else since)
    starts, is_asked = [math.inf], scene.is_asked and bool(scene.unanswered)
    # Each line that nobody answers makes the next wait longer.
    silence = (6 + 8 * lull) * 2.5 ** max(0, scene.run - 1)

    if view.turn:
        return since if view.turn.alias == view.me else math.inf
    if game_moves.is_halfway(scene):
        return since
    if game_moves.is_waiting_for_turn(scene):
        chatting = is_asked and not game_moves.is_playing(scene)
        return since if chatting or is_called(scene) else last_line + 8 + silence
    if scene.unanswered:
        eager = not tricks.fair_share or len(scene.others) == 1 or is_called(scene)
        if eager or game_moves.is_my_turn(scene) or (is_asked and patience < 0.5):
            return since
        starts.append(fair_start(scene, since, backlog, luck))
    if not scene.mine and (tricks.break_silence or opening < 0.5):
        starts.append(since + 1 + 12 * lull)
    if tricks.break_silence:
        starts.append(last_line + silence)
    if tricks.two_in_a_row and scene.run == 1 and not view.game.takes_turns:
        starts.append(since if double < 0.1 and backlog < USUAL_DELAY / 2 else math.inf)
    return min(starts)


def fair_start(scene: Scene, since: float, backlog: float, luck: Random) -> float:
    """Let lines pass, so as to talk about as much as the others, and less if the model is busy."""
    view = scene.view
    minutes = max(0.5, (view.now - view.starts_at) / 60)
    their_rate = len(scene.theirs) / max(1, len(view.players) - 1) / minutes
    rate = min(MOST_A_MINUTE, their_rate * scene.persona.habits.talkative)
    gap = 60 / max(FEWEST_A_MINUTE, rate) * luck.lognormvariate(0, 0.6)
    falling_behind = view.starts_at + (len(scene.mine) + 0.5) * 60 / FEWEST_A_MINUTE
    return min(since + gap + backlog, falling_behind) - USUAL_DELAY


def is_called(scene: Scene) -> bool:
    """Somebody wants an answer from this bot in particular, or has set everyone a test."""
    named = any(map(scene.names_me, scene.unanswered))
    return named or any(probes.spotted(scene)) or any(small_talk.own_answers(scene))


def delay(scene: Scene, text: str | None) -> float:
    """Time to read and type. A line that is not written yet is taken to be of the usual length."""
    if not scene.persona.tricks.typing_time:
        return 1.0
    rng, following = scene.rng, scene.persona.tricks.keep_up
    # Someone who is following the chat has read most of it already, and thinks while typing.
    unread = scene.unanswered[-1:] if following else scene.unanswered
    reading = 60 * sum(len(line.text.split()) for line in unread) / rng.uniform(180, 300)
    thinking = rng.uniform(0, 2) + (0.5 if following else rng.uniform(1, 3))
    length = len(text) if text else 5 * max(4, scene.usual_words)
    return reading + thinking + typing(scene, length) / rng.uniform(0.75, 1.25)


def typing(scene: Scene, characters: float) -> float:
    """Typists count five characters as a word."""
    return 60 * (characters / 5) / scene.persona.habits.words_per_minute


def least_delay(scene: Scene, text: str) -> float:
    """A line that turns out long must not appear faster than anybody could type it."""
    tricks = scene.persona.tricks
    if not tricks.typing_time:
        return 0
    return typing(scene, len(text)) * (0.5 if tricks.keep_up else 1)
