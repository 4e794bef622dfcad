"""A short run of the Mirror, against Ollama itself."""

import pytest

from tests.llm.test_real_ollama import MODEL, ask  # noqa: F401
from turing.learning import mirror
from turing.learning.mirror.saving import TRIALS, run_in

FABLE = (
    "A heron stood in the shallows and let the small fish pass, for she wanted a big one. "
    "By dusk the river was empty, and she supped on a snail."
)


@pytest.fixture
def model(request):
    return request.getfixturevalue("ask")


def test_a_model_writes_a_fable_then_judges_it_in_both_orders(model, tmp_path):
    plan = mirror.Plan([mirror.Brief("heron", mirror.MORALS["greed"], FABLE)], [MODEL], ["plain"])
    *_, record = run_in(tmp_path, plan, model)
    assert len(record.texts["heron", MODEL].split()) >= 20
    trials = mirror.read_trials(tmp_path / TRIALS)
    assert sorted(trial.truth for trial in trials) == [1, 2]
    assert all(trial.answer in (1, 2) and 0.5 <= trial.confidence <= 1 for trial in trials)
    assert MODEL in mirror.report(mirror.scores(trials))

    *_, again = run_in(tmp_path, plan, lambda _: pytest.fail("a finished run asks nothing"))
    assert again.texts == record.texts
