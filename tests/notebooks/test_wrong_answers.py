"""Mistakes that a learner might really make, none of which a check may pass."""

import re
from itertools import pairwise

import nbformat
import pytest

from scripts.build_notebooks import LESSONS
from turing.learning.notebook.checking import fault
from turing.learning.notebook.exercises import EXERCISES

# Each is an edit to the exercise's solution, as old => new, or else a whole new body.
MISTAKES = {
    "slip": ["- 100 => + 100", "- 100 => ", "a + b => a - b", "return 105621"],
    "typing_seconds": [
        "text.split() => text",
        " * 60 => ",
        "return len(text.split())",
        "words / words_per_minute * 60 => words * words_per_minute / 60",
        "words / words_per_minute => words // words_per_minute",
    ],
    "my_bot": [
        'return "I know"',
        'return "no"',
        "return message",
        "message.lower() => message",
        '"no, are you?" => "I know"',
        '"hm what do you mean" => None',
        '"sonnet" in message => "sonnet" == message',
        '"sonnet" in message => "sonnet"',
        '"bot" in message => "bot"',
    ],
    "swap": [
        'return text.replace("my", "your").replace("me", "you")',
        "SWAPS.get(word, word) => SWAPS[word]",
        '" ".join => "".join',
        '" ".join(swapped) => swapped',
    ],
    "tiny_eliza": [
        "swap(rest) => rest",
        "message.lower() => message",
        'message.split("i feel ")[1] => message[7:]',
        ' + "?" => ',
        '"i feel " => "feel "',
    ],
    "pizza_rule": [
        "PUTS 4 => PUTS OLIVES",
        "PUTS 4 => PUTS 3",
        "PUTS 4 => PUTS OLIVES OR HAM",
        'return "(PIZZA ((0) (1)))"',
        "PIZZA))) => PIZZA))",
    ],
    "followers_in": [
        "append(second) => append(first)",
        "first == word => word in first",
        "found.append(second) => return [second]",
        "return found => return list(set(found))",
    ],
    "followers": [
        'return followers_in(word, " ".join(lines))',
        "found += => found =",
        "return [followers_in(word, line) for line in lines]",
        "return found => return sorted(set(found))",
    ],
    "to_chances": [
        "sum(counts.values()) => len(counts)",
        "sum(counts.values()) => 4",
        "sum( => max(",
        "count / total => 100 * count / total",
    ],
    "heat": [
        "to_chances(powers) => powers",
        "(1 / temperature) => temperature",
        "(1 / temperature) => 1 / temperature",
        "(1 / temperature) => 2",
        "** => *",
    ],
    "words_per_line": ["line.split() => line", " / len(lines) => ", " / => //", '() => (" ")'],
    "full_stop_share": [
        'line.endswith(".") => "." in line',
        " / len(lines) => ",
        'endswith(".") => endswith((".", "!", "?"))',
        "return => return 100 *",
    ],
    "my_detector": [
        "return player.words < 7",
        "return player.words > 2",
        "return player.full_stops > 20",
        "return player.words > 7 or player.full_stops",
        'return "True" if player.words > 7 else "False"',
    ],
    "average_words": ["text.split() => text", " / len(answers) => / 2", " / => //", "sum => max"],
    "is_fair": [
        "return abs(len(before) - len(after)) == 1",
        "return len(set(after) - set(before)) == 1",
        "== 1 => <= 1",
        "return before != after",
    ],
    "casual": [
        'rstrip(".") => replace(".", "")',
        ".lower() => ",
        '.rstrip(".") => [:-1]',
        '"." => ".?"',
    ],
    "fooled": [
        '!= "machine" => == "human"',
        '!= "machine" => == "machine"',
        "len(calls) => 30",
        "len(calls) => 4",
    ],
    "pass_share": ["> 0.3 => >= 0.3", "> 0.3 => > 30", "> 0.3 => < 0.3", "len(results) => 30"],
    "compare": [
        "low > mark => high > mark",
        "high < mark => low < mark",
        "low > mark => low >= mark",
        "low > mark => (low + high) / 2 > mark",
    ],
    "accuracy": ["len(parsed) => len(trials)", "== trial.truth => == 1", "== => !="],
    "first_share": [
        "len(parsed) => len(trials)",
        "answer == 1 => truth == 1",
        "== 1 => == trial.truth",
        "== 1 => == 2",
    ],
    "once_judge": [
        ' and not first.startswith("Once") => ',
        'second.startswith("Once") => "Once" in second',
        'not first.startswith("Once") => "Once" not in first',
        'return 1 if first.startswith("Once") else 2',
    ],
    "really_bots": [
        "return caught",
        "return caught / (caught + wronged)",
        "wronged) => (1 - caught))",
        "(bots * caught + people * wronged) => (bots + people)",
    ],
    "warning_signs": [
        "message.lower() => message",
        "message.lower() => message.lower().replace(',', '').split()",
        "any( => all(",
        "found.append(sign) => return [sign]",
        "return found => return found or None",
    ],
    "honest_reply": [
        "Yes, I am a bot. => No, I am not a bot.",
        "message.lower() => message",
        ', "real" => ',
        "return bot(message) => return message",
        'return "Yes, I am a bot."',
    ],
}


@pytest.fixture(scope="module")
def solutions():
    """Each solution's heading and body, and the names that solutions may use."""
    found, names = {}, {"pairwise": pairwise}
    for path in (LESSONS / "solutions").glob("*.ipynb"):
        for cell in nbformat.read(path, 4).cells:
            heading, solved, body = cell.source.partition("# BEGIN SOLUTION\n    ")
            if solved:
                found[re.match(r"def (\w+)", heading)[1]] = heading, body
            if solved or cell.source.startswith(("SWAPS = ", "SIGNS = ")):
                exec(cell.source, names)
    return found, names


@pytest.mark.parametrize("name", EXERCISES)
def test_the_solution_passes_and_every_plausible_mistake_fails(name, solutions):
    (heading, body), names = solutions[0][name], solutions[1]

    def is_passed(attempt):
        exec(heading + attempt, own := dict(names))
        return fault(own[name]) is None

    assert is_passed(body)
    assert len(MISTAKES[name]) >= 3
    for mistake in MISTAKES[name]:
        old, is_edit, new = mistake.partition(" => ")
        assert not is_edit or old in body, mistake
        assert not is_passed(body.replace(old, new) if is_edit else mistake), mistake
