"""A learner's own bot writes the other line. Its author judges, so nothing is counted or stored."""

from collections.abc import Iterator

from turing.bots.persona import Persona
from turing.classroom.experiments.session import LabSession
from turing.classroom.filter import filter_of
from turing.classroom.people.learner import Learner
from turing.features.spot.attempts import as_shown
from turing.learning import pairs
from turing.learning.pairs import Pair
from turing.llm.request import Generate

NAME, PAIRS = "pairs", 5


def put_in(learner: Learner, persona: Persona) -> None:
    """Each try goes on to the next excerpts: one whose answer is known is no test."""
    lab, school, student = LabSession(learner), learner.school, learner.student
    last = lab.latest(NAME)
    spare = pairs.CHOSEN["spare"]
    start = school.rng.randrange(len(spare))
    if last and last.results:
        start = spare.index(last.results[-1].excerpt.key) + 1
    chosen = [pairs.excerpts()[spare[(start + step) % len(spare)]] for step in range(PAIRS)]

    def work(generate: Generate | None) -> Iterator[Pair]:
        for excerpt in chosen:
            text = excerpt.next_line(persona, generate, lab.allowed) or "?"
            text = filter_of(school, student.class_id).masked(text, (pairs.ASKER, pairs.WRITER))
            pair = as_shown(school, student, Pair(excerpt, text))
            yield pair.dealt_to(school.rng.getrandbits(31))

    lab.start(NAME, work, PAIRS)
