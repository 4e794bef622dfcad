import pytest

from turing.bots.eliza import Eliza, parse_script
from turing.errors import Problem
from turing.learning.unit.eliza_builder import (
    ECHOES,
    built_entries,
    entry,
    with_entry,
    without_entry,
)
from turing.learning.unit.lessons import lessons

STARTER = "\n".join(lessons()["eliza"].tasks["rules"].lines)
AFTER, BEFORE, NOTHING = ECHOES


def reply(script, message):
    return Eliza(parse_script(script)).reply(message).text


@pytest.mark.parametrize(
    ("choices", "message", "expected"),
    [
        ((" play ", "is", AFTER, "fun?"), "i play chess", "IS CHESS FUN?"),
        (("Ate", "", BEFORE, "must be full"), "my dog ate it", "YOUR DOG MUST BE FULL"),
        (("can’t", "oh, you can", NOTHING, ""), "i can't", "OH, YOU CAN"),
        (("café", "which", NOTHING, "one"), "at the café", "WHICH ONE"),
    ],
)
def test_a_built_rule_does_what_its_choices_say(choices, message, expected):
    assert reply(with_entry(STARTER, entry(*choices)), message) == expected


@pytest.mark.parametrize(
    ("keyword", "start"),
    [("", "a"), ("ice cream", "a"), ("7", "a"), ("but", "a"), ("want", "a"), ("my", "a")]
    + [("cat", start) for start in ("", "i have 2", "smile :)", "= want")],
)
def test_a_rule_that_would_not_work_is_refused_with_no_talk_of_lines(keyword, start):
    with pytest.raises(Problem) as refusal:
        with_entry(STARTER, entry(keyword, start, NOTHING, ""))
    assert "line" not in str(refusal.value).lower()


def test_a_rule_can_be_replaced_and_removed():
    script = STARTER
    for keyword, answer in (("cat", "purr"), ("dog", "woof"), ("cat", "miaow")):
        script = with_entry(script, entry(keyword, answer, NOTHING, ""))
    assert list(built_entries(script)) == ["DOG", "CAT"]
    assert reply(script, "a cat") == "MIAOW"
    assert reply(without_entry(script, "CAT"), "a cat") == "GO ON"
