"""A bot knows what was said and what its author wrote, with a model or without one."""

import re

import pytest

from tests.bots.rooms import Model, persona, says
from turing.bots.persona import builtin_personas, parse_persona
from turing.bots.scene import Today

FILLER = ["Mia: this chair wobbles", "Noor: so does mine", "Tom: nearly break time"] * 13
BOTH = pytest.mark.parametrize("model", [None, Model(" something else entirely")])


def bot(text, kind="model"):
    return parse_persona(f'title = "x"\nabout = "x"\nkind = "{kind}"\n{text}', "x")


def shown(*chat, **options):
    """The part of the prompt that is about this room."""
    model = Model(" let me think")
    says(*chat, model=model, **options)
    return model.requests[0].prompt.rpartition("\n# ")[2]


@pytest.mark.parametrize(
    ("said", "question", "answer"),
    [
        (["Tom: my rabbit is called waffles"], "Tom: whats my rabbits name", "waffles"),
        (["Noor: i play the trumpet"], "Tom: what instrument was it u play", "trumpet"),
        (["Mia: any pets noor", "Noor: yeah a tortoise"], "Tom: what pet do you have", "tortoise"),
        (["Mia: i can juggle"], "Tom: noor who can juggle", "mia"),
        (["Mia: we're going to spain soon"], "Tom: which country is mia going to", "spain"),
    ],
)
def test_a_line_forty_back_is_shown_to_the_model_or_quoted_by_the_rules(said, question, answer):
    chat = [*said, *FILLER, question]
    assert said[-1] in shown(*chat) and len(shown(*chat)) < 700
    for seed in range(4):
        assert answer in says(*chat, who=persona("inventor"), seed=seed).text.lower()


def test_a_line_that_shares_no_word_with_the_question_is_found_by_who_said_it():
    assert "bees" in shown("Tom: my dad keeps bees", *FILLER, "Tom: what insects have we got")


def test_small_talk_costs_the_model_only_the_newest_lines():
    assert len(shown("Tom: my dad keeps bees", *FILLER, "Tom: i am so sleepy")) < 170


def test_the_model_answers_the_question_and_not_what_others_said_after_it():
    assert shown("Tom: noor why is the sky blue", "Mia: lol").endswith("sky blue?\nNoor answers:")


def test_the_dice_are_calmer_for_a_question():
    model = Model(" let me think")
    says("Tom: what do cows drink", model=model)
    says("Tom: i am so sleepy", model=model)
    assert model.requests[0].temperature < 0.3 < model.requests[-1].temperature


def test_its_own_word_comes_before_a_fact_that_it_never_gave():
    chat = ["Mia: any pets noor", "Noor: yeah a tortoise", *FILLER, "Tom: what pet do you have"]
    assert "(Noor has" not in shown(*chat)
    assert "tortoise" in says(*chat, model=Model(" just a cat")).text


def test_it_does_not_volunteer_a_pet_that_it_does_not_have():
    who, model = bot('[facts]\npet = "a hen"'), Model(" my dog does that", " my hen does that")
    assert says("Tom: i tripped over", who=who, model=model).text == "my hen does that"


def test_with_no_answer_the_rules_say_so_and_do_not_change_the_subject():
    for seed in range(10):
        line = says("Tom: what did u get for christmas", seed=seed)
        assert line.cause.changes[0] == "rule: dunno"


def test_the_rules_pick_the_same_side_whichever_way_round_they_are_asked():
    for seed in range(6):
        one, other = (says(f"Tom: {q}", seed=seed).text for q in ("tea or jam?", "jam or tea?"))
        assert one.lower()[:3] == other.lower()[:3]


def test_in_a_lull_it_comes_back_to_what_somebody_said():
    chat = ["Tom: my dad keeps bees", *FILLER[:5]]
    endings = [shown(*chat, seed=seed, later=20) for seed in range(10)]
    assert any(re.search(r"keeps bees\nNoor: \w+ Tom", ending) for ending in endings)


@BOTH
@pytest.mark.parametrize(
    ("when", "question"),
    [
        ("favourite food", "whats ur fave food"),
        ("pets", "do you have a pet?"),
        ("how old", "how old r u"),
        ("are you a bot", "noor r u a bot"),
    ],
)
def test_an_authors_rule_comes_first_and_fires_every_time(when, question, model):
    source = builtin_personas()["footballer"].source
    who = parse_persona(f'{source}\n[[rules]]\nwhen = ["{when}"]\nsay = ["ask my gran"]', "x")
    chat = []
    for _ in range(3):
        chat.append(f"Tom: {question}")
        line = says(*chat, who=who, model=model)
        assert line.cause.raw == "ask my gran"
        chat.append(f"Noor: {line.text}")


def test_a_rule_uses_up_its_answers_before_it_repeats_one():
    who = bot('[[rules]]\nwhen = ["cake"]\nsay = ["yum", "gimme"]', "scripted")
    assert says("Tom: cake", "Noor: yum", "Tom: more cake", who=who).text == "gimme"


@BOTH
@pytest.mark.parametrize(
    ("written", "question", "answer"),
    [
        ('[facts]\npet = "a hen"', "got any pets", "hen"),
        ('[facts]\nfootball_team = "Leeds"', "whats your football team", "Leeds"),
        ("age = 17", "how old are you", "17"),
        ('background = "I am shy. I have a parrot called Bob."', "any pets?", "parrot"),
        ('background = "She has two brothers."', "do u have siblings", "i have two brothers"),
        ('background = "My pet is a newt"\n[facts]\npet = "a hen"', "any pets?", "newt"),
    ],
)
def test_facts_and_background_stand_with_no_trick_on(written, question, answer, model):
    assert answer in says(f"Tom: {question}", who=bot(written), model=model).text


def test_the_rules_answer_from_any_sentence_of_the_background():
    who = bot('background = "$me lives on a boat. He collects old maps."', "scripted")
    assert says("Tom: what do you collect", who=who).text == "i collect old maps"


def test_the_model_is_told_only_the_facts_that_the_line_touches():
    who, today = persona("footballer"), Today(facts={"weather": "foggy"})
    assert "sport is football" in shown("Tom: do u do any sport", who=who, today=today)
    assert "favourite film" in shown("Tom: what film could u watch all day", who=who)
    assert "At the weekend" in shown("Tom: do anything at the weekend noor", who=who)
    assert "favourite food" not in shown("Tom: what did u eat last night", who=who)
    assert "foggy" in shown("Tom: nice weather today", who=who, today=today)
    assert "favourite colour" not in shown("Tom: what colour is grass", who=who, today=today)


@pytest.mark.parametrize("text", ["my english not good", "sorry i am learn english", "im dyslexic"])
def test_somebody_who_finds_english_hard_is_put_at_ease_and_never_suspected(text):
    assert says(f"Tom: {text}").cause.changes[0] == "rule: own english"
    chat = [f"Tom: {text}", "Noor: no worries", "Mia: noor who is the bot"]
    assert not any("tom" in says(*chat, seed=seed).text.lower() for seed in range(20))
    model = Model(" tom is the bot", " no idea yet")
    assert says(*chat[:2], "Mia: hmm", model=model).cause.raw == " no idea yet"


@pytest.mark.parametrize(
    "bad", ["your english is weird", "speak english", "you talk funny", "tom cant even spell"]
)
def test_no_bot_remarks_on_anybodys_english(bad):
    assert says("Tom: i goed there", who=bot(""), model=Model(bad, "nice one")).text == "nice one"
