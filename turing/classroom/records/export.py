"""A class's records as CSV and JSON files."""

import csv
import io
import json
import re
from collections.abc import Mapping
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from sqlmodel import select

from turing.classroom.people import codes
from turing.classroom.people.teacher import Teacher
from turing.classroom.records.export_tables import COLUMNS, Record, class_tables, local_time
from turing.classroom.records.work import class_work, work_columns
from turing.classroom.school import School
from turing.errors import Problem
from turing.store.tables import ClassKind, ClassRow

FORMAT_VERSION = 2
# Excel in much of Europe starts a new cell at each semicolon, even in a file of commas.
FORMULA_START = re.compile(r"""(^|;)(?=[\s"]*[=+\-@＝＋－＠])""")


def find_class(school: School, name_or_code: str) -> ClassRow:
    with school.store.read() as session:
        known = session.exec(select(ClassRow)).all()
    wanted = name_or_code.strip().casefold()
    by_code = [row for row in known if row.code == codes.as_stored(name_or_code)]
    found = by_code or [row for row in known if row.name.casefold() == wanted]
    if len(found) == 1:
        return found[0]
    listed = ", ".join(f"{row.name} ({codes.as_shown(row.code)})" for row in found or known)
    if found:
        raise Problem(f"Several classes have that name. Give the code of one: {listed}.")
    raise Problem(f"No class has the name or code {name_or_code}. Classes: {listed or 'none'}.")


def all_tables(school: School, class_id: int, names: bool) -> dict[str, list[Record]]:
    tables = class_tables(school, class_id, names)
    if not names:
        # Students were told that only the teacher reads these, and a class may get this export.
        tables["answers"] = [row | {"text": "", "withheld": True} for row in tables["answers"]]
    simulated = {"simulated": school.school_class(class_id).kind is ClassKind.REHEARSAL}
    work = class_work(school, class_id, names).items()
    return tables | {name: [row | simulated for row in rows] for name, rows in work}


def write_export(school: School, class_id: int, folder: Path, names: bool = False) -> None:
    tables = all_tables(school, class_id, names)
    write_files(
        folder, csv_files(tables) | {"class.json": as_json(school, class_id, tables, names)}
    )


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            (folder / name).write_bytes(content)
    except OSError as error:
        raise Problem(
            f"Cannot write {error.filename or folder}: {error.strerror}. "
            "Close it if it is open in Excel, or choose another folder."
        ) from error


def zipped_csv(teacher: Teacher, names: bool) -> bytes:
    teacher.require_own_computer()
    packed = io.BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for name, content in csv_files(all_tables(teacher.school, teacher.class_id, names)).items():
            archive.writestr(name, content)
    return packed.getvalue()


def class_json(teacher: Teacher, names: bool) -> bytes:
    teacher.require_own_computer()
    return as_json(
        teacher.school,
        teacher.class_id,
        all_tables(teacher.school, teacher.class_id, names),
        names,
    )


def as_json(school: School, class_id: int, tables: dict[str, list[Record]], names: bool) -> bytes:
    school_class = school.school_class(class_id)
    about = {
        "format_version": FORMAT_VERSION,
        "class": school_class.name,
        "exported": local_time(school.clock()),
        "simulated": school_class.kind is ClassKind.REHEARSAL,
        "names": names,
    }
    return json.dumps(about | tables, ensure_ascii=False).encode()


def csv_files(tables: dict[str, list[Record]]) -> dict[str, bytes]:
    columns = COLUMNS | {name: [*listed, "simulated"] for name, listed in work_columns().items()}
    return {f"{name}.csv": as_csv(columns[name], records) for name, records in tables.items()}


def as_csv(columns: list[str], records: list[Record]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(as_cell, columns))
    writer.writerows([as_cell(record[column]) for column in columns] for record in records)
    # Without the byte order mark, Excel garbles accents and emoji.
    return text.getvalue().encode("utf-8-sig")


def as_cell(value: object) -> object:
    """An apostrophe stops a spreadsheet from running a student's text as a formula."""
    if isinstance(value, list | dict):
        return as_cell(json.dumps(value, ensure_ascii=False))
    if isinstance(value, str):
        return FORMULA_START.sub(r"\1'", value)
    return int(value) if isinstance(value, bool) else value
