"""Style sheets are written with nested rules, which browsers from before 2024 would ignore."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

import tinycss2

GROUPING_RULES = ("media", "container", "supports")


def flattened(css: Any, parents: Sequence[str] = ()) -> str:
    """The same rules, in the same order, with none inside another."""
    nodes = tinycss2.parse_blocks_contents(css, skip_comments=True, skip_whitespace=True)
    rules = []
    for kind, run in groupby(nodes, lambda node: node.type):
        if kind == "declaration":
            rules.append(f"{', '.join(parents)} {{{'; '.join(each.serialize() for each in run)}}}")
        else:
            rules += [flattened_rule(rule, parents) for rule in run]
    return "\n".join(rules)


def flattened_rule(rule: Any, parents: Sequence[str]) -> str:
    if rule.type == "qualified-rule":
        return flattened(rule.content, selectors(rule.prelude, parents))
    if rule.type == "error":
        raise ValueError(f"Line {rule.source_line} of a style sheet: {rule.message}")
    if rule.lower_at_keyword in GROUPING_RULES:
        condition = tinycss2.serialize(rule.prelude)
        return f"@{rule.at_keyword}{condition}{{{flattened(rule.content, parents)}}}"
    return str(rule.serialize())


def selectors(prelude: Any, parents: Sequence[str]) -> list[str]:
    runs = groupby(prelude, lambda token: token == ",")
    own = [tinycss2.serialize(run).strip() for is_comma, run in runs if not is_comma]
    return [
        each.replace("&", parent) if "&" in each else f"{parent} {each}".strip()
        for parent in parents or [""]
        for each in own
    ]
