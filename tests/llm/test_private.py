"""Starting our own Ollama. The stand-in plays the installed program."""

import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import psutil
import pytest

from tests import fake_ollama
from tests.fake_ollama import FakeOllama
from turing.llm import address, private
from turing.llm.finding import connected
from turing.llm.models import Models, State
from turing.llm.request import Request


@pytest.fixture(autouse=True)
def usual_ollama(monkeypatch):
    """Stopped, and on a port of the test's own."""
    with FakeOllama() as usual:
        monkeypatch.setattr(address, "USUAL_PORT", usual.port)
    monkeypatch.delenv("OLLAMA_HOST", raising=False)
    monkeypatch.setattr(private, "usual_places", lambda _: [])
    return usual


@pytest.fixture
def install(tmp_path, monkeypatch):
    folder = tmp_path / "progrâm files"
    folder.mkdir()
    monkeypatch.setenv("PATH", str(folder))
    # Windows would garble an accented path inside a batch file.
    monkeypatch.setenv("PYTHON", sys.executable)

    def write_program(arguments=f'"{fake_ollama.__file__}"'):
        draft = folder / "draft"
        start = '@"%PYTHON%"' if os.name == "nt" else '#!/bin/sh\nexec "$PYTHON"'
        draft.write_text(f"{start} {arguments}\n")
        draft.chmod(0o755)
        draft.replace(folder / ("ollama.cmd" if os.name == "nt" else "ollama"))

    return write_program


def say(generate):
    return generate(Request("hi"))


def recorded(home):
    return private.Identity(**json.loads((home / "ollama.json").read_bytes())["server"])


def test_a_stopped_ollama_is_started_privately_and_stopped_at_exit(install, home, monkeypatch):
    install()
    monkeypatch.setenv("OLLAMA_HOST", "0.0.0.0")
    with Models(home) as models:
        assert models.wait_ready(60)
        server = recorded(home)
        variables = server.process().environ()
        assert variables["OLLAMA_NO_CLOUD"] == "1"
        assert variables["OLLAMA_HOST"].startswith("127.0.0.1:")
    assert not server.process()


def test_a_running_ollama_is_neither_doubled_nor_stopped(install, home, usual_ollama):
    install()
    with usual_ollama:
        with Models(home) as models:
            assert models.wait_ready(60)
        assert usual_ollama.loads
    assert not (home / "ollama.log").exists()


def test_installing_ollama_is_noticed(install, open_models, eventually):
    models = open_models()
    assert models.health().state is State.NO_OLLAMA
    assert "ollama.com/download" in models.health().message
    install()
    eventually(lambda: models.ready)


def test_a_command_beside_the_app_shares_its_server_and_the_last_one_stops_it(install, home):
    install()
    with connected(home):
        server = recorded(home)
        with Models(home) as models:
            assert models.wait_ready(60)
            assert recorded(home) == server
        assert server.process()
    assert not server.process()


def test_a_server_left_by_a_crash_is_adopted(install, home, eventually):
    install()
    crash = f"""
import os, pathlib
from turing.llm.private import PrivateServer
PrivateServer(pathlib.Path({str(home)!r})).start()
os._exit(9)
"""
    assert subprocess.run([sys.executable, "-c", crash]).returncode == 9
    orphan = recorded(home)
    with Models(home) as models:
        assert models.wait_ready(60)
        assert recorded(home) == orphan
    eventually(lambda: not orphan.process())


def test_our_server_is_still_known_after_the_clock_is_set(install, home):
    install()
    with connected(home):
        server = recorded(home)
        assert replace(server, started=server.started + 3600).process()


def test_a_process_that_inherited_the_recorded_id_is_left_alone(install, home):
    install()
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as bystander:
        earlier = psutil.Process(bystander.pid).create_time() - 5
        record = {
            "server": {"pid": bystander.pid, "started": earlier, "mark": "ours"},
            "url": "",
            "users": {},
        }
        home.mkdir()
        (home / "ollama.json").write_text(json.dumps(record))
        private.PrivateServer(home).stop()
        with Models(home) as models:
            assert models.wait_ready(60)
        assert bystander.poll() is None
        bystander.communicate(b"\n")


def test_our_server_is_started_again_if_it_dies(
    install, home, open_models, eventually, monkeypatch
):
    monkeypatch.setattr(private, "RESTART_SECONDS", 0.5)
    install()
    models = open_models()
    first = recorded(home)
    private.stop(first)
    eventually(lambda: recorded(home) != first)
    eventually(lambda: models.ready and not models.submit(0, say).exception())


def test_an_ollama_that_will_not_start_is_reported_with_its_log(install, home, open_models):
    install('-c "print(12345)"')
    health = open_models().health()
    assert health.state is State.TROUBLE
    assert str(home / "ollama.log") in health.message
    assert "12345" in (home / "ollama.log").read_text()


def test_an_unusable_data_folder_is_reported(install, home, open_models):
    install()
    home.touch()
    assert "Open it by hand" in open_models().health().message


def test_ollama_is_found_where_its_installer_puts_it(tmp_path, monkeypatch):
    monkeypatch.undo()
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("LOCALAPPDATA", str(tmp_path))
    program = tmp_path / "Programs" / "Ollama" / "ollama.exe"
    program.parent.mkdir(parents=True)
    program.touch()
    windows, mac = private.usual_places("win32"), private.usual_places("darwin")
    assert Path("/Applications/Ollama.app/Contents/Resources/ollama") in mac
    monkeypatch.setattr(private, "usual_places", lambda _: windows)
    assert private.find_program() == str(program)


@pytest.mark.skipif(os.name == "nt", reason="Windows has classes of priority, not numbers")
def test_our_server_gives_way_to_pages_and_uses_the_desktop_apps_models(
    install, home, tmp_path, monkeypatch
):
    install()
    monkeypatch.setattr(private, "desktop_settings", lambda _: tmp_path / "db #1.sqlite")
    with closing(sqlite3.connect(tmp_path / "db #1.sqlite")) as settings:
        settings.executescript("CREATE TABLE settings AS SELECT 'D:/big disk' AS models")
    with connected(home):
        server = recorded(home).process()
        assert server.nice() == min(19, psutil.Process().nice() + 10)
        assert server.environ()["OLLAMA_MODELS"] == "D:/big disk"
