import pytest

from turing.safety.names import mask_names

CLASS = (
    "Tom Good",
    "I like pizza lol",
    "Ada Fox",
    "Max Brown",
    "Will Young",
    "Hope",
    "Precious King",
)


@pytest.mark.parametrize(
    "text",
    [
        "that is a good one",
        "Good, is it good? im good",
        "i like pizza",
        "A hungry Fox saw some grapes, and the Fox jumped.",
        "turn it up to the max",
        "max speed",
        "will you go first",
        "i think i will",
        "i hope so",
        "are you young or is it brown",
    ],
)
def test_an_everyday_word_stays_though_it_is_somebodys_name(text):
    assert mask_names(text, CLASS) == text


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("Max is that you", "[name] is that you"),
        ("is that max?", "is that [name]?"),
        ("hi will", "hi [name]"),
        ("i think hope is lying", "i think [name] is lying"),
        ("max", "[name]"),
        ("is that precious king", "is that [name]"),
        ("its tom good", "its [name]"),
        ("will young sits here", "[name] sits here"),
        ("fox is that u", "[name] is that u"),
        ("ask mr brown", "ask mr [name]"),
    ],
)
def test_a_word_that_is_used_as_a_name_is_masked(text, masked):
    assert mask_names(text, CLASS) == masked


def test_a_storys_characters_keep_their_names():
    story = "One day Fox met Hope, and Ada Fox and Tom watched."
    assert (
        mask_names(story, CLASS, story=True)
        == "One day Fox met Hope, and [name] and [name] watched."
    )
