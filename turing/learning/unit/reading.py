"""Reading the unit's TOML files."""

import tomllib
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict

from turing.folders import kit_folder


class Part(BaseModel):
    """A misspelt key is an error, not a missing paragraph."""

    model_config = ConfigDict(extra="forbid", frozen=True)


def folder(name: str) -> Path:
    return kit_folder() / "lessons" / name


def read(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))
