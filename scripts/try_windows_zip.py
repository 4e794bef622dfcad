"""Try the Windows zip under Wine, on Debian with wine, wine64 and gcc-mingw-w64-x86-64-win32.

python scripts/try_windows_zip.py ZIP FOLDER           Start its launcher and play a round.
python scripts/try_windows_zip.py ZIP FOLDER TESTS...  Run those tests with its Python.

FOLDER becomes Wine's C: drive. It is set up on first use: delete it to try a new zip.
"""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from tempfile import mkdtemp

from build_windows_zip import CHECKOUT, WINDOWS
from playwright.sync_api import sync_playwright

from tests.browser import driving

# A hard place: spaces, an accent, brackets and a long name.
PLACE = r"users\José Álvarez\OneDrive - St Mary's School\Downloads\turing-classroom-windows (1)"
# Wine 8 lacks this function, which packages written in Rust call.
RANDOM_BYTES = """#include <windows.h>
BOOLEAN NTAPI SystemFunction036(PVOID, ULONG);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE to, SIZE_T size) {
    return SystemFunction036(to, size);
}"""
# Python under Wine cannot start with a file as its input or output, so it gets pipes.
WINE = ("bash", "-o", "pipefail", "-c", 'true | wine "$@" 2>&1 | cat', "wine")
TEST_PACKAGES = """axe-playwright-python hatchling hypothesis ipywidgets matplotlib openpyxl pytest
scikit-learn"""


def unzip(archive: Path, drive: Path, kit: Path) -> None:
    """As a teacher would, then with four repairs that only Wine needs."""
    subprocess.run(["wineboot", "--init"], check=True)
    with zipfile.ZipFile(archive) as opened:
        opened.extractall(kit)
    system = drive / "windows" / "system32"
    compile = ["x86_64-w64-mingw32-gcc", "-shared", "-x", "c", "-", "-ladvapi32", "-o"]
    subprocess.run([*compile, system / "bcryptprimitives.dll"], input=RANDOM_BYTES.encode())
    shutil.copy(kit / "python" / "ucrtbase.dll", system)
    (kit / "python" / "DLLs" / "_wmi.pyd").unlink()
    (kit / "python" / "Lib" / "sitecustomize.py").write_text(
        "import _winapi; del _winapi.CopyFile2"
    )


def play_a_round() -> None:
    home = Path(mkdtemp()) / "home"
    launcher = (*WINE, "cmd", "/c", "call", f"C:\\{PLACE}\\Start on Windows.bat", "serve")
    app = driving.App(home, (*launcher, "--host", "127.0.0.1"), OLLAMA_HOST="127.0.0.1:1")
    app.environment["TURING_HOME"] = f"Z:{home}"
    with sync_playwright() as playwright:
        browser = driving.launch(playwright, driving.find_chromium())
        teacher = driving.Teacher(browser, app.start(), driving.LAPTOP)
        teacher.sign_in()
        teacher.make_class()
        student = driving.Student(browser, app, driving.PHONE)
        student.join(teacher.code, "Zoë")
        teacher.start(1)
        student.say("hi, what is your favourite food? 🍕")
        bot_line = student.lines(":not(.mine)").first
        bot_line.wait_for(timeout=90_000)
        print("The bot said:", bot_line.inner_text())
        teacher.end_chat()
        student.send_verdict()
        student.sees("was the bot")
    if "Traceback" in app.log.read_text() or (home / "errors.log").exists():
        sys.exit(f"The app logged an error: see {home.parent}")
    print("A round was played to its reveal.")


def run_tests(kit: Path, arguments: list[str]) -> int:
    packages = kit / "python" / "Lib" / "site-packages"
    if not (packages / "pytest").exists():
        install = ["uv", "pip", "install", "-q", *WINDOWS, "--target", packages]
        subprocess.run([*install, *TEST_PACKAGES.split()], check=True)
    command = [*WINE, kit / "python" / "python.exe", "-m", "pytest", *arguments]
    return subprocess.call(command, cwd=CHECKOUT)


def main(archive: str, folder: str, *tests: str) -> int:
    prefix = Path(folder).resolve()
    overrides = "ucrtbase=n,b;mscoree,mshtml,winemenubuilder.exe="
    os.environ.update(WINEPREFIX=str(prefix), WINEDEBUG="-all", WINEDLLOVERRIDES=overrides)
    os.environ["LC_ALL"] = "C.UTF-8"
    kit = prefix.joinpath("drive_c", *PLACE.split("\\"))
    try:
        if not kit.exists():
            unzip(Path(archive), prefix / "drive_c", kit)
        if tests:
            return run_tests(kit, list(tests))
        play_a_round()
        return 0
    finally:
        # This ends the programs of this one folder, and no others.
        subprocess.call(["wineserver", "--kill"])


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if sys.argv[2:] else __doc__)
