import os
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import settings

from turing.errors import Problem
from turing.safety import encoder

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")
os.environ["TURING_CHECK_READS"] = "1"


def pytest_sessionstart(session):
    """Every test, and every app that one starts, shares one download of the filter's encoder."""
    if not hasattr(session.config, "workerinput"):
        with suppress(Problem):
            encoder.download()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Each test has its own data folder."""
    folder = tmp_path / "home"
    monkeypatch.setenv("TURING_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def shared_data():
    if not (folder := os.environ.get("TURING_TEST_DATA")):
        pytest.skip("set TURING_TEST_DATA to the folder of outside test data")
    return Path(folder)


@pytest.fixture(scope="session")
def needs():
    """needs(found, reason) skips a test for want of a program. CI forbids such skips."""

    def check(found, reason):
        if not found:
            (pytest.fail if os.environ.get("TURING_FORBID_SKIPS") else pytest.skip)(reason)

    return check
