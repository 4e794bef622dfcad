"""A way of texting that a bot's author chose, and that it keeps whatever the room does."""

import re

from turing.bots.flourishes import without_stop
from turing.bots.scene import Scene
from turing.bots.style import HABITS

NEAT = ["whole words", "apostrophes", "question marks", "full stops", "first capital", "capital I"]
CHEERS = ["!", "!!", "!! 😄", "! 🤩", "!!! 🎉"]


def in_voice(text: str, scene: Scene) -> str:
    match scene.persona.habits.voice:
        case "lazy":
            text = re.sub(r"['’]|(?<=\w)[.,!?]+(?= |$)", "", text.lower())
            return HABITS["whole words"].skip(text)
        case "neat":
            for name in NEAT:
                text = HABITS[name].do(text)
        case "excited":
            return re.sub(r"(?<=[\w?])[.!]*$", scene.luck("voice").choice(CHEERS), text, count=1)
        case "loud":
            return without_stop(text).upper()
        case "gloomy":
            return re.sub(r"(?<=\w)(?:[.!]+(?= |$)|,(?= )|$)", "...", text.lower())
    return text
