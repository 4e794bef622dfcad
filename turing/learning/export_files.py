"""Finding the tables of a class's export: in a folder, a zip file or class.json."""

import csv
import io
import json
import re
import zipfile
from collections.abc import Iterator, Sequence
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any

from turing import text_files
from turing.errors import Problem
from turing.learning.sheets import csv_rows, under_header

MAX_MEGABYTES = 100
NEWEST_FORMAT = 2
HOW = "Give the folder, the zip file or the class.json that the teacher's Records page saves."

Rows = Iterator[tuple[int, dict[str, str]]]


class ExportFiles:
    def __init__(self, path: Path) -> None:
        """A path to one of the tables stands for the folder that it is in."""
        self.json: dict[str, Any] | None = None
        self.files: list[Traversable] = []
        self.path, kind = path, path.suffix.lower()
        if not path.exists():
            raise Problem(f"There is nothing at {path.absolute()}. {HOW}")
        if path.is_dir():
            self.files = list(path.iterdir())
        elif kind == ".json":
            self.json = parsed(content_of(path), path.name)
        elif kind == ".zip":
            self.files = unzipped(content_of(path), path.name)
        else:
            self.files = list(path.parent.iterdir())

    def find(self, table: str) -> Traversable:
        """Such as messages.csv, "Messages (1).CSV" or messages.xlsx."""
        pattern = re.compile(rf"{table}(?![a-z]).*\.(csv|tsv|txt|xlsx)", re.IGNORECASE)
        found = [file for file in self.files if pattern.fullmatch(file.name)]
        found = [file for file in found if file.name == self.path.name] or found
        if len(found) > 1:
            names = " and ".join(sorted(file.name for file in found))
            raise Problem(f"There are {names}. Move the one that you do not want elsewhere.")
        if not found:
            raise Problem(f"There is no {table}.csv at {self.path}. {HOW}")
        return found[0]

    def rows(self, table: str, columns: Sequence[str]) -> tuple[str, Rows]:
        """What to call the table in a message, and its numbered rows."""
        if self.json is not None:
            return f"{self.path.name}, {table}", json_rows(self.json.get(table), columns)
        file = self.find(table)
        read = excel_rows if file.name.lower().endswith(".xlsx") else text_rows
        return file.name, read(content_of(file), columns)


def content_of(file: Traversable) -> bytes:
    try:
        with file.open("rb") as opened:
            content = opened.read(MAX_MEGABYTES * 10**6 + 1)
    except (OSError, RuntimeError, zipfile.BadZipFile) as error:
        raise Problem(f"Cannot read {file.name} ({error}). Close it if Excel has it.") from error
    if len(content) > MAX_MEGABYTES * 10**6:
        raise Problem(f"{file.name} is over {MAX_MEGABYTES} MB, far more than a class's export.")
    return content


def unzipped(content: bytes, name: str) -> list[Traversable]:
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
    except zipfile.BadZipFile as error:
        raise Problem(f"{name} is damaged. Download it again.") from error
    return [zipfile.Path(archive, inside) for inside in archive.namelist()]


def parsed(content: bytes, name: str) -> dict[str, Any]:
    try:
        export = json.loads(content)
        is_newer = export["format_version"] > NEWEST_FORMAT
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise Problem(f"{name} is damaged, or is not a class's export. {HOW}") from error
    if is_newer:
        raise Problem(f"{name} is from a newer Turing Classroom. Update this one.")
    return dict(export)


def json_rows(records: Any, columns: Sequence[str]) -> Rows:
    try:
        for number, record in enumerate(records, 1):
            yield number, {name: as_text(record[name]) for name in columns}
    except (LookupError, TypeError) as error:
        raise Problem("Part of it is missing. Export the class again.") from error


def text_rows(content: bytes, columns: Sequence[str]) -> Rows:
    try:
        yield from csv_rows(text_files.as_text(content, "It", "CSV UTF-8"), columns, columns)
    except csv.Error as error:
        raise Problem(f"It cannot be read as a table ({error}).") from error


def excel_rows(content: bytes, columns: Sequence[str]) -> Rows:
    import openpyxl  # Only the notebooks install it.

    try:
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    except (zipfile.BadZipFile, KeyError, OSError, ValueError) as error:
        raise Problem("It is not an Excel workbook. Save it again as CSV UTF-8.") from error
    sheets = (
        enumerate(([as_text(cell) for cell in row] for row in sheet.values), 1)
        for sheet in book.worksheets
    )
    yield from under_header(sheets, columns, columns)


def as_text(cell: object) -> str:
    return "" if cell is None else str(cell)
