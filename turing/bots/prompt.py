"""What the model is asked.

Reading is most of a small model's work, but it remembers the start of the last prompt. So the
long part, which every room shares, goes first, and only a few lines about this room follow.
"""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from string import Template

from turing.bots import facts, game_moves, memory, probes
from turing.bots.english import DULL, has, keywords, words
from turing.bots.phrases import data
from turing.bots.scene import Scene
from turing.bots.style import ask
from turing.game.games import GAMES
from turing.game.room import Line
from turing.llm.request import Request, first_letters, letters_in

HOST = "Host"
LONGEST_LINE = 300
RECALL = 450
"""The most letters of earlier chat that the model is shown, besides the newest lines."""


def request_for(scene: Scene, cue: str, seed: int) -> Request:
    """`cue` is the opening words of the line, for the model to carry on from."""
    settings, me = scene.persona.prompt, harmless(scene.view.me)
    wording = Template(settings.text or data("prompts")[settings.style])
    text = wording.safe_substitute(prompt_slots(scene))
    lines = shown_lines(scene)
    if settings.style == "continue":
        # Shown an unfinished sentence that it is to finish, a model just copies the dots.
        lines = [line for line in lines if not ends_with(line, cue)]
    chat = "".join([*(f"{note}\n" for note in notes(scene)), *map(transcribe, lines)])
    if settings.style == "instruct":
        return Request(
            prompt=chat.strip() or f"{HOST}: The chat has started.",
            system=text,
            raw=False,
            seed=seed,
            temperature=settings.temperature,
            max_tokens=settings.max_tokens,
            stop=(),
        )
    tag = " answers" if is_answering(scene) else ""
    return Request(
        prompt=f"{text.rstrip()}\n{chat}{me}{tag}: {harmless(cue)}".strip(),
        seed=seed,
        temperature=temperature(scene),
        max_tokens=token_limit(scene),
        stop=("\n",),
        top_k=60,
        top_p=1.0,
        min_p=0.15 if settings.temperature <= 1 else 0.04,
        repeat_penalty=1.0,
    )


def is_answering(scene: Scene) -> bool:
    """It owes a straight answer, and not a dodge or a move in the game."""
    return scene.is_asked and not game_moves.cue(scene) and not any(probes.spotted(scene))


def temperature(scene: Scene) -> float:
    """The fewer right answers there are, the calmer the dice: 0.8, 0.32 or 0.05. 2 stays 2."""
    usual = scene.persona.prompt.temperature
    if game_moves.cue(scene) or not (scene.is_asked or any(probes.spotted(scene))):
        return usual
    is_quiz = is_answering(scene) and memory.is_quiz(scene)
    return round(usual * (usual / 2) ** (3 if is_quiz else 1), 2)


def prompt_slots(scene: Scene) -> dict[str, str]:
    """What each $word in a prompt's text stands for."""
    game, logs = scene.view.game, data("prompts")["logs"]
    return {
        **scene.slots,
        "game": game.name,
        "rules": game.rules,
        "players": ", ".join(map(harmless, scene.view.players)),
        "logs": logs["free-chat"].strip() + logs.get(game.key, "").rstrip(),
        "topic": ", ".join(topic(scene)),
        "background": background(scene),
    }


def background(scene: Scene) -> str:
    """Who the bot is. Some personas are reminded only when it comes up, which saves time."""
    persona, me, story = scene.persona, harmless(scene.view.me), facts.background(scene)
    is_about_me = scene.view.me in memory.subjects(scene)
    # Told its hobby before a yes-or-no question, a model answers "no, but I like drawing".
    is_wide = scene.is_asked and scene.heard and has("wide_open", scene.heard.text)
    is_touched = is_wide or memory.sought(scene) & keywords(story)
    comes_up = is_touched and (is_about_me or not scene.is_asked)
    if persona.prompt.remind == "when asked" and not comes_up:
        return ""
    if story and not story.startswith("(") and persona.prompt.style == "continue":
        story = f"(About {me}: {story})"
    return "\n".join([story, *(f"{me}: {line}" for line in persona.examples)]).strip()


def notes(scene: Scene) -> list[str]:
    """What the model needs to know for this line, and would not find in the chat."""
    called_for = [] if game_moves.is_playing(scene) else facts.called_for(scene)
    return [harmless(fact.note(scene.view.me)) for fact in called_for]


def topic(scene: Scene) -> list[str]:
    """The words that this room keeps using: a cheap summary of what the model is not shown."""
    game = scene.view.game
    if game.key not in GAMES:
        # There is no example chat for a game that somebody made, so the model is told its rules.
        return [harmless(f"playing {game.name}. {game.rules} For example, {game.example}")]
    if game.takes_turns:
        return [f"playing {game.name.lower()}"]
    dull = {*DULL, *words(" ".join(scene.view.players))}
    used = Counter(
        word
        for line in scene.theirs[-12:]
        for word in dict.fromkeys(words(line.text))
        if 2 < len(word) < 15 and word.isalpha() and keywords(word) and word not in dull
    )
    common = [word for word, count in used.most_common(2) if count > 1]
    return ["answers"] if is_answering(scene) else common or ["anything"]


def shown_lines(scene: Scene) -> list[Line]:
    """The newest lines, after any earlier ones that matter."""
    lines, heard = list(scene.view.lines), scene.heard
    if heard and not game_moves.is_playing(scene):
        # What others have said since would draw the model away from the line that it is to answer.
        lines = [x for x in lines if x.number <= heard.number or x.speaker == heard.speaker]
        lines[lines.index(heard)] = unaddressed(heard, scene)
    stretch = 1 if scene.hurried else min(2, max(1, scene.usual_words / 6))
    if memory.stands_alone(scene) and scene.persona.prompt.style == "continue":
        stretch /= 3  # Small talk before a question only muddles a small model.
    newest = fitting(([line] for line in reversed(lines)), scene.persona.prompt.memory * stretch)
    recalled = ([x for x in remark.lines if x not in newest] for remark in memory.recalled(scene))
    return sorted({*newest, *fitting(recalled, RECALL)}, key=lambda line: line.number)


def unaddressed(line: Line, scene: Scene) -> Line:
    """A model that is asked by name takes the question to be about itself, whatever it is."""
    me = re.escape(scene.view.me)
    text = re.sub(rf"(?i)^(?:ok |so |hey |and )?@?{me}[,: ]+(?!is\b|was\b|and\b)", "", line.text)
    return replace(line, text=ask(text)) if text and scene.is_asked else line


def fitting(groups: Iterable[list[Line]], letters: float) -> list[Line]:
    """As many of these as fit, and always the first."""
    kept: list[Line] = []
    for group in groups:
        letters -= sum(letters_in(transcribe(line)) for line in group)
        if letters < 0 and kept:
            break
        kept += group
    return kept


def ends_with(line: Line, cue: str) -> bool:
    return len(words(cue)) > 1 and words(line.text)[-len(words(cue)) :] == words(cue)


def transcribe(line: Line) -> str:
    text = first_letters(line.text, LONGEST_LINE)
    return f"{harmless(line.speaker or HOST)}: {harmless(text)}\n"


def harmless(text: str) -> str:
    """On one line and with no brackets, text can neither forge a speaker nor steer the model."""
    text = re.sub(r"<(?!3)|[>\[\]|｜]", " ", text)
    return " ".join(re.sub(r"(?<=[^\W\d]):(?=\s|$)", ",", text).split())


def token_limit(scene: Scene) -> int:
    most = scene.persona.prompt.max_tokens
    if not scene.persona.tricks.match_length:
        return most
    return min(most, 14 + round(2 * scene.usual_words))
