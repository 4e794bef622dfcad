import time
from contextlib import ExitStack

import pytest

from tests.fake_ollama import FakeOllama
from turing.llm import server
from turing.llm.models import Models


@pytest.fixture(autouse=True)
def frequent_checks(monkeypatch):
    monkeypatch.setattr(server, "CHECK_SECONDS", 0.05)


@pytest.fixture
def fake(monkeypatch):
    with FakeOllama() as fake:
        monkeypatch.setenv("OLLAMA_HOST", fake.host)
        monkeypatch.setenv("HF_ENDPOINT", f"http://{fake.host}")
        yield fake


@pytest.fixture
def open_models(home):
    """Opens Models, waits until its state is known, and closes it after the test."""
    with ExitStack() as stack:

        def open_them(model=None):
            models = stack.enter_context(Models(home, model))
            models.wait_ready(120)
            return models

        yield open_them


@pytest.fixture
def eventually():
    def wait(condition):
        deadline = time.monotonic() + 30
        while not (result := condition()):
            assert time.monotonic() < deadline, "it never happened"
            time.sleep(0.01)
        return result

    return wait
