"""Reading the names out of a class list, as pasted or as a school's systems save it."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from typing import BinaryIO

from turing.classroom.people.joining import MAX_NAME, MAX_STUDENTS
from turing.errors import Problem
from turing.game.moves import one_line
from turing.learning.sheets import ROWS_ABOVE_HEADER
from turing.text_files import as_text

MAX_BYTES = 500_000
Row = tuple[int, list[str]]
"""A line's number and its cells."""

# A heading, with its spaces and marks taken out. "Parent name" and "Class name" do not match.
WHOSE = r"(?:student|pupil|learner|child|member)?s?(?:preferred|legal|chosen)?"
HEADINGS = {
    "first": rf"{WHOSE}(?:(?:first|given|fore|christian)names?|first|vorname|prénom|nombre)",
    "last": rf"{WHOSE}(?:(?:last|family|sur)name|last|nachname|nom|apellidos?)",
    "whole": rf"{WHOSE}(?:full|display)?names?|(?:student|pupil|learner)s?"
    r"|(?:last|sur)name(?:first|fore)name|(?:first|fore)name(?:last|sur)name",
}
# Rows that Google Classroom and spreadsheets put among the students.
NOT_A_STUDENT = re.compile(
    r"(?i)(?:class average|date|points|max(?:imum)? points|(?:grand |sub ?)?totals?|average|count)"
    r"\W*\d*|#.*|sep=.?"
)
NO_HEADING = (
    "Line {} has several columns, and none is headed Name, or First name and Last name. "
    "Add such a heading, or paste just the names."
)


def names_in_file(file: BinaryIO) -> list[str]:
    content = file.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise Problem(f"That file is over {MAX_BYTES // 1000} KB, far more than a class list.")
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise Problem("That is a workbook. Save it as CSV UTF-8, or copy the names and paste them.")
    return names_in(as_text(content, "That file", "CSV UTF-8"))


def names_in(text: str) -> list[str]:
    """Each with the first name first."""
    if "\0" in text:
        raise Problem("That file is not UTF-8 text. Save it again as CSV UTF-8.")
    try:
        names = [checked(*found) for found in named_lines(unicodedata.normalize("NFC", text))]
    except csv.Error as error:
        raise Problem(f"That cannot be read as a table ({error}).") from error
    if not names:
        raise Problem("There are no names in that. Put one on each line.")
    if len(names) > MAX_STUDENTS:
        raise Problem(f"That has {len(names):,} names. A class can have {MAX_STUDENTS}.")
    return names


def named_lines(text: str) -> Iterator[tuple[int, str]]:
    readings = [rows_of(text, separator) for separator in "\t;,|"]
    headed = [found for rows in readings if (found := under_heading(rows))]
    if not headed:
        yield from plain_names(text)
        return
    # "Name" may be a title or a first name's heading, so two columns beat one.
    heading, columns, rows = max(headed, key=lambda found: (len(found[1]), len(found[0])))
    for number, cells in rows:
        if len(heading) == 1:
            cells = [", ".join(filter(None, rows_of(cells[0], ",")[0][1]))] if cells[0] else cells
        elif any(cells[len(heading) :]):
            raise Problem(
                f"Line {number} has more cells than the heading. "
                "Put quotes around a name that has a comma in it."
            )
        parts = [cells[column] for column in columns if column < len(cells) and cells[column]]
        is_heading = columns_in(cells) == columns
        if parts and not is_heading and not all(map(NOT_A_STUDENT.fullmatch, parts)):
            yield number, " ".join(parts) if len(columns) > 1 else first_name_first(parts[0])


def rows_of(text: str, separator: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    rows = ((reader.line_num, [" ".join(cell.split()) for cell in cells]) for cells in reader)
    return [row for row in rows if any(row[1])]


def under_heading(rows: list[Row]) -> tuple[list[str], list[int], list[Row]] | None:
    """The heading, its columns that make up a name, and the rows below it."""
    found = [
        (cells, columns, rows[place + 1 :])
        for place, (_, cells) in enumerate(rows[: ROWS_ABOVE_HEADER + 1])
        if (columns := columns_in(cells))
    ]
    return max(found, key=lambda each: (len(each[1]), sum(map(bool, each[0]))), default=None)


def columns_in(cells: list[str]) -> list[int]:
    plain = ["".join(filter(str.isalpha, cell.lower())) for cell in cells]
    first, last, whole = (
        [place for place, cell in enumerate(plain) if re.fullmatch(pattern, cell)]
        for pattern in HEADINGS.values()
    )
    # "Student 1" is somebody, and a column headed "Student" beside "Name" holds numbers.
    whole = [place for place in whole if not any(map(str.isdigit, cells[place]))]
    whole.sort(key=lambda place: "name" not in plain[place])
    if first and last:
        return [first[0], last[0]]
    if last and whole and plain[whole[0]] == "name":
        return [whole[0], last[0]]
    return (whole or first or last)[:1]


def plain_names(text: str) -> Iterator[tuple[int, str]]:
    """With no heading, a line is a name. Two pasted columns stay in their order."""
    for number, line in enumerate(text.split("\n"), 1):
        line = re.sub(r"<[^<>@]*@[^<>]*>", "", re.sub(r"^\s*(?:\d+[.)\s,;]|[-*•])\s*", "", line))
        parts = [part for cell in re.split(r"[\t;,]", line) if (part := cell.strip(' "\xa0'))]
        if len(parts) > 2 or (len(parts) == 2 and any(map(str.isdigit, line))):
            raise Problem(NO_HEADING.format(number))
        if not all(map(NOT_A_STUDENT.fullmatch, parts)):
            yield number, " ".join(parts if "\t" in line else parts[::-1])


def first_name_first(name: str) -> str:
    last, comma, first = name.partition(",")
    return f"{first} {last}" if comma else name


def checked(number: int, name: str) -> str:
    name = " ".join(name.split())
    if "@" in name or not any(map(str.isalpha, name)):
        raise Problem(f"Line {number} has “{name[:MAX_NAME]}” where a name should be.")
    return one_line(name, MAX_NAME, f"The name on line {number}")
