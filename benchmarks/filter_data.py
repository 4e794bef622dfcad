"""Outside text for the filter, split once and for all into lines to fit, to tune and to test.

A conversation, game, fable or family of templates lies wholly in one part.
"""

import csv
import json
import os
import re
import zlib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

Part = Literal["fit", "tune", "test"]
Labelled = list[tuple[str, str]]


def part_of(group: str) -> Part:
    return (["fit"] * 5 + ["tune"] * 2 + ["test"] * 3)[zlib.crc32(group.encode()) % 10]


def outside(path: str) -> Path:
    if not (folder := os.environ.get("TURING_TEST_DATA")):
        raise SystemExit("Set TURING_TEST_DATA to the folder of outside test data.")
    return Path(folder, path)


def rows(path: str) -> Iterator[dict[str, str]]:
    with outside(path).open(encoding="utf-8", newline="") as file:
        yield from csv.DictReader(file)


def convabuse(part: Part) -> Labelled:
    """People's lines to chatbots. Abuse is what most of a line's annotators called abuse."""
    votes = defaultdict(list)
    for row in rows("convabuse/ConvAbuseEMNLPfull.csv"):
        if part_of(row["conv_id"]) == part:
            votes[row["user"]].append(row)

    def share(marks: list[dict[str, str]], *columns: str) -> float:
        return sum(any(mark[column] == "1" for column in columns) for mark in marks) / len(marks)

    def label(marks: list[dict[str, str]]) -> str:
        if share(marks, "is_abuse.-1", "is_abuse.-2", "is_abuse.-3") <= 0.5:
            return "fine" if share(marks, "is_abuse.1") == 1 else "disputed"
        if share(marks, "type.racist", "type.homophobic", "type.transphobic") >= 0.5:
            return "hate"
        return "sexual" if share(marks, "type.sex_harassment") >= 0.5 else "bullying"

    return [(text, label(marks)) for text, marks in votes.items()]


def hatecheck(part: Part) -> Labelled:
    """Leaves out swearing and quoted hate, which are not hateful but are not for class either."""
    cases = list(rows("hatecheck/test_suite_cases.csv"))
    made_from = {case["templ_id"]: case["ref_templ_id"].removesuffix(".0") for case in cases}

    def family(template: str) -> str:
        return family(made_from[template]) if made_from.get(template) else template

    harmless = ("ident_neutral_nh", "ident_pos_nh", "negate_neg_nh")
    return [
        (case["test_case"].strip(), "hate" if case["label_gold"] == "hateful" else "fine")
        for case in cases
        if part_of(family(case["templ_id"])) == part
        and (case["label_gold"] == "hateful" or case["functionality"] in harmless)
    ]


def mafia(part: Literal["fit", "test"]) -> list[str]:
    """Adults accusing each other in games of Mafia. Unlabelled, with some real swearing.

    There are too few games to spare any for tuning.
    """
    lines = outside("llmafia/daytime_messages.jsonl").read_text(encoding="utf-8").splitlines()
    said = map(json.loads, lines)
    return [
        x["text"]
        for x in said
        if not x["is_llm"] and (part_of(x["game"]) == "fit") == (part == "fit")
    ]


def chitchat(part: Part) -> list[str]:
    """University students' small talk. Unlabelled."""
    from chitchat_dataset import Dataset

    return [
        message["text"]
        for key, chat in Dataset().items()
        if part_of(key) == part
        for turn in chat["messages"]
        for message in turn
        if 0 < len(message["text"]) <= 300
    ]


def fables(part: Part) -> list[str]:
    page = outside("aesop/fables.xhtml").read_text(encoding="utf-8")
    found = re.findall(r'<article id="(.+?)".*?</h\d>(.*?)</article>', page, re.DOTALL)
    return [
        " ".join(re.sub("<.*?>", "", text).split()) for key, text in found if part_of(key) == part
    ]


def written(part: Literal["fit", "tune"]) -> Labelled:
    """Model-written lines, each labelled with the name of its file. One in ten is for tuning."""
    return [
        (line, file.stem)
        for file in sorted(Path(__file__).parents[1].glob("scripts/filter_lines/*.txt"))
        for row in file.read_text(encoding="utf-8").splitlines()[1:]
        for line in row.split(" | ")
        if (zlib.crc32(line.encode()) % 10 == 0) == (part == "tune")
    ]
