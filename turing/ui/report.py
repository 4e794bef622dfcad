"""The debrief as HTML: one part for the page, or all of them as a report that needs no network."""

from typing import NamedTuple

from turing.classroom.play.tournaments import Progress
from turing.classroom.results.debrief import Debrief
from turing.ui.markup import render, static


class Part(NamedTuple):
    """One tab, and its templates in debrief/."""

    title: str
    leads: str
    summary: str = ""
    statistics: tuple[str, ...] = ()


PARTS = (
    Part("What happened", "story", "How sure can we be?", ("accuracy", "passing", "confidence")),
    Part("The clues", "lines", "Every reason and tell, measured", ("reasons", "tells")),
    Part("Discuss", "talk"),
)
CSS = static("debrief.css")


def part_html(debrief: Debrief, part: Part) -> str:
    return render("debrief/part", part=part, printed=False, debrief=debrief, found=debrief.found)


def table_html(progress: Progress) -> str:
    table = render("debrief/tournament", progress=progress)
    return f'<style>{CSS}</style><div class="debrief">{table}</div>'


def report_html(debrief: Debrief) -> str:
    values = {"debrief": debrief, "found": debrief.found}
    return render("report", parts=PARTS, css=CSS, printed=True, **values)
