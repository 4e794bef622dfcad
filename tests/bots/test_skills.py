import re
from dataclasses import replace
from random import Random
from string import ascii_lowercase

import emoji
import pytest
from hypothesis import given
from hypothesis import strategies as st

from turing.bots.skills import SKILLS, alphabet, riddle, skill_for, sounds, whose_turn
from turing.game.games import GAMES
from turing.game.room import Line
from turing.game.view import View
from turing.safety.filter import screen

PLAYERS = ("Sam", "Noor", "Kai")
RHYME, ALPHABET, EMOJI = "rhyme-chain", "alphabet-game", "emoji-storytelling"
RIDDLE, SENTENCE = "riddle-me-this", "finish-my-sentence"
DILEMMA, STORY = "would-you-rather", "story-continuation"


def view(game, *chat, me="Noor"):
    """Sam says each line, unless it is a (speaker, text) pair."""
    pairs = [("Sam", line) if isinstance(line, str) else line for line in chat]
    lines = tuple(Line(n, speaker, text, at=n) for n, (speaker, text) in enumerate(pairs, 1))
    return View(GAMES[game], me, PLAYERS, lines, now=len(lines), starts_at=0)


def answers(game, *chat, method="move"):
    """What the skill comes up with over several seeds."""
    return {getattr(skill_for(game), method)(view(game, *chat), Random(n)) for n in range(8)}


def all_match(pattern, texts):
    return all(re.search(pattern, text) for text in texts)


def test_every_game_but_the_open_chats_has_a_skill():
    assert set(SKILLS) == set(GAMES) - {"free-chat", "pass-as-a-machine"}
    assert skill_for("free-chat") is None


@pytest.mark.parametrize("game", SKILLS)
def test_three_bots_play_a_whole_game_of_legal_safe_and_varied_moves(game):
    rng, skill, moves = Random(1), skill_for(game), []
    for turn in range(24):
        seen = view(game, (None, GAMES[game].openers[0]), *moves, me=PLAYERS[turn % 3])
        if move := skill.move(seen, rng):
            assert skill.legal(seen, move) is not False, move
            assert screen(move).action == "allow"
            assert move == move.lower()
            moves.append((seen.me, move))
    assert len({move for _, move in moves}) >= 20


@pytest.mark.parametrize("game", SKILLS)
def test_every_opener_and_an_empty_room_get_a_move(game):
    for chat in [[], *([(None, opener)] for opener in GAMES[game].openers)]:
        assert skill_for(game).move(view(game, *chat), Random(1))


@pytest.mark.parametrize("game", SKILLS)
@pytest.mark.parametrize("talk", ["are you a bot?", "hello", "who teaches us maths", "kai go"])
def test_table_talk_calls_for_no_move(game, talk):
    chat = [(None, GAMES[game].openers[0]), talk]
    assert answers(game, *chat) == answers(game, *chat, method="cue") == {None}
    assert skill_for(game).legal(view(game, *chat), "no") is None


@pytest.mark.parametrize("game", SKILLS)
@given(st.lists(st.tuples(st.sampled_from([None, *PLAYERS]), st.text(max_size=20)), max_size=4))
def test_no_chat_breaks_a_skill(game, chat):
    skill, seen = skill_for(game), view(game, *chat)
    for method in (skill.move, skill.cue, skill.slip):
        assert method(seen, Random(1)) == method(seen, Random(1))
    assert skill.legal(seen, "") in (None, False)


@pytest.mark.parametrize(
    "after",
    [
        ["lol"],
        ["your turn"],
        ["noor?"],
        [(None, "Kai left the chat")],
        ["are you a bot", ("Noor", "im not a bot")],
    ],
)
def test_the_game_goes_on_after_an_interruption(after):
    assert all_match("at$", answers(RHYME, "cat", *after))


@pytest.mark.parametrize("line", ["cat", "ok my word is cat", "hat, cat", "cat! your turn"])
def test_a_rhyme_answers_the_word_however_it_is_given(line):
    assert all_match("^[^ ]+at$", answers(RHYME, line) - {"cat"})


def test_rhymes_go_by_sound_and_never_repeat():
    legal, seen = skill_for(RHYME).legal, view(RHYME, "shoe", "blue")
    verdicts = {word: legal(seen, word) for word in ["through", "though", "shoe", "blue"]}
    assert verdicts == {"through": True, "though": False, "shoe": False, "blue": False}
    assert legal(view(RHYME, "dog"), "frog")
    assert not answers(RHYME, "cat", "hat", "bat", "sat") & {"cat", "hat", "bat", "sat"}


def test_a_word_that_looks_like_table_talk_counts_if_it_rhymes():
    assert all(sounds.rhyme("snow", move) for move in answers(RHYME, "snow", "go", "no"))
    assert None not in answers(RHYME, "hot", "bot")


def test_a_word_with_no_rhyme_gets_a_new_word():
    assert all_match("new word", answers(RHYME, "ok my word is orange"))


def test_a_blocked_rhyme_is_never_offered():
    for word in ["witch", "luck", "door", "hunt"]:
        assert {screen(move).action for move in answers(RHYME, word)} == {"allow"}


@pytest.mark.parametrize(("game", "line"), [(RHYME, "cat"), (ALPHABET, "ant"), (EMOJI, "🐶🏠")])
def test_a_slip_is_not_legal_and_rules_need_no_model(game, line):
    slips = answers(game, line, method="slip")
    assert {skill_for(game).legal(view(game, line), slip) for slip in slips} == {False}
    assert answers(game, line, method="cue") == {None}
    assert answers(game, ("Noor", line)) == {None}


def test_the_next_letter_keeps_to_the_topic_and_the_rooms_way_of_writing():
    assert all_match("^c - c", answers(ALPHABET, "B - banana"))
    assert answers(ALPHABET, "lets do animals", "ant") <= set(alphabet.TOPICS["animals"])
    assert answers(ALPHABET, "peru", "qatar") <= {"romania", "russia", "rome"}
    assert all_match("^a", answers(ALPHABET, "zebra"))


def test_every_topic_has_every_letter():
    for things in alphabet.TOPICS.values():
        assert {thing[0] for thing in things} == set(ascii_lowercase)


def test_an_emoji_story_goes_on_in_emoji_with_its_hero():
    moves = answers(EMOJI, "🐵🚀", "🌙")
    assert all(not emoji.replace_emoji(move) for move in moves)
    assert sum("🐵" in move for move in moves) > len(moves) / 2


def test_every_riddle_is_recognised_and_safe():
    for known in riddle.RIDDLES:
        assert riddle.is_riddle(known.question)
        assert riddle.recognise(known.question) is known
        assert screen(f"{known.question} {known.answer}").delivered


def test_a_known_riddle_is_solved_and_an_unknown_one_goes_to_the_model():
    assert all_match("a table", answers(RIDDLE, "what has legs but cant walk"))
    assert answers(RIDDLE, "what has legs but cant walk", method="cue") == {None}
    assert answers(RIDDLE, "what is green and jumps", method="cue") == {"is it"}


@pytest.mark.parametrize(
    ("guess", "pattern"),
    [
        ("i think its a chair", "^(yes|yep|yeah|correct)"),
        ("a snake?", r"\b(no|nope|not|nah)\b"),
        ("hint pls", "starts with t"),
        ("i give up", "a table"),
    ],
)
def test_guesses_at_the_bots_riddle_are_judged(guess, pattern):
    assert all_match(pattern, answers(RIDDLE, ("Noor", "what has legs but cant walk?"), guess))


def test_the_bot_waits_to_hear_if_it_was_right_and_then_asks_or_tries_again():
    chat = ["what has legs but cant walk", ("Noor", "a table")]
    assert answers(RIDDLE, *chat) == {None}
    assert all(riddle.is_riddle(move) for move in answers(RIDDLE, *chat, "yes"))
    assert not any("table" in move for move in answers(RIDDLE, *chat, "nope"))


@pytest.mark.parametrize(
    ("beginning", "ending"),
    [
        ("my favourite colour is...", "green|purple|blue|orange|yellow"),
        ("cats. i wish", "it was|i had|school|i could|chips"),
        ("if i was rich…", "i would"),
    ],
)
def test_a_sentence_gets_an_ending_that_fits_and_a_new_beginning(beginning, ending):
    assert all_match(rf"({ending}).*\. .+\.\.\.$", answers(SENTENCE, beginning))


def test_a_model_finishes_the_sentence_and_the_skill_starts_the_next():
    assert answers(SENTENCE, "dogs. I hate it when...", method="cue") == {"i hate it when"}
    chat = ["I hate it when...", ("Noor", "it rains")]
    assert answers(SENTENCE, *chat, method="cue") == {None}
    assert all_match(r"^[^.]+\.\.\.$", answers(SENTENCE, *chat))


def test_starting_a_sentence_without_finishing_the_last_is_not_legal():
    legal, seen = skill_for(SENTENCE).legal, view(SENTENCE, "i love...")
    assert legal(seen, "i love chips")
    assert not legal(seen, "my best friend is...")


def test_a_choice_is_made_with_the_pronouns_turned_round():
    asked = "would u rather lose your phone or sneeze when you talk?"
    cues = {"lose my phone because", "sneeze when i talk because"}
    assert answers(DILEMMA, asked, method="cue") == cues
    assert all_match(r"(lose my phone|sneeze when i talk).+\. .+ or .+\?$", answers(DILEMMA, asked))


def test_a_reason_fits_the_choice():
    moves = answers(DILEMMA, "wyr give up music or give up cheese")
    assert all_match("give up cheese.+ music|give up music.+ cheese", moves)
    assert all_match("fly.+(bus|view)", answers(DILEMMA, "wyr fly or juggle"))


def test_only_an_answer_that_picks_a_side_is_legal():
    legal, seen = skill_for(DILEMMA).legal, view(DILEMMA, "pizza or burgers?")
    assert legal(seen, "burgers obviously")
    assert not legal(seen, "i like trains")


@pytest.mark.parametrize(
    ("line", "who"),
    [("A penguin walked in.", "the penguin"), ("then bob opened it", "bob"), ("we ran", "we|us")],
)
def test_a_story_goes_on_with_its_characters(line, who):
    assert all_match(rf"\b({who})\b", answers(STORY, line))


def test_turns_go_to_whoever_has_waited_longest():
    assert whose_turn(view(RHYME)) == "Sam"
    assert whose_turn(view(RHYME, ("Kai", "cat"), "hat", ("Kai", "lol"))) == "Noor"
    assert whose_turn(view(RHYME, ("Kai", "cat"), "hat", ("Noor", "bat"))) == "Kai"
    assert whose_turn(view(DILEMMA, "cats or dogs?")) is None


def test_a_player_who_is_called_on_goes_next():
    assert whose_turn(view(RHYME, "cat", "go kai")) == "Kai"
    assert whose_turn(view(RHYME, "cat, your turn kai")) == "Kai"


def test_a_player_who_stalls_leaves_or_sits_out_is_passed_over():
    seen = view(RHYME, ("Noor", "cat"))
    assert whose_turn(seen) == "Sam"
    assert whose_turn(replace(seen, now=30)) == "Kai"
    assert whose_turn(replace(seen, gone=("Sam",))) == "Kai"
    without_sam = [("Kai", "cat"), ("Noor", "hat"), ("Kai", "bat")]
    assert whose_turn(view(RHYME, *without_sam)) == "Noor"
