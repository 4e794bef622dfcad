"""Find a model's files: in a GGUF file, in a folder, or on Hugging Face."""

import io
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from turing.errors import Problem

Progress = Callable[[str, float], None]
"""Takes the name of the present step and how much of it is done, from 0 to 1."""

# What Ollama reads beside the weights. Code and pickles are never fetched.
COMPANIONS = {
    *("config.json", "generation_config.json", "special_tokens_map.json", "added_tokens.json"),
    *("tokenizer.json", "tokenizer_config.json", "tokenizer.model", "chat_template.jinja"),
}
ASK_FOR_GGUF = "Import a GGUF file of the same model, or a repository whose name ends in GGUF."
REPOSITORY = re.compile(r"(?:(?:https://)?(?:huggingface|hf)\.co/)?(\w[\w.-]*/\w[\w.-]*)/?")


def model_files(source: str, progress: Progress, converts: bool) -> list[Path]:
    """One GGUF file, or safetensors weights followed by their companions if Ollama `converts`."""
    path = Path(source).expanduser()
    if path.is_dir():
        names = [file.name for file in path.iterdir()]
        if "config.json" in (names := pick(names, source, converts)):
            check_convertible(path / "config.json", source)
        return [path / name for name in names]
    if path.is_file():
        if path.suffix.lower() != ".gguf":
            raise Problem(f"{source} is not a .gguf file. For other models, name the whole folder.")
        return [path]
    repository = REPOSITORY.fullmatch(source)
    if not repository or path.suffix.lower() == ".gguf":
        raise Problem(
            f"There is no file or folder called {source}, "
            "and it is not the name of a Hugging Face repository (owner/model)."
        )
    return fetch(repository[1], progress, converts)


def pick(names: list[str], source: str, converts: bool = True) -> list[str]:
    # macOS leaves a hidden twin beside each file on a memory stick.
    names = sorted(name for name in names if "/" not in name and not name.startswith("."))
    weights = [name for name in names if re.fullmatch(r"model.*\.safetensors", name)]
    if weights and converts:
        if "config.json" not in names:
            raise Problem(f"{source} has no config.json. Copy all of the model's files.")
        if not {"tokenizer.json", "tokenizer.model"} & set(names):
            raise Problem(f"{source} has no tokenizer.json. Copy all of the model's files.")
        return weights + [name for name in names if name in COMPANIONS]
    ggufs = [name for name in names if name.lower().endswith(".gguf") and "mmproj" not in name]
    if weights and not ggufs:
        raise Problem(f"This version of Ollama cannot convert {source}. {ASK_FOR_GGUF}")
    if not ggufs:
        raise Problem(f"{source} holds no model: it has no model.safetensors and no .gguf file.")
    for quality in ("q8_0", "q4_k_m", ""):
        matches = [name for name in ggufs if quality in name.lower()]
        if len(matches) == 1:
            return matches
    raise Problem(f"{source} holds several .gguf files. Import just one, such as {ggufs[0]}")


def check_convertible(config: Path, source: str) -> None:
    """Ollama would say so only after gigabytes had been downloaded and copied."""
    if re.search(rb'"(SmolLM3|Granite\w*)ForCausalLM"', config.read_bytes()):
        raise Problem(f"Ollama cannot convert this kind of model, {source}. {ASK_FOR_GGUF}")


def fetch(repository: str, progress: Progress, converts: bool) -> list[Path]:
    # Imported here, since most runs of the app download nothing.
    import huggingface_hub
    from huggingface_hub import errors
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[type-arg]
        """Hands the download's progress on, and draws nothing."""

        def __init__(self, **options: Any) -> None:
            super().__init__(**{**options, "file": io.StringIO(), "disable": False})

        def display(self, msg: str | None = None, pos: int | None = None) -> None:
            if self.total and self.total > 20_000_000:
                progress(f"Downloading {repository}", self.n / self.total)

    def download(name: str) -> Path:
        return Path(huggingface_hub.hf_hub_download(repository, name, tqdm_class=Bar))

    progress(f"Downloading {repository}", 0.0)
    try:
        names = pick(huggingface_hub.list_repo_files(repository), repository, converts)
        if "config.json" in names:
            check_convertible(download("config.json"), repository)
        return [download(name) for name in names]
    except Problem:
        raise
    except errors.GatedRepoError as error:
        raise Problem(
            f"{repository} needs a Hugging Face account. "
            "Download it in a browser, then import the folder."
        ) from error
    except (errors.RepositoryNotFoundError, errors.HFValidationError) as error:
        raise Problem(
            f"There is no folder and no Hugging Face model called {repository}. Check the name."
        ) from error
    except Exception as error:  # The library lets through errors of whichever transport it uses.
        reason = str(error).strip().partition("\n")[0][:200]
        raise Problem(
            f"{repository} could not be downloaded ({reason}). Check the internet connection and "
            "the space on the disk. If the school blocks Hugging Face, download the model "
            "elsewhere and import its folder."
        ) from error
