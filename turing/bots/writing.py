"""Getting lines from a language model."""

from collections.abc import Iterator
from dataclasses import replace

from turing.bots import checks, game_moves, memory, probes, small_talk
from turing.bots.english import has, keywords
from turing.bots.phrases import choose, data, fill
from turing.bots.prompt import ends_with, request_for
from turing.bots.scene import Scene
from turing.bots.style import cut_to, target_length
from turing.bots.utterance import Cause, Utterance
from turing.llm.request import Generate

TRIES = 4
LULL_SECONDS = 5


def model_drafts(scene: Scene, generate: Generate) -> Iterator[Utterance]:
    """The model is asked for the next only if the last was turned down."""
    tricks, settled = scene.persona.tricks, list(small_talk.settled(scene))
    copied = False
    for attempt in range(TRIES):
        cue = probes.cue(scene) or game_moves.cue(scene) or ""
        if not cue and is_lull(scene):
            scene, cue = something_new(scene)
        line = write(scene, generate, cue, attempt, copied)
        copied = checks.is_repeat(line.text, scene)
        if settled and not cue and not agrees(line.text, settled[0].text, scene):
            # Whatever the model thinks, the bot's facts and its own word stand.
            yield from settled
        line = line.changed("know_game", without_borrowed(cue, line.text, scene))
        if tricks.match_length and line.text and not game_moves.is_playing(scene):
            line = match_length(line, scene, generate)
        if tricks.self_check:
            line = line.changed("self_check", checks.fix_names(line.text, scene))
        yield line


def agrees(text: str, answer: str, scene: Scene) -> bool:
    news = keywords(answer) - memory.sought(scene)
    return bool(news & keywords(text)) if news else has("no", text) == has("no", answer)


def write(
    scene: Scene, generate: Generate, cue: str, attempt: int = 0, copied: bool = False
) -> Utterance:
    request = request_for(scene, cue, scene.rng.getrandbits(31))
    if attempt:
        # Calm dice would give the same line again.
        request = replace(request, temperature=max(request.temperature, 0.3 + 0.3 * attempt))
    if copied:
        request = replace(request, repeat_penalty=1.2)
    answer = generate(request)
    raw = (cue if request.raw else "") + answer.text
    cause = Cause("model", False, answer.model, request.system, request.prompt, request.seed, raw)
    is_whole = answer.text.strip() or any(probes.spotted(scene))
    text = checks.tidy(raw, answer.finished, scene) if is_whole else ""
    return Utterance(raw.strip(), cause).changed("tidy", text)


def without_borrowed(cue: str, text: str, scene: Scene) -> str:
    """Whoever finishes another player's sentence does not type its beginning out again."""
    borrowed = any(ends_with(line, cue) for line in scene.view.lines)
    ending = text.removeprefix(cue).strip(" .,…")
    return ending if borrowed and len(ending.split()) > 1 else text


def match_length(line: Utterance, scene: Scene, generate: Generate) -> Utterance:
    """Have the model carry on if it has said too little, and cut what is too much."""
    target, length = target_length(scene), len(line.text.split())
    can_carry_on = scene.persona.prompt.style == "continue" and not checks.fault(line.text, scene)
    # Nobody adds to "seven", and a model that is made to will add nonsense.
    is_quiz = memory.is_quiz(scene) and (scene.is_brisk or memory.matches(scene))
    is_curt = length == 1 < target or (length < 0.5 * target and not scene.hurried)
    if can_carry_on and is_curt and not (is_quiz and keywords(line.text)):
        links = data("prompts")["after_question" if "?" in line.text else "after_statement"]
        cue = line.text.rstrip(".!? ") + scene.rng.choice(links)
        longer = write(scene, generate, cue)
        if len(longer.text) > len(cue) and not checks.fault(longer.text, scene):
            note = f"match_length: carried on from {line.text}"
            return longer.because(*line.cause.changes, note)
    # The part that a cut would lose may be the answer.
    return line if scene.is_asked else line.changed("match_length", cut_to(target, line.text))


def is_lull(scene: Scene) -> bool:
    quiet = scene.mine and not scene.unanswered
    waited = quiet and scene.view.now - scene.view.lines[-1].at > LULL_SECONDS
    return bool(waited) and scene.persona.tricks.break_silence


def something_new(scene: Scene) -> tuple[Scene, str]:
    """Go back to what somebody said about themselves, or else start on another subject."""
    said = keywords(" ".join(line.text for line in scene.mine))
    told = [
        remark.line
        for remark in memory.remarks(scene)[:-2]
        if remark.line.speaker in scene.others and not scene.is_question(remark.line)
        if has("i", remark.line.text) and len(keywords(remark.line.text) - said) > 1
    ]
    if not told or scene.rng.random() < 0.4:
        return scene, choose(data("prompts")["ice_breaker"], scene.rng)
    line = scene.rng.choice(told)
    lines = tuple(x for x in scene.view.lines if x.number <= line.number)
    then = replace(scene, view=replace(scene.view, lines=lines), read=line.number - 1)
    return then, fill(data("prompts")["callback"], then.slots, scene.rng) or ""
