"""The debrief as HTML: one part for the page, or all of them as a report that needs no network."""

from typing import Any

from turing.analysis.passing import HUMAN_OR_NOT_RIGHT
from turing.analysis.tells import TELLS
from turing.classroom.results.debrief import Debrief
from turing.ui.markup import render, static

PARTS = {
    "accuracy": "Could we tell?",
    "passing": "Who passed?",
    "confidence": "Confidence",
    "reasons": "Reasons",
    "lines": "Lines",
    "tells": "Tells",
    "talk": "Discuss",
}
"""Templates in debrief/, and their tabs."""

CSS = static("debrief.css")


def values_of(debrief: Debrief) -> dict[str, Any]:
    return {
        "debrief": debrief,
        "found": debrief.found,
        "TELLS": TELLS,
        "HUMAN_OR_NOT_RIGHT": HUMAN_OR_NOT_RIGHT,
    }


def part_html(debrief: Debrief, part: str) -> str:
    return render("debrief/part", part=part, **values_of(debrief))


def report_html(debrief: Debrief) -> str:
    return render("report", parts=PARTS, css=CSS, **values_of(debrief))
