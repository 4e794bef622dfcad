"""Tables as spreadsheets save them: any separator, a title above the header, empty rows."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice

from turing.errors import Problem

ROWS_ABOVE_HEADER = 20

NumberedRows = Iterable[tuple[int, list[str]]]


def csv_rows(
    text: str, needed: Sequence[str], columns: Sequence[str]
) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row under the header, with its line number. A column that is not there is empty."""
    lines = io.StringIO(text + "\n", newline="").readlines()
    return under_header((split_at(each, lines, needed) for each in ",;\t|"), needed, columns)


def split_at(separator: str, lines: Sequence[str], needed: Sequence[str]) -> NumberedRows:
    """A cell may run over several lines, but only between quotes that open and close it."""
    read = partial(csv.reader, delimiter=separator, skipinitialspace=True)
    reader, done, has_header = read(lines), 0, False
    try:
        for cells in reader:
            if has_header and any("\n" in cell or "\r" in cell for cell in cells):
                next(read(lines[done : reader.line_num], strict=True))
            has_header = has_header or set(needed) <= set(names_in(cells))
            yield (done := reader.line_num), cells
    except csv.Error as error:
        # Until there is a header, this may just be the wrong separator.
        if has_header:
            raise Problem(
                f"Line {done + 1} has a quotation mark that is not closed, or a cell that is far "
                "too long. Close it or take it out."
            ) from error


def under_header(
    readings: Iterable[NumberedRows], needed: Sequence[str], columns: Sequence[str]
) -> Iterator[tuple[int, dict[str, str]]]:
    """From the first of several readings of a file in which a header has the needed columns."""
    missing = list(needed)
    for rows in map(iter, readings):
        for _, row in islice(rows, ROWS_ABOVE_HEADER + 1):
            header = names_in(row)
            missing = min(missing, [name for name in needed if name not in header], key=len)
            if missing:
                continue
            if twice := [name for name in columns if header.count(name) > 1]:
                raise Problem(f"Two columns are called {twice[0]}. Rename one.")
            for number, cells in rows:
                values = [" ".join(cell.split()) for cell in cells]
                if any(values[len(header) :]):
                    raise Problem(
                        f"Line {number} has more cells than the header. "
                        "Put quotes around any cell that contains the separator."
                    )
                if any(values) and names_in(cells) != header:
                    given = dict(zip(header, values, strict=False))
                    yield number, {name: given.get(name, "") for name in columns}
            return
    raise Problem(
        f"No column is called {', '.join(missing)}. The header needs {', '.join(needed)}."
    )


def names_in(row: list[str]) -> list[str]:
    return ["_".join(re.findall(r"[^\W_]+", cell.lower())) for cell in row]
