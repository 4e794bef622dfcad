import csv
import json
import shutil

import openpyxl
import pytest

from turing.analysis.accuracy import calls_in
from turing.classroom.records.export import FORMAT_VERSION, as_cell
from turing.errors import Problem
from turing.learning import export_files
from turing.learning.class_export import load_class, typed
from turing.learning.detector import players_in


@pytest.fixture
def folder(rehearsal, tmp_path):
    return shutil.copytree(rehearsal, tmp_path / "export")


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def save(path, rows, **dialect):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, **dialect).writerows(rows)


def test_the_rooms_hold_what_was_exported_and_score_the_same(rehearsal):
    export = json.loads((rehearsal / "class.json").read_bytes())
    rooms = load_class(rehearsal).rooms
    assert [line.text for room in rooms for line in room.lines] == [
        message["text"] for message in export["messages"]
    ]
    counted = [v["right"] for v in export["verdicts"] if v["counted"] and v["kind"] == "human"]
    assert counted
    assert sorted(call.right for call in calls_in(rooms)) == sorted(counted)


def test_the_zip_the_json_and_any_one_table_give_the_same_class(rehearsal, tmp_path):
    zipped = shutil.make_archive(tmp_path / "class", "zip", rehearsal.parent, rehearsal.name)
    for path in (f'"{zipped}"', rehearsal / "class.json", rehearsal / "seats.csv"):
        assert load_class(path) == load_class(rehearsal)
    assert export_files.NEWEST_FORMAT == FORMAT_VERSION


def test_a_rehearsal_never_counts_as_people(rehearsal, real_export):
    simulated = load_class(rehearsal)
    assert "no person wrote this" in str(simulated)
    assert simulated.human_lines == []
    assert all(player.is_bot for player in players_in(simulated.rooms))
    assert load_class(real_export).human_lines


def test_european_excel_with_a_title_and_sorted_rows_changes_nothing(rehearsal, folder):
    for path in folder.glob("*.csv"):
        header, *rows = rows_of(path)
        for row in rows:
            if "seconds" in header:
                row[header.index("seconds")] = row[header.index("seconds")].replace(".", ",")
            row[-1] = "TRUE"
        titled = [["Year 9"], [], [name.title() for name in header], *reversed(rows), [""] * 3]
        save(path, titled, delimiter=";")
    assert load_class(folder) == load_class(rehearsal)


def test_a_table_saved_as_a_workbook_is_read(rehearsal, folder):
    book = openpyxl.Workbook()
    for row in rows_of(folder / "messages.csv"):
        book.active.append(
            [float(c) if "." in c and c.replace(".", "").isdigit() else c for c in row]
        )
    book.save(folder / "messages.xlsx")
    with pytest.raises(Problem, match=r"messages\.csv and messages\.xlsx"):
        load_class(folder)
    assert load_class(folder / "messages.xlsx") == load_class(rehearsal)


@pytest.mark.parametrize("text", ["=1+1", "-_-", "a; @b", "'tis", "it's =)"])
def test_the_guard_against_formulas_is_taken_off(text):
    assert typed(as_cell(text)) == text


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda rows: rows[3].__setitem__(6, "12. Mär"), r"messages\.csv: Line 4: seconds"),
        (lambda rows: rows.append(rows[2]), "is there twice"),
        (lambda rows: rows[2].__setitem__(3, "Nobody"), "Nobody has no seat"),
        (
            lambda rows: rows[2].__setitem__(1, "999"),
            "In messages, room 999 of Round 1 is not in rooms",
        ),
        (lambda rows: rows[0].__setitem__(7, "words"), "No column is called text"),
    ],
)
def test_a_spoilt_table_is_refused_with_its_cause(folder, spoil, cause):
    rows = rows_of(folder / "messages.csv")
    spoil(rows)
    save(folder / "messages.csv", rows)
    with pytest.raises(Problem, match=cause):
        load_class(folder)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("messages.csv", "room,text\n1,café".encode("cp1252"), "CSV UTF-8"),
        ("class.json", b'{"format_version": 99}', "newer"),
        ("class.json", b'{"format_version": 1}', "Part of it is missing"),
        ("class.json", b"[" * 100_000, "damaged"),
        ("class.zip", b"PK", "damaged"),
        ("rooms.xlsx", b"text", "not an Excel workbook"),
    ],
    ids=["old encoding", "newer", "incomplete", "nested", "cut short", "misnamed"],
)
def test_a_file_that_cannot_be_read_says_why(folder, name, content, cause):
    (folder / name).write_bytes(content)
    with pytest.raises(Problem, match=cause):
        load_class(folder / name)


def test_a_wrong_path_and_a_huge_file_are_refused(folder, monkeypatch):
    with pytest.raises(Problem, match="There is nothing at"):
        load_class(folder / "nowhere")
    monkeypatch.setattr(export_files, "MAX_MEGABYTES", 0)
    with pytest.raises(Problem, match="is over"):
        load_class(folder)
