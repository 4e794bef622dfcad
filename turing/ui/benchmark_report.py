"""The benchmark's chart, table and answers as HTML that needs no network: a file, or a notebook."""

from collections.abc import Sequence

from turing.learning.benchmark import BotResult
from turing.ui.markup import render, static

CSS = static("debrief.css")


def report_html(scores: Sequence[BotResult]) -> str:
    return render("lab/benchmark", scores=scores, css=CSS)
