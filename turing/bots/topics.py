"""What people ask each other about. The topics themselves are in data/topics.toml."""

import re
from dataclasses import dataclass

from turing.bots.english import keywords, plain
from turing.bots.phrases import data


@dataclass(frozen=True)
class Topic:
    name: str
    note: str = "$me's favourite $name is $fact"
    asks: str = ""
    kinds: str = ""
    needs: str = ""
    claim: str = "favourite|best"
    say: str = "{|probably |id say |has to be }$fact{|| i think|, you?}"
    trick: str = ""
    when: str = ""
    unknown: str = ""

    def is_raised_by(self, text: str) -> bool:
        if self.when or self.needs:
            return bool(re.search(rf"\b(?:{self.when or self.needs})\b", plain(text)))
        return bool(keywords(text) & (keywords(f"{self.asks} {self.kinds}") - VAGUE))

    def is_claimed_in(self, text: str) -> bool:
        on_topic = self.when or self.is_raised_by(text)
        return bool(on_topic and re.search(rf"\b(?:{self.claim})\b", plain(text)))


TOPICS = {name: Topic(name, **fields) for name, fields in data("topics")["topics"].items()}
VAGUE = keywords(data("topics")["vague"])


def kinds_asked_for(asked: frozenset[str]) -> frozenset[str]:
    """For "what instrument", the names of instruments."""
    fitting = (t for t in TOPICS.values() if asked & (keywords(t.asks) - VAGUE))
    return keywords(" ".join(topic.kinds for topic in fitting))
