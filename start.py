"""Set up Turing Classroom and run it.

python3 start.py          the app
python3 start.py lessons  the notebooks
python3 start.py test     the tests
python3 start.py ARGS     any `turing` command, such as `doctor`
"""

import hashlib
import os
import re
import signal
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

HERE = Path(__file__).resolve().parent
# Windows refuses a path of 260 characters, and some packages need 160 of them.
MAX_WINDOWS_FOLDER = 80
# What pip says, and what to do about it. The first that fits is used.
ADVICE = {
    "CERTIFICATE_VERIFY_FAILED": "This network inspects downloads. Run this once at home, or on a"
    " phone's hotspot.",
    "No space left": "The disk is full. Make 2 GB of room, then run this again.",
    "Retrying|Timeout|timed out|HTTP error|ProxyError|IncompleteRead": "Check the internet"
    " connection, then run this again.",
    "No matching distribution|subprocess-exited-with-error|Failed (to )?build": "A package is not"
    " made for this Python, {version} on {platform}. Install Python 3.12 from python.org/downloads"
    " (on Windows the 64-bit one, even on an ARM computer), then run this with that.",
    "": "The lines above say why.",
}


def venv_folder(here: Path, windows: bool) -> Path:
    if windows and len(str(here)) > MAX_WINDOWS_FOLDER:
        return Path.home() / f".turing-{hashlib.sha256(os.fsencode(here)).hexdigest()[:8]}"
    return here / ".venv"


VENV = venv_folder(HERE, os.name == "nt")
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def fingerprint() -> str:
    """Changes when the dependencies change, the folder moves, or another Python runs this."""
    declared = b"".join(
        (HERE / name).read_bytes() for name in ("requirements.txt", "pyproject.toml")
    )
    return hashlib.sha256(declared + os.fsencode(HERE) + sys.version.encode()).hexdigest()


def advice(said: str) -> str:
    text = next(text for sign, text in ADVICE.items() if re.search(sign, said))
    return text.format(version=sys.version.split()[0], platform=sysconfig.get_platform())


def point_at_this_folder() -> None:
    """pip writes this path in UTF-8, and Python 3.11 reads it in the system's own encoding."""
    for link in VENV.glob("[Ll]ib/**/site-packages/*turing_classroom.pth"):
        link.write_text(f"import sys; sys.path.append({str(HERE)!a})\n")


def install(part: str, *packages: str) -> None:
    stamp = VENV / f"installed-{part}"
    if stamp.exists() and stamp.read_text() == fingerprint():
        return
    print(f"Setting up the {part}. This takes a few minutes, once.", file=sys.stderr, flush=True)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    # Without --prefer-binary, an Intel Mac tries to compile releases that have left it behind.
    command = [*pip, "--prefer-binary", *packages]
    done = subprocess.run(command, cwd=HERE, stdin=subprocess.DEVNULL, capture_output=True)
    point_at_this_folder()
    if done.returncode:
        said = (done.stdout + done.stderr).decode(errors="replace")
        sys.exit(f"{said}\nSet-up failed. {advice(said)}")
    stamp.write_text(fingerprint())


def make_venv() -> None:
    stamp, made_with = VENV / "made-with", f"{sys.version} {os.fsencode(HERE)!r}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == made_with:
        return
    # Clear only an environment that this script made, and not while running inside it.
    outdated = stamp.exists() and Path(sys.prefix) != VENV
    try:
        venv.create(VENV, clear=outdated, symlinks=os.name != "nt", with_pip=True)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(
            f"Could not set up {VENV}: {error}\nMove this folder to a place that you can write to."
            " On Debian or Ubuntu, also run: sudo apt install python3-venv"
        )
    stamp.write_text(made_with)


def run(*arguments: str) -> None:
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows has no exec. Ctrl+C reaches the child too, which needs time to stop its model.
    child = subprocess.Popen(command)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.exit(child.wait())


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Turing Classroom needs Python 3.11 or newer. Get it from python.org/downloads")
    arguments = sys.argv[1:]
    make_venv()
    install("app", "-r", "requirements.txt")
    if arguments[:1] == ["test"]:
        install("tests", "-e", ".[test]")
        os.chdir(HERE)
        # The browser tests spend most of their time waiting, so three share two cores well.
        run("-m", "pytest", *(arguments[1:] or ["-n", "3", "--dist", "worksteal"]))
    if arguments[:1] == ["lessons"] and not {"--copy-only", "--help"} & set(arguments):
        install("notebooks", "-e", ".[lessons]")
    if not arguments or arguments[0].startswith(("--host", "--port", "--no-browser")):
        arguments.insert(0, "serve")
    run("-m", "turing", *arguments)


if __name__ == "__main__":
    main()
