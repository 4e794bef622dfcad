"""Where the kit's own files and the user's data are."""

import os
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType

import platformdirs


def kit_folder() -> Path:
    """The folder with app.py, pages/ and personas/: inside an installed wheel, or the checkout."""
    package = Path(__file__).resolve().parent
    return package / "kit" if (package / "kit").is_dir() else package.parent


def feature_folders() -> list[Path]:
    return sorted(path.parent for path in Path(__file__).parent.glob("features/*/__init__.py"))


@cache
def feature_modules(name: str) -> list[ModuleType]:
    """The classroom names no feature. It asks all that have a module of this name."""
    having = (folder for folder in feature_folders() if (folder / f"{name}.py").exists())
    return [import_module(f"turing.features.{folder.name}.{name}") for folder in having]


def data_folder() -> Path:
    """The folder with the store and the settings. It may not exist yet."""
    chosen = os.environ.get("TURING_HOME")
    if chosen:
        return Path(chosen).expanduser().resolve()
    return platformdirs.user_data_path("turing-classroom", appauthor=False)
