"""Starting the app on a bad day, and from an installed wheel."""

import os
import socket
import subprocess
import sys
import zipfile
from pathlib import Path

import httpx
import pytest

from tests.browser.driving import SERVE, App

CHECKOUT = Path(__file__).resolve().parents[1]


def refusal(*flags):
    command = [*SERVE, "--no-browser", "--host", "127.0.0.1", *flags]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert done.returncode == 1 and "Traceback" not in done.stderr
    return done.stderr


def test_a_taken_port_is_named():
    with socket.create_server(("127.0.0.1", 0)) as other:
        assert "Leave out --host and --port" in refusal("--port", str(other.getsockname()[1]))


def test_a_data_folder_that_cannot_be_written_is_named(home):
    # A file in its place stops even an administrator, as permissions would not.
    home.write_text("")
    assert "Set TURING_HOME" in refusal()


def test_a_damaged_store_is_named_and_kept(home):
    home.mkdir()
    (home / "classroom.db").write_bytes(b"scribble" * 999)
    assert "Move that file aside" in refusal()
    assert (home / "classroom.db").read_bytes() == b"scribble" * 999


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """The wheel, unpacked where Python finds it before the checkout."""
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=CHECKOUT, check=True, capture_output=True)
    folder = tmp_path / "École d'été"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(folder)
    monkeypatch.setenv("PYTHONPATH", os.fspath(folder))
    return folder


def test_the_wheel_plays_a_round_and_serves_from_another_folder(installed, home, tmp_path):
    def python(*arguments):
        options = {"cwd": tmp_path, "check": True, "capture_output": True, "encoding": "utf-8"}
        return subprocess.run([sys.executable, "-X", "utf8", *arguments], **options).stdout

    kit = python("-c", "from turing.folders import kit_folder; print(kit_folder())")
    assert Path(kit.strip()) == installed.resolve() / "turing" / "kit"
    rehearse = ["rehearse", "--format", "duel", "--students", "1", "--fast", "--export", "out"]
    python("-m", "turing", *rehearse)
    assert ",bot," in (tmp_path / "out" / "seats.csv").read_text(encoding="utf-8-sig")
    assert "(9 new)" in python("-m", "turing", "lessons", "mine", "--copy-only")
    app = App(home, OLLAMA_HOST="127.0.0.1:1", PATH="").start()
    try:
        script = httpx.get(f"http://127.0.0.1:{app.port}/turing/stay.js", trust_env=False)
        assert "export class Stay" in script.text
    finally:
        app.stop()
