"""Turn the text of a 1966-format script into a Script, or say which line is wrong."""

import re
from dataclasses import replace

from turing.bots.eliza.lists import List, mistake, read_lists
from turing.bots.eliza.script import (
    PIECE,
    Answer,
    AnyOf,
    Decomposition,
    Keyword,
    Link,
    Memory,
    NewKey,
    Part,
    Pattern,
    Script,
    Tagged,
    Words,
)

MAX_PARTS = 20
NUMBER = re.compile(r"[0-9]{1,6}")

Items = list[str | List]


def parse_script(text: str) -> Script:
    lists = read_lists(text)
    if not lists or not all(isinstance(word, str) for word in lists[0]):
        raise mistake(lists[0].line if lists else 1, "start with a greeting, such as (HELLO).")
    script = Script(" ".join(words(lists[0], lists[0].line)), {}, {}, {}, None)
    first_lines: dict[str, int] = {}
    for entry in filter(None, lists[1:]):  # The 1966 script ends with ().
        name = entry[0]
        if not isinstance(name, str):
            raise mistake(entry.line, "a keyword is missing. Is there a ) too many before this?")
        if name in first_lines:
            raise mistake(entry.line, f"{name} is already on line {first_lines[name]}.")
        first_lines[name] = entry.line
        if name == "MEMORY":
            script = replace(script, memory=memory(entry))
        else:
            add_word(script, name, entry)
    if "NONE" not in script.keywords:
        raise mistake(lists[-1].line, "add answers for any text, such as (NONE ((0) (GO ON))).")
    if script.memory and script.memory.keyword not in script.keywords:
        raise mistake(first_lines["MEMORY"], f"{script.memory.keyword} is not a keyword.")
    for entry in lists[1:]:
        check_links(entry, script)
    return script


def add_word(script: Script, name: str, entry: List) -> None:
    """(WORD = SWAP RANK DLIST(/ TAGS) RULES... (= LINK)), where all but the word is optional."""
    rest, rank, rules, otherwise = entry[1:], 0, [], None
    while rest:
        match [rest.pop(0), *rest[:1]]:
            case ["=", str(swap)]:
                script.swaps[name], rest = swap, rest[1:]
            case ["DLIST", ["/", *tags]]:
                script.tags[name], rest = words(tags, entry.line), rest[1:]
            case [str(number), *_] if NUMBER.fullmatch(number):
                rank = int(number)
            case [["=", str(target)]]:
                otherwise = Link(target)
            case [List() as item, *_]:
                rules.append(rule(item))
            case _:
                raise mistake(entry.line, f"{name} is followed by something that is not a rule.")
    if rules or otherwise:
        script.keywords[name] = Keyword(rank, tuple(rules), otherwise)


def rule(item: List) -> Decomposition:
    if len(item) < 2 or not all(isinstance(each, List) for each in item):
        raise mistake(item.line, "a rule is a pattern and its answers: ((0 CAT 0) (I LIKE CATS)).")
    first, *answers = (each for each in item if isinstance(each, List))
    parts = pattern(first, first.line)
    return Decomposition(parts, tuple(answer(each, parts) for each in answers))


def pattern(items: Items, line: int) -> Pattern:
    if not 1 <= len(items) <= MAX_PARTS:
        raise mistake(line, f"a pattern has from 1 to {MAX_PARTS} parts.")
    return tuple(part(item, line) for item in items)


def part(item: str | List, line: int) -> Part:
    match item:
        case str():
            return int(item) if NUMBER.fullmatch(item) else item
        case ["*", *choices] if choices:
            return AnyOf(words(choices, line))
        case ["/", *tags] if tags:
            return Tagged(words(tags, line))
    raise mistake(line, "brackets in a pattern look like (* CAT DOG) or (/ PET).")


def answer(item: List, parts: Pattern) -> Answer:
    match item:
        case ["NEWKEY"]:
            return NewKey()
        case ["=", str(target)]:
            return Link(target)
        case ["PRE", List() as rewrite, ["=", str(target)]]:
            return Link(target, template(rewrite, parts, item.line))
        case [] | ["=", *_]:
            raise mistake(item.line, "an answer is some words, (NEWKEY) or a link like (= WHAT).")
    return template(item, parts, item.line)


def template(items: Items, parts: Pattern, line: int) -> Words:
    for word in words(items, line):
        if (piece := PIECE.fullmatch(word)) and not 1 <= int(piece[1]) <= len(parts):
            raise mistake(line, f"the pattern has no piece {piece[1]}: its last is {len(parts)}.")
    return words(items, line)


def memory(entry: List) -> Memory:
    items = [item for item in entry[2:] if isinstance(item, List) and item.count("=") == 1]
    if len(entry) != 6 or len(items) != 4 or not isinstance(entry[1], str):
        raise mistake(entry.line, "MEMORY takes a keyword and four lists like (0 YOUR 0 = WHY 3).")
    templates = []
    for item in items:
        equals = item.index("=")
        parts = pattern(item[:equals], item.line)
        templates.append((parts, template(item[equals + 1 :], parts, item.line)))
    return Memory(entry[1], tuple(templates))


def words(items: Items, line: int) -> Words:
    if not all(isinstance(item, str) for item in items):
        raise mistake(line, "only words can go here. Is a ) missing?")
    return tuple(map(str, items))


def check_links(item: List, script: Script) -> None:
    match item:
        case ["=", str(target)] if target not in script.keywords:
            raise mistake(item.line, f"this links to {target}, which is not a keyword.")
    for inner in item:
        if isinstance(inner, List):
            check_links(inner, script)
