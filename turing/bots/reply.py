"""What a bot says: draft a line, disguise it, check it, and try another if it will not do."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import chain

from turing.bots import checks, facts, game_moves, probes, small_talk
from turing.bots.eliza import Eliza, Script, parse_script
from turing.bots.english import keywords
from turing.bots.phrases import school_script
from turing.bots.scene import Scene
from turing.bots.style import match_style
from turing.bots.typos import add_typo
from turing.bots.utterance import Cause, Utterance
from turing.bots.voice import in_voice
from turing.bots.writing import model_drafts
from turing.llm.request import Generate

ELIZA_TRIES = 3

Allowed = Callable[[str], bool]


def reply(scene: Scene, allowed: Allowed, generate: Generate | None) -> Utterance | None:
    """The whole of a bot, without the waiting. Raises ModelError if `generate` does."""
    return (
        by_rule(scene, allowed)
        or (by_model(scene, allowed, generate) if generate else None)
        or stand_in(scene, allowed)
    )


def by_rule(scene: Scene, allowed: Allowed) -> Utterance | None:
    """A line that needs no model, if the moment calls for one."""
    if scene.persona.kind == "eliza":
        return first_fit(eliza_drafts(scene), scene, allowed)
    drafts = chain(
        () if game_moves.is_playing(scene) else small_talk.own_answers(scene),
        probes.answers(scene),
        game_moves.nudges(scene),
        probes.accusations(scene) if scene.persona.tricks.accuse else (),
        game_moves.moves(scene) if game_moves.cue(scene) is None else (),
    )
    return first_fit(drafts, scene, allowed)


def by_model(scene: Scene, allowed: Allowed, generate: Generate) -> Utterance | None:
    if not scene.persona.needs_model:
        return None
    return first_fit(model_drafts(scene, generate), scene, allowed)


def stand_in(scene: Scene, allowed: Allowed) -> Utterance | None:
    """The scripted character, which also plays for a model that is missing or late."""
    if scene.persona.kind == "eliza":
        return None
    wanted_model = scene.persona.needs_model
    if wanted_model:
        skills = dict.fromkeys(["know_game", "know_today", "know_self", "handle_probes"], True)
        tricks = scene.persona.tricks.model_copy(update=skills)
        persona = scene.persona.model_copy(update={"tricks": tricks, "kind": "scripted"})
        scene = replace(scene, persona=persona)
    drafts = chain(probes.answers(scene), game_moves.moves(scene), small_talk.answers(scene))
    line = first_fit(drafts, scene, allowed)
    return line and replace(line, cause=replace(line.cause, stand_in=wanted_model))


def first_fit(drafts: Iterable[Utterance], scene: Scene, allowed: Allowed) -> Utterance | None:
    rejected: list[str] = []
    for draft in drafts:
        line = disguise(draft, scene)
        # The draft is checked too, because a typo could sneak a bad word past the filter.
        if not all(checks.is_decent(text) and allowed(text) for text in {draft.text, line.text}):
            why: str | None = "not allowed"
        else:
            why = fault(draft, scene)
        if not why and 0 < len(line.text) <= scene.view.format.max_line:
            return line.because(*rejected)
        if draft.cause.source == "model":
            rejected.append(f"tried again: {why or 'said nothing'}")
    return None


def fault(draft: Utterance, scene: Scene) -> str | None:
    if checks.is_unkind(draft.text, scene):
        return "picks on somebody's English"
    if draft.cause.source == "script" and not scene.is_asked:
        return "repeats a line" if checks.has_said(draft.text, scene) else None
    if draft.cause.source != "model":
        return None
    if not game_moves.is_legal(draft.text, scene):
        return "breaks the game's rules"
    if not game_moves.is_playing(scene) and facts.contradicts(draft.text, scene):
        return "goes against its own story"
    return checks.fault(draft.text, scene) if scene.persona.tricks.self_check else None


def disguise(line: Utterance, scene: Scene) -> Utterance:
    line = line.changed("limit", within_limit(line.text, scene.view.format.max_line))
    tricks, plain = scene.persona.tricks, line
    if scene.persona.habits.voice != "usual":
        if line.cause.source != "own rule":
            line = line.changed("voice", in_voice(line.text, scene))
    elif tricks.match_style and not (scene.is_asked and line.text.isupper()):
        line = line.changed("match_style", match_style(line.text, scene))
    if tricks.typos:
        typed = add_typo(line.text, scene)
        # People take care over the word that answers a question.
        if not scene.is_asked or keywords(line.text) <= keywords(typed):
            line = line.changed("typos", typed)
    spoilt = game_moves.is_legal(plain.text, scene) and not game_moves.is_legal(line.text, scene)
    return plain if spoilt else line


def within_limit(text: str, limit: int) -> str:
    """As many whole sentences as fit, if any do."""
    fitting = re.match(r".*[.!?](?= )", text[: limit + 1])
    return fitting[0] if fitting and len(text) > limit else text


def eliza_drafts(scene: Scene) -> Iterator[Utterance]:
    """ELIZA hears the whole chat afresh each time, so that a restart loses none of its memory."""
    eliza = Eliza(eliza_script(scene.persona.eliza_script))
    *earlier, last = [line.text for line in scene.theirs[-60:]] or ["hello"]
    for text in earlier:
        eliza.reply(text)
    for _ in range(ELIZA_TRIES):
        answer = eliza.reply(last)
        cause = Cause("eliza", prompt=last, raw=answer.text, changes=tuple(answer.trace))
        yield Utterance(answer.text, cause)


@lru_cache(maxsize=32)
def eliza_script(text: str) -> Script:
    return parse_script(text or school_script())
