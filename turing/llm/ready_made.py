"""The default model's file, which Ollama's library does not have and Ollama cannot make."""

import hashlib
import os
import shutil
from dataclasses import dataclass
from pathlib import Path

import httpx

from turing.errors import Problem
from turing.llm.client import certificates
from turing.llm.sources import Progress

TIMEOUT_SECONDS = 30
ADVICE = "This computer may be offline, or the school may block Hugging Face."


@dataclass(frozen=True)
class ReadyMade:
    repository: str
    name: str
    size: int
    sha256: str

    @property
    def url(self) -> str:
        server = os.environ.get("HF_ENDPOINT") or "https://huggingface.co"
        return f"{server.rstrip('/')}/{self.repository}/resolve/main/{self.name}"


DEFAULT_FILE = ReadyMade(
    "bartowski/HuggingFaceTB_SmolLM3-3B-GGUF",
    "HuggingFaceTB_SmolLM3-3B-Q4_0.gguf",
    1_811_455_808,
    "1e0e56d458e6b6d5ea18d0e5fe598cca252450308f1648afab49984fceae47da",
)


def fetch(file: ReadyMade, folder: Path, progress: Progress) -> Path:
    """Exactly that file, in the folder. A download that broke off is resumed."""
    path = folder / file.name
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path.touch()
        # Ollama keeps a copy of its own, most likely on the same disk.
        if (needed := 2 * file.size - path.stat().st_size) > shutil.disk_usage(folder).free:
            raise Problem(f"The model needs {needed / 1e9:.1f} GB of free disk. Make room first.")
        if path.stat().st_size < file.size:
            download_rest(file, path, progress)
        progress("Checking the download", 0)
        with path.open("rb") as content:
            is_right = hashlib.file_digest(content, "sha256").hexdigest() == file.sha256
    except (httpx.HTTPError, httpx.InvalidURL, ValueError, ImportError) as error:
        reason = str(error).partition(" for url")[0][:200] or "no answer"
        raise Problem(f"The model could not be downloaded ({reason}). {ADVICE}") from error
    except OSError as error:
        raise Problem(f"The model could not be saved in {folder}: {error.strerror}.") from error
    if not is_right:
        path.unlink()
        raise Problem("The download is not the model's file, so it was deleted. Try again.")
    return path


def download_rest(file: ReadyMade, path: Path, progress: Progress) -> None:
    # Unlike a chat, a download should go through the school's proxy.
    with httpx.stream(
        "GET",
        file.url,
        headers={"Range": f"bytes={path.stat().st_size}-", "Accept-Encoding": "identity"},
        follow_redirects=True,
        timeout=TIMEOUT_SECONDS,
        verify=certificates(),
    ) as response:
        resumed = response.raise_for_status().status_code == httpx.codes.PARTIAL_CONTENT
        coming = file.size - (path.stat().st_size if resumed else 0)
        if int(response.headers.get("Content-Length", coming)) != coming:
            raise Problem(f"Something else arrived in place of the model. {ADVICE}")
        with path.open("ab" if resumed else "wb") as saved:
            for chunk in response.iter_bytes():
                saved.write(chunk)
                if saved.tell() > file.size:
                    break
                progress("Downloading the model", saved.tell() / file.size)
