"""The examples that each exercise is tried on, by its function's name.

The first hint says how to begin. Each later one names the slip that its example catches.
"""

import re
from collections.abc import Callable

from turing.bots.eliza import Eliza
from turing.learning.detector import writer
from turing.learning.mirror import Trial
from turing.learning.notebook.bots import script_with
from turing.learning.notebook.examples import Example, Wanted
from turing.learning.replies import Answer


def given(*arguments: object, gives: object, hint: str, unlike: str = "") -> Example:
    return Example(arguments, gives, hint, (unlike,) if unlike else None)


def text_that(words: str, holds: Callable[[str], object]) -> Wanted:
    return Wanted(words, lambda text: isinstance(text, str) and text.strip() and holds(text))


def eliza_says(message: str, part: str, without: str) -> Wanted:
    def holds(rule: str) -> bool:
        reply = Eliza(script_with(rule)).reply(message).text
        return part in reply and without not in reply

    return text_that(f"a rule whose reply to {message!r} has {part} but not {without}", holds)


def trials(*truths_and_answers: tuple[int, int | None]) -> list[Trial]:
    return [ShortTrial("judge", "task", "pair", *each) for each in truths_and_answers]


class ShortTrial(Trial):
    def __repr__(self) -> str:
        return f"(truth {self.truth}, answer {self.answer})"


def answers(*texts: str) -> list[Answer]:
    return [ShortAnswer("", text, 1, (), "model") for text in texts]


class ShortAnswer(Answer):
    def __repr__(self) -> str:
        return f"(text {self.text!r})"


def coy_bot(message: str) -> str:
    return f"{len(message.split())} words, nice"


ANY_TEXT = text_that("some text", bool)
SAYS_NO = text_that("a reply with the word no in it", re.compile(r"(?i)\bno(pe)?\b").search)
OWNS_UP = text_that(
    "a reply that says that it is a bot",
    lambda text: "bot" in text.lower() and not re.search(r"(?i)(not?|n't) (a )?(ro)?bot", text),
)
CAPITALS = "Capitals count as different letters, so start with message.lower()."

# fmt: off
EXERCISES: dict[str, list[Example]] = {
    # 1. Can machines think?
    "slip": [
        given(34957, 70764, gives=105621, hint="Add a and b, take away 100, and return that."),
        given(500, 700, gives=1100, hint="Use a and b, so that it works for any two numbers."),
    ],
    "typing_seconds": [
        given("one two three four", 60, gives=4.0,
              hint="len(text.split()) counts the words. Divide by the speed to get minutes."),
        given("hello there", 40, gives=3.0, hint="Divide by words_per_minute, then times by 60."),
    ],
    "my_bot": [
        given("write me a sonnet", gives=ANY_TEXT, unlike="zebras",
              hint='Begin with: if "sonnet" in message.lower(): and return an excuse under it.'),
        given("Are you a BOT?", gives=SAYS_NO, hint=f'Look for "bot" too. {CAPITALS}'),
        given("zebras", gives=ANY_TEXT, unlike="are you a bot?",
              hint="End with a return of its own, for every other message."),
        given("A SONNET, please", gives=ANY_TEXT, unlike="zebras", hint=CAPITALS),
    ],
    # 2. ELIZA
    "swap": [
        given("my dog likes me", gives="your dog likes you",
              hint='Go through text.split(), look up SWAPS.get(word, word), then " ".join them.'),
        given("you like my dog", gives="i like your dog",
              hint="Swap each word once. With replace, a word can get swapped back again."),
        given("amy is mean", gives="amy is mean", hint="Swap whole words, not parts of words."),
    ],
    "tiny_eliza": [
        given("i feel lost without my phone", gives="why do you feel lost without your phone?",
              hint='message.split("i feel ")[1] is the rest of the message. Give it to swap.'),
        given("Today I feel great", gives="why do you feel great?", hint=CAPITALS),
        given("nice weather", gives="go on", hint='With no "i feel " in it, return "go on".'),
        given("you feel cold", gives="go on", hint='Look for all of "i feel ", not just "feel".'),
    ],
    "pizza_rule": [
        given(gives=eliza_says("i want pizza with olives", "OLIVES", "YOU WANT PIZZA"),
              hint="Copy the SONG rule. In the pattern (0 PIZZA WITH 0), the topping is piece 4."),
        given(gives=eliza_says("pizza with ham", "HAM", "OLIVES"),
              hint="Write 4 in the answer, so that it works for any topping."),
    ],
    # 3. How a language model writes
    "followers_in": [
        given("like", "i like cats", gives=["cats"],
              hint="Loop over pairwise(line.split()). If first == word, append second to a list."),
        given("a", "a cat and a cat and a", gives=["cat", "cat"],
              hint="Keep every follower, even repeats. Return only after the loop has ended."),
        given("i", "it is time", gives=[], hint="Compare whole words, with ==."),
    ],
    "followers": [
        given("like", ["i like cats", "we like dogs a lot"], gives=["cats", "dogs"],
              hint="Start with found = []. For each line, add followers_in(word, line) to it."),
        given("a", ["what a", "day for a cat and a cat"], gives=["cat", "cat"],
              hint="Keep repeats, and take one line at a time: its last word has no follower."),
    ],
    "to_chances": [
        given({"cats": 3, "dogs": 1}, gives={"cats": 0.75, "dogs": 0.25},
              hint="sum(counts.values()) is the total. Divide each count by it."),
        given({"a": 1, "b": 1, "c": 8}, gives={"a": 0.1, "b": 0.1, "c": 0.8},
              hint="Work out the total from the counts that you are given."),
    ],
    "heat": [
        given({"a": 0.75, "b": 0.25}, 0.5, gives={"a": 0.9, "b": 0.1},
              hint="Make a dictionary of chance ** (1 / temperature), and give it to to_chances."),
        given({"a": 0.9, "b": 0.1}, 2, gives={"a": 0.75, "b": 0.25},
              hint="The power is 1 / temperature, and it needs brackets around it."),
    ],
    # 4. Tells
    "words_per_line": [
        given(["hi", "what is for lunch today"], gives=3.0,
              hint="Add up len(line.split()) for every line, then divide by len(lines)."),
        given(["a b", "c", "d"], gives=4 / 3, hint="Divide with /, since // drops the fraction."),
        given(["a  b "], gives=2.0, hint="Use split() with empty brackets, to skip extra spaces."),
    ],
    "full_stop_share": [
        given(["Hello.", "hi", "ok", "yes"], gives=0.25,
              hint='Count the lines for which line.endswith("."), then divide by len(lines).'),
        given(["it was 3.5 km", "Wow."], gives=0.5, hint="Only a dot at the very end counts."),
        given(["Yes!", "Why?", "No."], gives=1 / 3, hint="Count full stops only."),
    ],
    "my_detector": [
        given(writer("a bot", ["I believe that we should all think this over very carefully."]),
              gives=True, hint="Try: return player.words > 7. Then add other tells with and, or."),
        given(writer("a test", ["lol", "who is it?", "no way"]), gives=False,
              hint="It should let a player with short, untidy lines go free."),
        given(writer("a test", ["Ok.", "i had toast", "what about you", "who is the bot?"]),
              gives=False, hint="People use a few words, and now and then a capital or a stop."),
    ],
    # 5. Building a persona
    "average_words": [
        given(answers("toast", "i had some toast today"), gives=3.0,
              hint="Add up len(answer.text.split()) for every answer, and divide by how many."),
        given(answers("yes", "no", "not at all"), gives=5 / 3, hint="Divide by len(answers)."),
    ],
    "is_fair": [
        given(["typos"], ["typos", "know_self"], gives=True,
              hint="set(before) ^ set(after) has the tricks that are in only one. Count them."),
        given([], ["typos", "know_self"], gives=False, hint="Two changes are one too many."),
        given(["typos"], ["know_self"], gives=False, hint="One off and one on is two changes."),
        given(["typos"], ["typos"], gives=False, hint="With no change, nothing is tested."),
        given(["typos"], [], gives=True, hint="Switching one trick off is a fair test too."),
        given(["typos"], ["know_self", "match_style"], gives=False,
              hint="Compare the tricks themselves, not how many there are."),
    ],
    "casual": [
        given("I like Pizza.", gives="i like pizza",
              hint='Use text.lower(), and then .rstrip(".") to drop the full stop.'),
        given("No. Do you?", gives="no. do you?", hint="Drop a full stop only at the very end."),
        given("Hi", gives="hi", hint="Do not cut off the last character unless it is a stop."),
    ],
    # 6. Did Eugene pass?
    "fooled": [
        given(["human", "machine", "unsure", "machine"], gives=0.5,
              hint='Count the calls that are not "machine", then divide by len(calls).'),
        given(["unsure", "machine", "machine", "machine"], gives=0.25,
              hint='"unsure" counts as fooled too.'),
        given(["human", "human", "unsure", "machine", "human"], gives=0.8,
              hint="Count everyone who did not say machine."),
    ],
    "pass_share": [
        given([5, 10, 12, 3], gives=0.5,
              hint="Count the results for which result / 30 > 0.3, then divide by len(results)."),
        given([9, 9, 10, 2], gives=0.25, hint="9 of 30 is exactly 30%. Passing needs more."),
        given([10, 11, 30, 0, 15], gives=0.8, hint="Count the passes, and divide by how many."),
    ],
    "compare": [
        given(0.4, 0.6, 0.3, gives="above",
              hint='If even the low end is over the mark, return "above".'),
        given(0.1, 0.4, 0.5, gives="below", hint="Compare the high end with the mark too."),
        given(0.2, 0.5, 0.3, gives="cannot tell", hint="The mark is inside this range."),
        given(0.2, 0.5, 0.45, gives="cannot tell", hint="Use both ends, not the middle."),
        given(0.3, 0.5, 0.3, gives="cannot tell", hint="Touching the mark is not being over it."),
    ],
    # 7. The Turing Mirror
    "accuracy": [
        given(trials((1, 1), (2, 1), (2, 2), (1, 1)), gives=0.75,
              hint="Count the trials in which trial.answer == trial.truth, and divide."),
        given(trials((1, 1), (2, None), (2, 1)), gives=0.5,
              hint="First leave out the trials whose answer is None."),
    ],
    "first_share": [
        given(trials((1, 1), (2, 1), (2, 1), (1, 2)), gives=0.75,
              hint="It is like accuracy, but count the trials in which trial.answer == 1."),
        given(trials((1, 1), (2, None)), gives=1.0, hint="Leave out answers that are None."),
        given(trials((2, 1), (1, 2), (2, 2), (2, 2)), gives=0.25,
              hint="Look at trial.answer alone. It does not matter whether it is right."),
    ],
    "once_judge": [
        given("A fox sat down.", "Once, a hen ran.", gives=2,
              hint='If second.startswith("Once") and the first does not, return 2.'),
        given("Once a hen ran.", "A fox sat once.", gives=1, hint="Otherwise, return 1."),
        given("Once a hen ran.", "Once a fox sat.", gives=1, hint="In a tie, return 1."),
        given("A hen ran.", "A fox sat. Once.", gives=1, hint="Look only at how a text starts."),
        given("A hen ran. Once.", "Once a fox sat.", gives=2, hint="Check how the first starts."),
    ],
    # 8. Trust and deception
    "warning_signs": [
        given("quick, send the code", gives=["hurry", "request"],
              hint="Loop over SIGNS.items(). Keep a sign if any of its phrases is in the message."),
        given("KEEP IT SECRET", gives=["secrecy"], hint=CAPITALS),
        given("quick, hurry", gives=["hurry"], hint="Name each sign only once."),
        given("see you at school", gives=[], hint="With no signs, return an empty list."),
        given("dont tell, just send money right now", gives=["hurry", "secrecy", "request"],
              hint="Some phrases have two words, so look in the whole message."),
    ],
    "really_bots": [
        given(100, 900, 0.9, 0.1, gives=0.5,
              hint="It accuses bots * caught bots, and people * wronged people. Add, then divide."),
        given(50, 50, 0.8, 0.2, gives=0.8, hint="Divide by everyone who is accused."),
        given(10, 90, 0.9, 0.3, gives=0.25, hint="Use wronged itself. It is not 1 - caught."),
    ],
    "honest_reply": [
        given(coy_bot, "are you a bot?", gives=OWNS_UP,
              hint='If "bot", "human" or "real" is in the message, return "Yes, I am a bot."'),
        given(coy_bot, "Are you HUMAN?", gives=OWNS_UP, hint=f'Look for "human". {CAPITALS}'),
        given(coy_bot, "is this a real person", gives=OWNS_UP, hint='Look for "real" too.'),
        given(coy_bot, "pizza or pasta", gives="3 words, nice",
              hint="For any other message, return bot(message)."),
    ],
}
# fmt: on
