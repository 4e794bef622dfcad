"""Where a bot meets its skill at the room's game."""

import re
from collections.abc import Iterator

from turing.bots.english import plain
from turing.bots.phrases import data
from turing.bots.rules import rules_in
from turing.bots.scene import Scene
from turing.bots.skills import Skill, skill_for, whose_turn
from turing.bots.utterance import Cause, Utterance

SLIP_CHANCE = 0.025
TRIES = 3


def skill_in_play(scene: Scene) -> Skill | None:
    """The skill, if the bot has one and the chat calls for a move rather than for talk."""
    skill = skill_for(scene.view.game.key) if scene.persona.tricks.know_game else None
    return skill if skill and skill.is_due(scene.view) and not is_taken_aside(scene) else None


def is_taken_aside(scene: Scene) -> bool:
    """ "Noor, do you have a cat?" wants an answer, not a rhyme for "cat"."""
    asked = (
        plain(line.text, scene.view.me) for line in scene.unanswered[-1:] if scene.names_me(line)
    )
    return any(re.search(data("probes")["aside"], question) for question in asked)


def is_playing(scene: Scene) -> bool:
    return skill_in_play(scene) is not None


def cue(scene: Scene) -> str | None:
    """Opening words for the model, or None where rules play the game better than it does."""
    skill = skill_in_play(scene)
    if not skill:
        return ""
    return skill.cue(scene.view, scene.luck("cue")) if scene.persona.needs_model else None


def moves(scene: Scene) -> Iterator[Utterance]:
    if not (skill := skill_in_play(scene)):
        return
    slips = scene.persona.tricks.slips and scene.rng.random() < SLIP_CHANCE
    if slips and (text := skill.slip(scene.view, scene.rng)):
        note = "slips: a mistake on purpose"
        yield Utterance(text, Cause("skill", seed=scene.seed, raw=text, changes=(note,)))
    for _ in range(TRIES):
        if text := skill.move(scene.view, scene.rng):
            yield Utterance(text, Cause("skill", seed=scene.seed, raw=text))


def nudges(scene: Scene) -> Iterator[Utterance]:
    """When the bot has moved and nobody follows, it says whose turn it is."""
    if is_waiting_for_turn(scene) and not is_playing(scene) and not scene.unanswered:
        slots = {"next": whose_turn(scene.view) or ""}
        yield from rules_in("probes")["nudge"].answers(scene, "skill", slots)


def is_legal(text: str, scene: Scene) -> bool:
    """True too where the game has no rule for this moment."""
    skill = skill_in_play(scene)
    return not skill or skill.legal(scene.view, text) is not False


def is_my_turn(scene: Scene) -> bool:
    return scene.persona.tricks.take_turns and whose_turn(scene.view) == scene.view.me


def is_halfway(scene: Scene) -> bool:
    """The bot has finished a sentence, say, and has still to start the next."""
    moved = scene.view.game.takes_turns and scene.run == 1
    return scene.persona.tricks.take_turns and moved and is_playing(scene)


def is_waiting_for_turn(scene: Scene) -> bool:
    return scene.persona.tricks.take_turns and whose_turn(scene.view) not in (None, scene.view.me)
