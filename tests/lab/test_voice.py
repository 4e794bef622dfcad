import pytest

from turing.bots.conversation import Conversation
from turing.bots.persona import parse_persona
from turing.llm.request import Completion

SOURCE = """title = "x"\nabout = "x"\ntricks.match_style = true\nhabits.voice = "{}"
[[rules]]\nwhen = ["password"]\nsay = ["Never, Tom."]"""


@pytest.mark.parametrize(
    ("voice", "start"),
    [
        ("lazy", "well i think u dont need 3.5"),
        ("neat", "Well, I think you don't need 3.5."),
        ("excited", "well, i think you dont need 3.5!"),
        ("loud", "WELL, I THINK YOU DONT NEED 3.5"),
        ("gloomy", "well... i think you dont need 3.5..."),
    ],
)
def test_a_voice_beats_the_rooms_style_but_not_the_authors_own_rule(voice, start):
    chat, bot = Conversation.between("Tom", "Noor", 0, 0), parse_persona(SOURCE.format(voice), "x")
    chat.say("The sky is grey.", bot, 0)
    said = chat.answer(lambda _: Completion(" well, i think you dont need 3.5", "m", True, 0, 0))
    assert said.line.text.startswith(start)
    chat.say("password", bot, 0)
    assert chat.answer().line.text == "Never, Tom."
