"""The teacher sets the models to write and judge, and the class reads the results."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sqlmodel import desc, select

from turing.classroom.people.learner import Learner
from turing.classroom.people.teacher import Teacher
from turing.classroom.school import Memory, School
from turing.errors import Problem
from turing.features.mirror.mirror_sources import Entry, Source, entries, record_of, save
from turing.features.mirror.tables import MirrorRow
from turing.game.moves import Refused
from turing.learning import mirror
from turing.llm.lab_queue import Cost, Experiment
from turing.llm.request import Generate

MOST_MODELS = 3
STEP = Cost(seconds=10, fits_in_a_round=False)


@dataclass(frozen=True)
class Choices:
    source: Source
    models: Sequence[str]
    texts: int
    wordings: Sequence[str] = mirror.WORDINGS


class LatestChoices(Memory):
    def __init__(self, school: School) -> None:
        self.by_class: dict[int, Choices] = {}

    def forget(self) -> None:
        """They hold nobody's text."""


def plan_for(chosen: Sequence[Entry], choices: Choices) -> mirror.Plan:
    return mirror.Plan([entry.brief for entry in chosen], choices.models, choices.wordings)


def installed_models(school: School) -> list[str]:
    """The bots' model first. None while it is not ready."""
    if not (school.models and school.models.ready):
        return []
    health = school.models.health()
    return sorted(health.installed, key=lambda name: name != health.model)


def count_texts(teacher: Teacher, source: Source) -> int:
    return len(entries(teacher.school, teacher.class_id, source))


def steps_of(teacher: Teacher, choices: Choices) -> tuple[int, int]:
    """Done, and in all. Every step is stored, so this outlasts a restart."""
    chosen = entries(teacher.school, teacher.class_id, choices.source)[: choices.texts]
    return mirror.progress(
        plan_for(chosen, choices), record_of(teacher.school, teacher.class_id, choices.source)
    )


def start_run(teacher: Teacher, choices: Choices) -> None:
    """Does only the steps that are not stored yet."""
    school, class_id = teacher.school, teacher.class_id
    done, total = steps_of(teacher, choices)
    models = set(choices.models)
    if not (0 < len(models) <= MOST_MODELS and models <= set(installed_models(school))):
        raise Refused(f"Choose 1 to {MOST_MODELS} of the installed models.")
    if not choices.wordings or not set(choices.wordings) <= set(mirror.WORDINGS):
        raise Refused("Choose at least one way of asking.")
    chosen = entries(school, class_id, choices.source)[: choices.texts]
    by_brief = {entry.brief.key: entry for entry in chosen}
    plan, record = plan_for(chosen, choices), record_of(school, class_id, choices.source)

    def work(generate: Generate | None) -> Iterator[tuple[int, int]]:
        if not generate:
            raise Problem("The AI model is not ready.")
        for result in mirror.run(plan, record, generate):
            entry = by_brief[result.brief]
            with teacher.writing() as session:
                # While the model worked, the text may have been hidden or deleted.
                if entry not in entries(school, class_id, choices.source):
                    raise Problem("The people's texts have changed, so the run stopped.")
                stored = record_of(school, class_id, choices.source)
                # A run that was stopped a moment ago may have just stored the same step.
                if not stored.has(result):
                    save(school, session, class_id, entry, result)
            yield mirror.progress(plan, record)

    school.memory(LatestChoices).by_class[class_id] = choices
    school.lab.start(("mirror", class_id), "mirror", work, total - done, lambda _: STEP)


def latest_choices(teacher: Teacher) -> Choices | None:
    return teacher.school.memory(LatestChoices).by_class.get(teacher.class_id)


def latest_run(teacher: Teacher) -> Experiment[tuple[int, int]] | None:
    return teacher.school.lab.latest(("mirror", teacher.class_id), "mirror")


def stop_run(teacher: Teacher) -> None:
    teacher.school.lab.cancel(("mirror", teacher.class_id))


def trials_of(viewer: Teacher | Learner, source: Source) -> list[mirror.Trial]:
    school, class_id = viewer.school, viewer.class_id
    return record_of(school, class_id, source).trials


def likeliest_source(viewer: Teacher | Learner) -> Source:
    """The one worked on last, or else the class's own fables unless only Aesop's are there."""
    school, class_id = viewer.school, viewer.class_id
    newest = select(MirrorRow.source).filter_by(class_id=class_id).order_by(desc(MirrorRow.id))
    with school.store.read() as session:
        if used := session.exec(newest.limit(1)).first():
            return Source(used)
    ready = (each for each in (Source.FABLES, Source.AESOP) if entries(school, class_id, each))
    return next(ready, Source.FABLES)
