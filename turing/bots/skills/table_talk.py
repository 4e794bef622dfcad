"""Tells the chat around a game ("lol", "your turn", "are you a bot") from the game itself."""

import re

from turing.bots.skills.phrasebook import has, load, words
from turing.game.room import Line
from turing.game.view import View

DATA = load("table_talk")
FILLER = re.compile("|".join(DATA["fillers"]))
NUDGE, REMARK, QUESTION = ("|".join(DATA[kind]) for kind in ("nudges", "remarks", "questions"))


def spoken(view: View) -> list[Line]:
    """The players' lines and the topics. Other announcements are about the room, not the game."""
    opener = next((line for line in view.lines if line.speaker is None), None)
    # Without an opener the first announcement may be "Sam left", some way into the chat.
    if opener and opener is not view.lines[0] and opener.text not in view.game.openers:
        opener = None
    return [line for line in view.lines if line.speaker or line is opener or line.is_new_topic]


def without_fillers(text: str) -> list[str]:
    """The words of "ok um cat lol" that matter."""
    return [word for word in words(text) if not FILLER.fullmatch(word)]


def without_nudge(text: str) -> str:
    """The move in "cat, your turn sam". A nudge on its own is left as it is."""
    move = re.sub(r"(?i)\b(?:now |its |it's )?(?:your|ur) (?:turn|go)(?: \w+)?\W*$", "", text)
    return text if is_reaction(move) else move.strip(" ,")


def is_reaction(text: str) -> bool:
    return not without_fillers(text) or has("|".join(DATA["reactions"]), gist(text))


def is_remark(text: str) -> bool:
    """A greeting, an accusation or a complaint. What a story's characters say does not count."""
    return has(REMARK, gist(re.sub(r'["“].*?["”]', " quote ", text)))


def is_question(text: str) -> bool:
    return has(QUESTION, gist(text))


def hands_over(text: str) -> bool:
    return has(NUDGE, gist(text))


def is_table_talk(text: str) -> bool:
    text = without_nudge(text)
    return is_reaction(text) or is_remark(text) or is_question(text) or hands_over(text)


def is_nudge(line: Line, view: View) -> bool:
    """Whether the line asks this player, or anyone at all, to make a move."""
    return asks_for_move(line, view) and named_player(line, view) in (None, view.me)


def asks_for_move(line: Line, view: View) -> bool:
    """Whether the line is only a nudge, such as "your turn", "go sam" or just "sam?"."""
    name = (named_player(line, view) or "").lower()
    rest = [word for word in without_fillers(line.text) if word != name]
    if name and rest in ([], ["you"], ["u"]):
        return True
    return hands_over(without_nudge(" ".join(rest)))


def named_player(line: Line, view: View) -> str | None:
    named = (p for p in view.players if p != line.speaker and p.lower() in words(line.text))
    return next(named, None)


def gist(text: str) -> str:
    return " ".join(DATA["spellings"].get(word, word) for word in without_fillers(text))
