"""Build a zip for Windows that holds its own Python: unzip it and double-click.

python scripts/build_windows_zip.py [ZIP]   On any system, with micromamba and uv on PATH.
"""

import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

CHECKOUT = Path(__file__).resolve().parent.parent
DEFAULT_ZIP = CHECKOUT / "dist" / "turing-classroom-windows.zip"
VERSION = "3.12"
# For uv: pip would choose dependencies for this computer, not for Windows.
WINDOWS = ("--python-platform", "x86_64-pc-windows-msvc", "--python-version", VERSION)
# Windows refuses a path of 260 characters. This leaves 100 for the folder that it is unzipped in.
MAX_PATH = 159
UNUSED = shutil.ignore_patterns(
    *("*.pdb", "*.lib", "*.pyi", "__pycache__", "include", "cmake", "tests", "test"),
    *("idlelib", "tkinter", "tcl8*", "tk8*"),
)
# With this file, Python ignores every other Python's packages and variables on the computer.
SEARCH_PATH = "Lib\nDLLs\nLib/site-packages\nimport site\n"


def add_python(python: Path, work: Path) -> None:
    made = work / "conda"
    create = ["micromamba", "create", "-y", "-q", "--platform", "win-64", "-c", "conda-forge"]
    subprocess.run([*create, "-p", made, f"python={VERSION}"], check=True)
    for part in ("DLLs", "Lib"):
        shutil.copytree(made / part, python / part, ignore=UNUSED)
    # Beside python.exe, Windows finds these with no change to PATH.
    libraries = [*made.glob("Library/bin/*.dll"), *made.glob("*.dll")]
    for file in [*libraries, made / "python.exe"]:
        shutil.copy(file, python)
    (python / f"python{VERSION.replace('.', '')}._pth").write_text(SEARCH_PATH)
    for record in made.glob("conda-meta/*.json"):
        package = json.loads(record.read_bytes())
        for licences in Path(package["extracted_package_dir"]).glob("info/licenses"):
            shutil.copytree(licences, python / "licences" / package["name"])


def add_packages(python: Path, work: Path) -> None:
    install = ["uv", "pip", "install", "-q", *WINDOWS, "--target", work / "packages"]
    subprocess.run([*install, "--reinstall-package=turing-classroom", CHECKOUT, "pip"], check=True)
    target = python / "Lib" / "site-packages"
    shutil.copytree(work / "packages", target, ignore=UNUSED, dirs_exist_ok=True)
    for unused in ("bin", "share", "etc", "streamlit/.agents"):
        shutil.rmtree(target / unused, ignore_errors=True)


def build(target: Path) -> None:
    with TemporaryDirectory() as temporary:
        work = Path(temporary)
        kit = work / "kit"
        add_python(kit / "python", work)
        add_packages(kit / "python", work)
        shutil.copytree(CHECKOUT / "docs", kit / "docs")
        for name in ("Start on Windows.bat", "README.md"):
            shutil.copy(CHECKOUT / name, kit)
        names = sorted(
            file.relative_to(kit).as_posix() for file in kit.rglob("*") if file.is_file()
        )
        if len(longest := max(names, key=len)) > MAX_PATH:
            sys.exit(f"This path is too long for Windows: {longest}")
        target.parent.mkdir(exist_ok=True)
        # Windows makes a folder named after the zip, so there is none inside it.
        with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
            for name in names:
                archive.write(kit / name, name)
    print(f"{target}: {target.stat().st_size / 1e6:.0f} MB, longest path {len(longest)}")


if __name__ == "__main__":
    if missing := [tool for tool in ("micromamba", "uv") if not shutil.which(tool)]:
        sys.exit(f"Install {' and '.join(missing)} first.")
    build(Path(sys.argv[1]) if sys.argv[1:] else DEFAULT_ZIP)
