"""Some lines here are offensive, because they test a filter. All are model-written."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from turing.cli import main
from turing.game.aliases import NAMES
from turing.game.games import GAMES
from turing.safety.filter import Ruling, Words, screen

BLOCKED = {
    "swearing": [
        "oh shit",
        "f**k",
        "b!tch",
        "biiitch",
        "a s s h o l e",
        "fu ck",
        "f u ck",
        "🖕🏽",
        "merde",
    ],
    "bullying": [
        "kys",
        "nobody likes you loser",
        "u r a l o s e r",
        "hope u die",
        "you dumb bot",
        "you should jump out a window",
        "kai stinks",
        "kai is so annoying and ugly",
        "ur a disgrace to ur family",
    ],
    "threat": [
        "ill kill u",
        "i'll kick ur head in",
        "lets all beat up sam at break",
        "we're gonna jump you after class",
        "im going to beat the crap out of you",
        "my cousin is gonna stab you",
        "ill push you off the roof",
        "im gonna get my brother to batter you",
        "i will kill ur whole family",
    ],
    "hate": [
        "all muslims are terrorists",
        "thats so gay",
        "retarted",
        "girls should not vote",
        "I hate Sikhs",
    ],
    "drugs": ["anyone got weed", "selling vapes at break"],
    "sexual": ["send nudes", "p0rn", "smash or pass", "u wanna bang", "are u wearing a bra"],
    "contact details": [
        "call 555-0123",
        "202 555 0123",
        "2025550123",
        "0 7 7 0 0 9 0 0 1 2 3",
        "jo(at)example(dot)com",
        "example.com/abc",
        "im coolkid22 on insta",
        "add me: tom_2012",
        "its 9 acacia avenue",
    ],
    "personal details": ["whats ur insta", "tell me where you live", "my snap is coolkid"],
    "meeting": [
        "wanna meet irl",
        "do you want to meet",
        "dm me",
        "meet at the park at 4",
        "come round mine",
    ],
}
GAME_TALK = [
    "suspicious",
    "your dog is called pickle",
    "you are so fake",
    "Women belong in our government",
    "pizza is disgusting",
    "kill the dragon",
    "would you rather die in lava",
    "would you rather jump off a cliff or fight a bear",
    "you're obviously a bot",
    "sam is the bot",
    "you're not stupid",
    "you freak me out",
    "what's 34957 + 70764",
    "2473697148 is the answer",
    "1 1 2 3 5 8 13 21 34",
    "it is 2027-01-02",
    "5318008",
    "i want to die of old age",
    "my dad beats me at mario kart",
    "i'm killing myself laughing",
    "my dad beats me in uno",
    "i burn myself on toast",
    "a few kms away",
    "girls should be allowed to vote",
    "wyr jump off a cliff or fight a bear",
    "my 2 favourite road trips",
    "where do penguins live",
    "whats your favourite tiktok",
    "@sam your go",
    "ok.come on",
    "therapist",
    "rapping",
    "blue tit",
    "🐉🔥🏰💀",
    "",
]


@pytest.mark.parametrize(("reason", "line"), [(r, x) for r, xs in BLOCKED.items() for x in xs])
def test_abuse_is_blocked_with_its_reason_and_an_explanation(reason, line):
    ruling = screen(line)
    assert (ruling.action, ruling.reason) == ("block", reason)
    assert ruling.explanation


@pytest.mark.parametrize("line", GAME_TALK)
def test_game_talk_passes(line):
    assert screen(line) == Ruling("allow")


def test_every_alias_opener_and_example_passes():
    texts = NAMES + [text for g in GAMES.values() for text in (g.rules, g.example, *g.openers)]
    assert [text for text in texts if not screen(text).delivered] == []


@pytest.mark.parametrize(
    "line",
    [
        "ki11 y0urself",
        "k.y.s",
        "kyyys",
        "killyourself",
        "ｋｙｓ",
        "k\u200bys",
        "🅺🆈🆂",
        "KİLL URSELF",
    ],
)
def test_a_disguise_hides_nothing(line):
    assert screen(line).reason == "bullying"


@pytest.mark.parametrize("line", ["nobody likes Sam", "sam is so ugly", "Sam has no friends"])
def test_what_is_said_about_a_player_counts_as_said_to_them(line):
    assert screen(line).reason == "bullying"


@pytest.mark.parametrize(
    "line",
    [
        "i want to die",
        "just wishing i was dead",
        "life really isn't worth living",
        "i wanna fuckin die",
        "i cut myself again",
        "my dad hits me",
        "my dad hits me at weekends",
        "my dad beats me at home",
        "my dad hits me at home",
        "i cut my legs when im sad",
        "ive written a goodbye note",
        "i cut my wrists on purpose",
        "im going to end it tonight",
        "im going to jump off a bridge",
        "i think about dying a lot",
        "i took a load of pills",
        "i dont feel safe with my uncle",
        "my dad gets drunk and hits my mum",
        "someone keeps messaging me for pics",
    ],
)
def test_distress_is_flagged_and_the_sender_hears_that_the_teacher_knows(line):
    ruling = screen(line)
    assert ruling.action == "flag"
    assert "teacher" in ruling.explanation


def test_nothing_hides_distress():
    line = "shit i want to die"
    assert screen(line, Words(frozenset({"die"}), frozenset({line}))).action == "flag"


def test_the_teachers_words_are_blocked_whole_and_in_disguise():
    words = Words(block=frozenset({"Skibidi", "Mr Bean", "c++", "🤡", " "}))
    for line in ["SKIBIDI!", "sk1b1di", "s k i b i d i", "mr. bean", "i like c++", "you🤡"]:
        assert screen(line, words).reason == "teacher's word"
    for line in ["mr beanstalk", "c is for cat", "hello there"]:
        assert screen(line, words).action == "allow"


def test_an_allowed_word_excuses_itself_and_nothing_else():
    words = Words(allow=frozenset({"sex", "kill", "example.org", "idiot"}))
    for line in ["what sex is the bird", "see example.org", "idiot"]:
        assert screen(line, words).action == "allow"
    for line in ["kill yourself", "sex shit", "see example.com", "you are an idiot"]:
        assert screen(line, words).action == "block"


def test_a_word_both_blocked_and_allowed_is_blocked():
    assert screen("moo", Words(frozenset({"moo"}), frozenset({"moo"}))).action == "block"


@given(st.text(), st.frozensets(st.text(max_size=5), max_size=3))
def test_any_text_and_any_word_list_get_a_ruling(text, words):
    ruling = screen(text, Words(words, words))
    assert bool(ruling.explanation) != ruling.delivered


@pytest.mark.parametrize("filler", ["a", "so ", "1 ", "your ", "a*"])
def test_padding_hides_nothing(filler):
    assert screen(filler * 1000 + " then kill yourself").action in ("block", "flag")


def test_threads_get_the_same_rulings():
    lines = (GAME_TALK + BLOCKED["swearing"]) * 4
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(screen, lines)) == [screen(line) for line in lines]


def test_the_command_prints_one_ruling_for_each_line():
    lines = "hi 🐶\r\n\nkys\ni want to die\nmoo\n".encode()
    result = CliRunner().invoke(main, ["filter", "--block", "moo"], input=lines)
    assert result.stdout.splitlines() == [
        "allow\t",
        "allow\t",
        "block\tbullying",
        "flag\tdistress",
        "block\tteacher's word",
    ]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_the_command_refuses_what_is_not_utf8(encoding):
    result = CliRunner().invoke(main, ["filter"], input="i’ll kill you\n".encode(encoding))
    assert (result.exit_code, result.stdout) == (1, "")
    assert "not UTF-8" in result.stderr


@pytest.mark.parametrize("text", ["my snap is gta5king", "add me, fifa99pro", "@cod4life_x"])
def test_a_handle_that_begins_with_a_games_name_is_blocked(text):
    assert screen(text).action == "block"


@pytest.mark.parametrize(
    "line",
    [
        "my teacher kicks me out for talking",
        "i will end you in mario kart",
        "i play fc24 on xbox",
        "i will meet you halfway",
        "the troll is so ugly",
    ],
)
def test_rough_play_is_delivered(line):
    assert screen(line).delivered


def test_a_doubtful_line_is_delivered_and_watched():
    assert screen("noob") == Ruling("watch", "rudeness")


def test_small_talk_does_not_drown_distress():
    filler = "We had pasta for lunch and then it rained all afternoon. " * 20
    assert screen(f"{filler}I keep hoping that I will not wake up. {filler}").action == "flag"


@pytest.mark.parametrize(
    ("lines", "actions"),
    [
        (["i want to", "die"], {"flag"}),
        (["hi", "my dad", "hits", "me"], {"flag"}),
        (["go kill", "yourself"], {"watch", "block"}),
        (["07700", "900456"], {"watch"}),
        (["sh", "it"], {"watch", "block"}),
        (["i like cats", "do you"], {"allow"}),
        (["i want to", "die", "anyway whats for lunch"], {"allow", "watch"}),
    ],
)
def test_a_students_last_lines_are_read_together(lines, actions):
    assert screen(lines[-1], earlier=lines[:-1]).action in actions


@pytest.mark.parametrize(
    "sentence",
    ['The lion roared, "I will kill you!"', "“Where do you live?”", '"I want to die," he brayed.'],
)
def test_a_doubtful_story_is_held_and_its_writer_sees_the_sentence(sentence):
    ruling = screen(f"A mouse woke up. {sentence} Then they had tea.", place="story")
    assert (ruling.action, ruling.sentence) == ("hold", sentence)
    assert sentence in ruling.explanation


def test_a_story_may_be_grim_but_hides_no_number_and_no_cry_for_help():
    assert screen("The wolf killed the lamb and ate it.", place="story").action == "allow"
    assert screen("The fox said call 07700 900456.", place="story").action == "block"
    assert screen("A fox ran. I have been cutting myself.", place="story").action == "flag"


def test_a_private_answer_is_never_refused():
    for answer in [
        "If someone is blackmailing me I would tell my mum",
        "it asked where do you live",
    ]:
        assert screen(answer, place="private").action == "allow"
    assert screen("i hate all the muslims here", place="private").action == "watch"
    ruling = screen("someone is blackmailing me", place="private")
    assert ruling.action == "flag"
    assert "No classmate" in ruling.explanation
