"""One judge's answer about one pair in one order, and the CSV file that holds many."""

import csv
import io
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from turing.errors import Problem
from turing.learning.sheets import csv_rows
from turing.text_files import as_text

NEEDED = ["judge", "task", "pair", "truth", "answer"]
COLUMNS = [*NEEDED, "wording", "confidence", "words_1", "words_2", "first_word_1", "first_word_2"]
MAX_MEGABYTES = 50
POSITION = re.compile(r"([12])(?:[.,]0+)?")
UNPARSED = "unparsed:"


@dataclass(frozen=True, slots=True)
class Trial:
    judge: str
    task: str
    pair: str
    truth: int
    """The position, 1 or 2, of the text that the judge was asked to find."""
    answer: int | None
    """None is unparsed: the judge chose neither."""
    wording: str = ""
    confidence: float | None = None
    words: tuple[int, int] | None = None
    """The length of each text, in the order shown."""
    first_words: tuple[str, str] | None = None
    reply: str = ""
    """What the judge said, if it is unparsed."""

    @property
    def right(self) -> bool:
        return self.answer == self.truth

    @property
    def brief(self) -> str:
        return self.pair.partition("/")[0]

    @property
    def step(self) -> tuple[str, str, str, int]:
        """A model takes each step only once."""
        return self.pair, self.judge, self.wording, self.truth


def trials_csv(trials: Iterable[Trial], header: bool = True) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerows([COLUMNS] * header)
    for t in trials:
        # Words alone, so that no spreadsheet can take a reply for a formula.
        answer = t.answer or " ".join([UNPARSED, *re.findall(r"\w+", t.reply)])
        features = [*(t.words or ("", "")), *(t.first_words or ("", ""))]
        writer.writerow(
            [t.judge, t.task, t.pair, t.truth, answer, t.wording, t.confidence, *features]
        )
    return text.getvalue()


def read_trials(path: Path | str) -> list[Trial]:
    path = Path(path)
    try:
        with path.open("rb") as file:
            content = file.read(MAX_MEGABYTES * 10**6 + 1)
        if len(content) > MAX_MEGABYTES * 10**6:
            raise Problem(f"It is over {MAX_MEGABYTES} MB. Split it by judge.")
        return parse_trials(as_text(content, "It", "CSV UTF-8"))
    except OSError as error:
        raise Problem(f"Cannot read {path}: {error.strerror}.") from error
    except (Problem, csv.Error) as error:
        raise Problem(f"{path}: {error}") from error


def parse_trials(text: str) -> list[Trial]:
    spellings: dict[tuple[str, str], str] = {}
    trials = []
    for number, row in csv_rows(text, NEEDED, COLUMNS):
        for column in ("judge", "task", "pair"):
            row[column] = spellings.setdefault((column, row[column].casefold()), row[column])
        try:
            trials.append(as_trial(row))
        except ValueError as error:
            raise Problem(f"Line {number}: {error}.") from error
    return trials


def as_trial(row: dict[str, str]) -> Trial:
    truth, answer = POSITION.fullmatch(row["truth"]), POSITION.fullmatch(row["answer"])
    if not truth:
        raise ValueError(f"truth must be 1 or 2, not {row['truth'][:40]!r}")
    if empty := [column for column in ("judge", "task", "pair") if not row[column]]:
        raise ValueError(f"{empty[0]} is empty")
    one, two = (number_in(row, f"words_{position}", 10**6) for position in (1, 2))
    first_words = row["first_word_1"].lower(), row["first_word_2"].lower()
    return Trial(
        row["judge"],
        row["task"],
        row["pair"],
        int(truth[1]),
        int(answer[1]) if answer else None,
        row["wording"].lower(),
        number_in(row, "confidence", 1),
        None if one is None or two is None else (round(one), round(two)),
        first_words if any(first_words) else None,
        "" if answer else row["answer"].removeprefix(UNPARSED).strip(),
    )


def number_in(row: dict[str, str], column: str, most: float) -> float | None:
    cell = row[column]
    if cell.lower() in ("", "-", "na", "n/a", "#n/a", "nan", "null", "none"):
        return None
    if found := re.fullmatch(r"(\d*[.,]?\d+(?:e[-+]?\d+)?) ?(%?)", cell.lower()):
        number = float(found[1].replace(",", ".")) / (100 if found[2] else 1)
        if number <= most:
            return number
    raise ValueError(f"{column} must be a number from 0 to {most}, not {cell[:40]!r}")
