"""Put a model into Ollama: from its library, or from files. Works on another computer too."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import httpx

from turing.errors import Problem
from turing.llm.address import Unreachable
from turing.llm.client import ANSWER_SECONDS, Client, direct, plain_errors
from turing.llm.library import ollama
from turing.llm.request import ModelError
from turing.llm.settings import check_model_name, full_name
from turing.llm.sources import Progress, model_files
from turing.llm.templates import ChatFormat, chat_format

# Converting a large model on a slow disk sends no news for many minutes.
TIMEOUT = httpx.Timeout(1800, connect=ANSWER_SECONDS)
# On a processor, this reads prompts faster than the smaller q4_K_M.
QUANTIZATION = "q8_0"
NO_CONVERTER_FROM = 0, 30
"""The version of Ollama from which only GGUF files can be imported."""
CHUNK_BYTES = 1 << 20


def pull(client: Client, name: str, progress: Progress) -> None:
    """Download from Ollama's library. A download that broke off is resumed."""
    check_model_name(name)
    layers: dict[str, tuple[int, int]] = {}
    try:
        with session(client) as api:
            for news in api.pull(name, stream=True):
                if news.digest and news.total:
                    layers[news.digest] = news.completed or 0, news.total
                done, total = (sum(layer[i] for layer in layers.values()) for i in (0, 1))
                progress(f"Downloading {name}", done / (total or 1))
                if news.status == "success":
                    break
            else:
                raise ModelError("Ollama stopped before the end.")
    except Unreachable:
        raise
    except ModelError as error:
        if "file does not exist" in str(error):
            raise Problem(f"There is no {name} in Ollama's library. Check the name.") from error
        raise Problem(
            f"{name} could not be downloaded. {error} Try again. If the school blocks Ollama's "
            "library, use `turing model import` with a GGUF file or a Hugging Face repository."
        ) from error
    if full_name(name) not in map(full_name, client.local_models()):
        raise Problem(f"{name} is a cloud model. It will not be used: chats stay in the school.")


def import_model(
    client: Client, source: str, name: str, progress: Progress, chat: ChatFormat | None = None
) -> bool:
    """Import a GGUF file, a folder or a Hugging Face repository. False if it has no chat format."""
    check_model_name(name)
    try:
        files = model_files(source, progress, converts=client.version() < NO_CONVERTER_FROM)
        chat = chat or chat_format(files)
        digests = {file.name: upload(client, file, progress) for file in files}
    except OSError as error:
        raise Problem(f"{source} could not be read: {error.strerror or error}.") from error
    fraction = 0.0
    try:
        with session(client) as api:
            for news in api.create(
                name,
                files=digests,
                quantize=None if files[0].suffix.lower() == ".gguf" else QUANTIZATION,
                template=chat.template if chat else None,
                parameters={"stop": list(chat.stop)} if chat else None,
                stream=True,
            ):
                fraction = max(fraction, (news.completed or 0) / (news.total or 1))
                progress(f"Preparing {name}", fraction)
                if news.status == "success":
                    break
            else:
                raise ModelError("Ollama stopped before the end.")
    except ModelError as error:
        raise Problem(
            f"{source} could not be imported. {error} Check that the disk has room, "
            "or try a GGUF file of the same model."
        ) from error
    # Ollama recognises some chat formats that we do not.
    return (client.describe(name).template or "{{ .Prompt }}").strip() != "{{ .Prompt }}"


@contextmanager
def session(client: Client) -> Iterator[ollama.Client]:
    with plain_errors(client.url), ollama.Client(client.url, timeout=TIMEOUT, **direct()) as api:
        yield api


def upload(client: Client, file: Path, progress: Progress) -> str:
    """Like the package's `create_blob`, but with progress, and sending only what is missing."""
    size = file.stat().st_size

    def chunks(status: str) -> Iterator[bytes]:
        with file.open("rb") as stream:
            while chunk := stream.read(CHUNK_BYTES):
                if size > 20 * CHUNK_BYTES:
                    progress(status, stream.tell() / size)
                yield chunk

    checksum = hashlib.sha256()
    for chunk in chunks(f"Checking {file.name}"):
        checksum.update(chunk)
    digest = f"sha256:{checksum.hexdigest()}"
    url = f"{client.url}/api/blobs/{digest}"
    with plain_errors(client.url), httpx.Client(timeout=TIMEOUT, **direct()) as http:
        if not http.head(url).is_success:
            answer = http.post(url, content=chunks(f"Copying {file.name} to Ollama"))
            if not answer.is_success:
                raise ollama.ResponseError(answer.text, answer.status_code)
    return digest
