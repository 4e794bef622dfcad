"""Students as the Mirror's judges: which of these two did a model write?"""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from sqlmodel import Session

from turing.analysis.shares import Share
from turing.classroom.filter import filter_of
from turing.classroom.moves import Key, Move
from turing.classroom.people.learner import Learner
from turing.classroom.school import School
from turing.features.mirror.mirror_sources import Entry, Source, entries, record_of, save
from turing.game.moves import Refused
from turing.learning.mirror import Trial, recorded_texts
from turing.learning.mirror.briefs import PERSON
from turing.learning.mirror.judging import Pair
from turing.store.tables import StudentRow

STUDENTS = "students"
"""The judge's name in their trials, which do not say who answered."""


@dataclass(frozen=True)
class Pick(Move[None]):
    source: Source
    pair: Key
    answer: int

    def apply(self, school: School, session: Session, student: StudentRow) -> None:
        offered = showings(school, student, self.source)
        showing = next((each for each in offered if each.pair.key == self.pair), None)
        if not showing or self.answer not in (1, 2):
            raise Refused("That pair is not open to you any more.")
        if not showing.answer:
            trial = showing.pair.trial(STUDENTS, "", showing.truth, str(self.answer))
            save(school, session, student.class_id, showing.entry, trial, student.id)


@dataclass(frozen=True)
class Showing:
    entry: Entry
    pair: Pair
    truth: int
    answer: int | None


def own_trials(school: School, student: StudentRow, source: Source) -> dict[str, Trial]:
    """By brief, oldest first."""
    own = record_of(school, student.class_id, source, student_id=student.id)
    return {trial.brief: trial for trial in own.trials}


def pairs_of(school: School, class_id: int, source: Source) -> list[tuple[Entry, list[Pair]]]:
    """Each person's text beside each model's. The recorded texts come last."""
    written: dict[str, dict[str, str]] = {}
    for (brief, model), text in record_of(school, class_id, source, kind="text").texts.items():
        written.setdefault(brief, {})[model] = text
    recorded: dict[str, dict[str, str]] = {}
    for (brief, model), text in recorded_texts().items():
        recorded.setdefault(brief, {})[f"{model} (recorded)"] = text
    return [
        (
            entry,
            [
                Pair(entry.brief, "human_vs_ai", (model, PERSON), (text, entry.brief.text))
                for texts in (written.get(entry.brief.key), recorded.get(entry.recorded_as))
                for model, text in sorted((texts or {}).items(), reverse=True)
                if text and text != entry.brief.text
            ],
        )
        for entry in entries(school, class_id, source)
    ]


def showings(school: School, student: StudentRow, source: Source) -> Iterator[Showing]:
    """What they have judged, newest first, and then what they may judge."""
    done, rules = own_trials(school, student, source), filter_of(school, student.class_id)
    choices = pairs_of(school, student.class_id, source)
    Random(student.id).shuffle(choices)

    def as_shown(entry: Entry, pair: Pair) -> Pair | None:
        # Masking names in a published fable would only tell the class who is called Hunter.
        texts = [rules.shown(text, place="story") for text in pair.texts]
        if not all(texts):
            return None
        shown = pair.texts if entry.source is Source.AESOP else (texts[0], pair.texts[1])
        return Pair(pair.brief, pair.task, pair.authors, shown)

    by_key = {pair.key: (entry, pair) for entry, pairs in choices for pair in pairs}
    seen = set()
    for trial in reversed(done.values()):
        if trial.pair in by_key:
            entry, pair = by_key[trial.pair]
            seen.add(pair.texts[0])
            if shown := as_shown(entry, pair):
                yield Showing(entry, shown, trial.truth, trial.answer)
    for entry, pairs in choices:
        if entry.brief.key not in done and student.id not in entry.known_to:
            # Neighbours get different orders, from a secret that classmates do not have.
            truth = Random(f"{student.return_code} {entry.brief.key}").choice((1, 2))
            for pair in pairs:
                if pair.texts[0] not in seen and (shown := as_shown(entry, pair)):
                    yield Showing(entry, shown, truth, None)


def next_showing(learner: Learner, source: Source) -> Showing | None:
    student = learner.student
    return next(
        (each for each in showings(learner.school, student, source) if not each.answer), None
    )


def last_showing(learner: Learner, source: Source) -> Showing | None:
    first = next(showings(learner.school, learner.student, source), None)
    return first if first and first.answer else None


def own_score(learner: Learner, source: Source) -> Share:
    trials = own_trials(learner.school, learner.student, source).values()
    return Share(sum(trial.right for trial in trials), len(trials))
