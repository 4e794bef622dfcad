"""Starting on computers that are unlike this one."""

import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

import start
from turing.classroom.hosting.network import lan_addresses

WIFI = "192.168.200.7"


@pytest.mark.parametrize(
    ("said", "advice"),
    [
        ("WARNING: Retrying (Retry(total=4...\nNo matching distribution found", "internet"),
        ("Retrying after SSLError('[SSL: CERTIFICATE_VERIFY_FAILED]", "inspects downloads"),
        ("ERROR: No matching distribution found for pyarrow", "not made for this Python"),
        ("error: subprocess-exited-with-error\nFailed to build pyarrow", "even on an ARM"),
        ("OSError: [Errno 28] No space left on device", "disk is full"),
        ("something new", "lines above"),
    ],
)
def test_a_failed_set_up_names_its_cause(monkeypatch, tmp_path, said, advice):
    def pip(command, **_):
        assert "--prefer-binary" in command
        return subprocess.CompletedProcess(command, 1, b"", said.encode())

    monkeypatch.setattr(start, "VENV", tmp_path)
    monkeypatch.setattr(subprocess, "run", pip)
    with pytest.raises(SystemExit, match=advice):
        start.install("app", "-r", "requirements.txt")
    assert not list(tmp_path.iterdir())


def test_a_deep_windows_folder_keeps_its_packages_elsewhere():
    deep = [Path("OneDrive - A School With a Long Name" * 3, name) for name in "ab"]
    first, second = (start.venv_folder(each, windows=True) for each in deep)
    assert first != second
    assert first.parent == Path.home()
    assert start.venv_folder(deep[0], windows=False) == deep[0] / ".venv"
    assert start.venv_folder(Path("short"), windows=True) == Path("short", ".venv")


def test_the_kit_is_found_in_any_systems_encoding(monkeypatch, tmp_path):
    here, packages = tmp_path / "José Álvarez 李", tmp_path / "Lib" / "site-packages"
    packages.mkdir(parents=True)
    link = packages / "_editable_impl_turing_classroom.pth"
    link.write_text(str(here), encoding="utf-8")
    monkeypatch.setattr(start, "VENV", tmp_path)
    monkeypatch.setattr(start, "HERE", here)
    start.point_at_this_folder()
    monkeypatch.setattr(sys, "path", [])
    exec(link.read_text(encoding="ascii"))
    assert sys.path == [str(here)]


@pytest.mark.skipif(os.name == "nt", reason="needs a Unix shell")
def test_the_mac_launcher_finds_python_or_says_where_to_get_it(tmp_path):
    folder, programs = tmp_path / "Turing é & co", tmp_path / "bin"
    folder.mkdir()
    programs.mkdir()
    launcher = shutil.copy(start.HERE / "Start on Mac.command", folder)
    (folder / "start.py").write_text("print('started')")
    for name in ("dirname", "uname"):
        (programs / name).symlink_to(shutil.which(name))
    (programs / "python3").symlink_to(shutil.which("false"))

    def double_click():
        return subprocess.run([launcher], env={"PATH": programs}, capture_output=True, text=True)

    assert "python.org" in double_click().stderr
    (programs / "python3.12").symlink_to(Path(sys.executable).resolve())
    assert double_click().stdout == "started\n"


def test_output_to_a_file_has_emoji_whatever_the_systems_encoding():
    game = ["--format", "group", "--game", "emoji-storytelling", "--students", "2", "--fast"]
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    command = [sys.executable, "-m", "turing", "rehearse", *game]
    done = subprocess.run(command, env=environment, capture_output=True, check=True)
    assert max(done.stdout.decode()) > "\U0001f000"


@pytest.mark.parametrize("wifi", ["Wi-Fi", "WLAN", "en0", "wlp2s0", "Ethernet"])
@pytest.mark.parametrize(
    "other",
    [
        ("OpenVPN Wintun", "10.8.0.2"),
        ("NordLynx", "10.5.0.2"),
        ("CloudflareWARP", "172.16.0.2"),
        ("ipsec0", "10.1.1.1"),
        ("Local Area Connection* 10", "192.168.137.1"),
        ("vEthernet (WSL)", "172.20.0.1"),
        ("Ethernet 2", "192.168.56.1"),
    ],
)
def test_students_are_given_the_address_of_the_room(monkeypatch, wifi, other):
    cards = dict([other, (wifi, WIFI)])
    entries = {n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in cards.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    up = dict.fromkeys(cards, SimpleNamespace(isup=True))
    monkeypatch.setattr(psutil, "net_if_stats", lambda: up)
    assert lan_addresses() == [WIFI, other[1]]
