"""The teacher's choice of model and model servers, kept in the data folder."""

import re
from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter

from turing.errors import Problem

DEFAULT_MODEL, FALLBACK_MODEL = "smollm3:3b", "smollm2:1.7b"
MAX_HOSTS = 16
FILE_NAME = "models.json"


@dataclass(frozen=True)
class ModelSettings:
    model: str | None = None
    """None leaves the choice to the app."""
    hosts: tuple[str, ...] = ()
    """Empty means OLLAMA_HOST, or this computer."""


JSON = TypeAdapter(ModelSettings)


def full_name(model: str) -> str:
    """The name as Ollama lists it, for comparing: Ollama ignores case."""
    name = model.strip().lower()
    return name if ":" in name.rpartition("/")[2] else f"{name}:latest"


def is_cloud(model: str) -> bool:
    return full_name(model).endswith((":cloud", "-cloud"))


def check_model_name(model: str) -> None:
    if not re.fullmatch(r"(\w[\w.-]*/){0,2}\w[\w.-]{0,79}(:\w[\w.-]{0,79})?", model, re.ASCII):
        raise Problem(f"'{model}' is not a model's name. Names look like {DEFAULT_MODEL}")
    if is_cloud(model):
        raise Problem(f"{model} is a cloud model, which would send chats out of the school.")


def load_settings(data_folder: Path) -> ModelSettings:
    path = data_folder / FILE_NAME
    try:
        return JSON.validate_json(path.read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return ModelSettings()
    except (OSError, ValueError) as error:
        raise Problem(
            f"The model settings in {path} cannot be read. Save them again, or delete that file."
        ) from error


def save_settings(data_folder: Path, settings: ModelSettings) -> None:
    try:
        replace_file(data_folder / FILE_NAME, JSON.dump_json(settings, indent=2))
    except OSError as error:
        raise Problem(f"Could not save in {data_folder}: {error.strerror}.") from error


def replace_file(path: Path, content: bytes) -> None:
    """A crash or a full disk leaves the old file whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".new")
    draft.write_bytes(content)
    draft.replace(path)
