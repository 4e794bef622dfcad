"""Students by pieces of work. Each feature's `grades` module supplies its own columns."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from turing.classroom.people.classes import roster
from turing.classroom.people.teacher import Teacher
from turing.classroom.records.export import as_csv
from turing.folders import feature_modules
from turing.store.tables import Standing, StudentRow


@dataclass(frozen=True)
class Grade:
    got: float
    out_of: float

    def __bool__(self) -> bool:
        return self.out_of > 0

    def __str__(self) -> str:
        return f"{self.got:g}/{self.out_of:g}"

    @property
    def percent(self) -> int:
        return round(100 * self.got / self.out_of)


def total_of(scores: Iterable[Grade]) -> Grade:
    listed = list(scores)
    return Grade(round(sum(s.got for s in listed), 2), round(sum(s.out_of for s in listed), 2))


@dataclass(frozen=True)
class Written:
    """A piece of writing, for the student's printed page."""

    ask: str
    text: str
    feedback: str


@dataclass(frozen=True)
class Cell:
    score: Grade = Grade(0, 0)
    note: str = ""
    missed: bool = False
    written: Sequence[Written] = ()


@dataclass(frozen=True)
class Column:
    group: str
    title: str
    cells: dict[int, Cell]
    """By student id. Those who have nothing may be left out."""
    counts: bool = False
    """Towards the total."""

    @property
    def name(self) -> str:
        return f"{self.group} {self.title}".strip()

    def of(self, student: StudentRow) -> Cell:
        return self.cells.get(student.id, Cell())


@dataclass(frozen=True)
class Gradebook:
    students: list[StudentRow]
    columns: list[Column]

    @property
    def groups(self) -> list[tuple[str, list[Column]]]:
        return [(name, list(them)) for name, them in groupby(self.columns, lambda c: c.group)]

    def total(self, student: StudentRow) -> Grade:
        return total_of(column.of(student).score for column in self.columns if column.counts)

    def missed(self, student: StudentRow) -> list[str]:
        return list(dict.fromkeys(c.group for c in self.columns if c.of(student).missed))


def members(teacher: Teacher) -> list[StudentRow]:
    """By name."""
    return [m.student for m in roster(teacher) if m.student.standing is Standing.MEMBER]


def gradebook(teacher: Teacher) -> Gradebook:
    """Work that nobody has begun has no column."""
    supplied = [list(feature.columns(teacher)) for feature in feature_modules("grades")]
    supplied.sort(key=len, reverse=True)
    return Gradebook(members(teacher), [c for theirs in supplied for c in theirs if c.cells])


def gradebook_csv(teacher: Teacher) -> bytes:
    """A mark and what it is out of get a column each, since Excel reads 5/6 as a date."""
    teacher.require_own_computer()
    book, records = gradebook(teacher), []
    for student in book.students:
        total = book.total(student)
        record = {"Student": student.name, **score_cells("Total", total)}
        record["Total %"] = total.percent if total else None
        record["Missed"] = ", ".join(book.missed(student))
        for column in book.columns:
            name = f"{column.name} (work)" if column.name in record else column.name
            if column.counts or any(cell.score for cell in column.cells.values()):
                record |= score_cells(name, column.of(student).score)
            else:
                record[name] = column.of(student).note
        records.append(record)
    return as_csv(list(records[0]) if records else ["Student"], records)


def score_cells(name: str, score: Grade) -> dict[str, object]:
    got, out_of = (f"{number:g}" if score else None for number in (score.got, score.out_of))
    return {name: got, f"{name} out of": out_of}
