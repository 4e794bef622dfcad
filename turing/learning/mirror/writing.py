"""Getting a model's own text for a brief, without the chatter around it."""

import re
import zlib
from dataclasses import dataclass

from turing.learning.mirror.briefs import PROMPTS, Brief
from turing.llm.request import Generate, Request
from turing.safety.filter import screen

TEMPERATURE = 0.75
TRIES = 3
FEWEST_WORDS = {"fable": 20, "chat": 1}

ABOUT_THE_TASK = r"\b(?:fable|story|tale|version|attempt|moral)\b"
PREAMBLE = re.compile(
    rf"""\A(?:\s*(?:
        (?:sure|certainly|of\ course|absolutely|okay|ok)(?:\ thing)?[!.,]   # Sure!
      | (?:here(?:['’]s|\ is)|i['’]d\ be\ happy)\b[^\n.:!]*{ABOUT_THE_TASK}[^\n:]*?(?::|$)
      | (?:title:|\#).*$
      | (?:the\ )?(?:fable|story):
      | [^\n]{{0,70}}[^\n.!?,"”’…\s]["”]?[ ]*\n   # A title on its own line.
    ))+""",
    re.IGNORECASE | re.VERBOSE | re.MULTILINE,
)
AFTERWORD = re.compile(
    r"""(?:(?<=[.!?"”’])\s+|\n)(?:and\ |so,?\ )*(?:
        (?:the\ )?(?:moral|lesson)(?::|\ of\ th|\ here|\ is\b|\ learned)
      | th(?:is|e)\ (?:fable|story|tale)\ (?:teaches|shows|reminds|illustrates|highlights)
      | i\ hope\ (?:you|this)\ (?:like|enjoy|help|fable|story)
      | let\ me\ know\ if | the\ end\W*\Z
    ).*""",
    re.IGNORECASE | re.VERBOSE | re.DOTALL,
)
WHOLE_SENTENCES = re.compile(r""".*[.!?]["”’]?""", re.DOTALL)


@dataclass(frozen=True)
class Written:
    brief: str
    model: str
    text: str
    """Empty if the model wrote nothing usable, which leaves out its pairs."""


def strip_preamble(raw: str) -> str:
    """The fable alone. "Sure! Here is a fable:", a title or a stated moral would give it away."""
    story = PREAMBLE.sub("", raw.replace("*", "").strip())
    story = " ".join(AFTERWORD.sub("", story).split())
    is_quoted = story.startswith('"') and story.endswith('"') and story.count('"') == 2
    return story.strip('"') if is_quoted else story


def write(brief: Brief, model: str, generate: Generate) -> Written:
    for attempt in range(TRIES):
        answer = generate(writing_request(brief, model, attempt))
        if brief.kind == "chat":
            text = answer.text.strip() if answer.finished else ""
        else:
            text = strip_preamble(answer.text)
            if not answer.finished:
                text = "".join(WHOLE_SENTENCES.findall(text))
        if is_usable(text, brief):
            return Written(brief.key, model, text)
    return Written(brief.key, model, "")


def is_usable(text: str, brief: Brief) -> bool:
    states_moral = brief.kind == "fable" and brief.cue.lower().rstrip(".") in text.lower()
    long_enough = len(text.split()) >= FEWEST_WORDS[brief.kind]
    return long_enough and not states_moral and screen(text, place="story").action == "allow"


def writing_request(brief: Brief, model: str, attempt: int) -> Request:
    is_chat = brief.kind == "chat"
    return Request(
        PROMPTS["writing"][brief.kind].format(cue=brief.cue, speaker=brief.speaker),
        model=model,
        raw=is_chat,
        seed=zlib.crc32(brief.key.encode()) + attempt,
        temperature=TEMPERATURE,
        max_tokens=40 if is_chat else 170,
        stop=("\n",) if is_chat else (),
    )
