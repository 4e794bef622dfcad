"""Getting the two files of the sentence encoder that the learned filter is built on."""

import hashlib
from pathlib import Path

from turing.errors import Problem
from turing.folders import data_folder

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
# The fitted weights mean something only with exactly these files.
SHA256 = {
    "onnx/model_quantized.onnx": "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
}
LINKS = [f"https://huggingface.co/{REPOSITORY}/resolve/{REVISION}/{name}" for name in SHA256]
MISSING = (
    "The filter's language model is not running, so only its fixed rules are. "
    "They miss much abuse and distress."
)


def files() -> list[Path] | None:
    """The network and its vocabulary, if both are here and whole."""
    found = [path for path in map(find, SHA256) if path]
    return found if len(found) == len(SHA256) else None


def find(name: str) -> Path | None:
    """Downloads are in Hugging Face's cache, which every data folder on this computer shares."""
    from huggingface_hub import try_to_load_from_cache

    for place in installed(name), try_to_load_from_cache(REPOSITORY, name, revision=REVISION):
        path = Path(place) if isinstance(place, str | Path) else None
        if path and path.is_file() and name_of(path.read_bytes()) == name:
            return path
    return None


def installed(name: str) -> Path:
    return data_folder() / "filter" / Path(name).name


def name_of(content: bytes) -> str | None:
    digest = hashlib.sha256(content).hexdigest()
    return next((name for name in SHA256 if SHA256[name] == digest), None)


def download() -> None:
    """Fetch whatever is missing or damaged."""
    from huggingface_hub import hf_hub_download

    try:
        for name in SHA256:
            if not find(name):
                hf_hub_download(REPOSITORY, name, revision=REVISION, force_download=True)
    except Exception as error:  # A school's proxy can break a download in any number of ways.
        raise Problem(f"{MISSING} It could not be downloaded from huggingface.co.") from error
    if not files():
        raise Problem(f"{MISSING} Something on this network changed the download.")


def install(content: bytes) -> None:
    """Take one of the files, fetched on another computer. Its name does not matter."""
    if not (name := name_of(content)):
        raise Problem(f"That is not one of the filter's two files, which are {' and '.join(LINKS)}")
    try:
        installed(name).parent.mkdir(parents=True, exist_ok=True)
        installed(name).write_bytes(content)
    except OSError as error:
        raise Problem(f"Cannot write to {data_folder()}: {error.strerror}.") from error
