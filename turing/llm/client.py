"""Calls to one Ollama server. Each has a deadline and raises nothing but ModelError."""

import asyncio
import functools
import math
import re
import ssl
import threading
import time
from collections.abc import Callable, Coroutine, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

import httpx
import truststore

from turing.llm.address import Unreachable
from turing.llm.library import ollama
from turing.llm.request import Completion, ModelError, Request, Token, letters_in
from turing.llm.settings import is_cloud

T = TypeVar("T")

# The same in every request, because changing it reloads the model.
CONTEXT_TOKENS = 2048
KEEP_LOADED = "5m"

ANSWER_SECONDS = 10.0
LOAD_SECONDS = 180.0
# A reply may take ANSWER_SECONDS plus the time to read and write at these crawling speeds.
SLOWEST_LETTERS_READ, SLOWEST_TOKENS_WRITTEN = 60, 2

# Typed by a student, <|im_end|>, </s> or [INST] would steer the model as a real control token.
CONTROL_TOKEN = re.compile(r"<(?=[|｜]|/?[a-z_]+\|?>)|\[(?=/?(?:INST|SYSTEM_PROMPT)\])")
# Some templates open the tag themselves, and a thought that was cut off is never closed.
THINKING = re.compile(r"^.*</think(?:ing)?>\s*|<think(?:ing)?>.*", re.DOTALL | re.IGNORECASE)
# How reasoning with no tags at all gives itself away.
MUSING = re.compile(r"\bthe user\b|thinking process", re.IGNORECASE)
GREETING = Request("Say hello.", raw=False, temperature=0, max_tokens=16, stop=())


class ThinksAloud(ModelError):
    """The model reasons in front of the reader, though told not to. Trying again will not help."""


class TooLong(ModelError):
    """The prompt does not fit. The server is not at fault."""


class Session(ollama.AsyncClient):
    """Adds the parts of Ollama's API that the package leaves out."""

    async def tags(self) -> Any:
        """Unlike `list`, keeps the `remote_host` that marks a cloud model."""
        return (await self._client.get("/api/tags")).raise_for_status().json()["models"]

    async def version(self) -> Any:
        return (await self._client.get("/api/version")).raise_for_status().json()["version"]

    async def _request(self, *args: Any, **kwargs: Any) -> Any:
        if "/api/generate" in args:
            # Otherwise an overlong prompt silently loses its beginning.
            kwargs["json"]["truncate"] = False
        return await super()._request(*args, **kwargs)


@functools.cache
def certificates() -> ssl.SSLContext:
    """The system's, which has the one with which a school inspects its traffic."""
    return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def direct() -> dict[str, Any]:
    """Client options under which neither a proxy nor a redirect can carry a chat elsewhere."""
    return {"trust_env": False, "follow_redirects": False, "verify": certificates()}


@contextmanager
def plain_errors(url: str) -> Iterator[None]:
    try:
        yield
    except (ConnectionError, httpx.ConnectError, httpx.ConnectTimeout) as error:
        raise Unreachable(f"Ollama is not running at {url}.") from error
    except (TimeoutError, httpx.TimeoutException) as error:
        raise ModelError("Ollama took too long to answer.") from error
    except httpx.TransportError as error:
        raise ModelError("Ollama stopped in the middle of an answer.") from error
    except ollama.ResponseError as error:
        kind = TooLong if "exceeds the" in str(error.error) else ModelError
        raise kind(f"Ollama said: {str(error.error)[:300].rstrip('. ')}.") from error
    except (httpx.HTTPError, ValueError, TypeError, KeyError, AttributeError) as error:
        raise ModelError(f"The program at {url} does not answer as Ollama does.") from error


def run(call: Coroutine[Any, Any, T]) -> T:
    """`asyncio.run` refuses a thread that has an event loop already, as a notebook's has."""
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return asyncio.run(call)
    thread = ThreadPoolExecutor(1)
    result = thread.submit(asyncio.run, call)
    thread.shutdown(wait=False)  # So that the notebook's Stop button need not wait for the model.
    return result.result()


def defused(text: str) -> str:
    return CONTROL_TOKEN.sub(r"\g<0> ", text.encode(errors="replace").decode())


def tokens_of(answer: ollama.GenerateResponse) -> tuple[Token, ...]:
    def chance(logprob: float) -> float:
        return math.exp(min(logprob, 0))

    return tuple(
        Token(
            step.token,
            chance(step.logprob),
            tuple((other.token, chance(other.logprob)) for other in step.top_logprobs or ()),
        )
        for step in answer.logprobs or ()
    )


class Client:
    def __init__(self, url: str, stopping: threading.Event | None = None) -> None:
        """Setting `stopping` breaks off any call."""
        self.url = url
        self.stopping = stopping or threading.Event()
        self._openings: dict[str, str] = {}

    def local_models(self) -> dict[str, int]:
        """The size in bytes of each model that runs on the server itself."""
        tags = self._call(ANSWER_SECONDS, Session.tags)
        with plain_errors(self.url):
            return {
                str(tag["name"]): int(tag["size"])
                for tag in tags or ()
                if not (tag.get("remote_host") or tag.get("remote_model") or is_cloud(tag["name"]))
            }

    def version(self) -> tuple[int, ...]:
        return tuple(map(int, re.findall(r"\d+", str(self._call(ANSWER_SECONDS, Session.version)))))

    def describe(self, model: str) -> ollama.ShowResponse:
        return self._call(ANSWER_SECONDS, lambda session: session.show(model))

    def chat_models(self, can_chat: dict[tuple[str, int], bool]) -> dict[str, int]:
        """Leaves out those that only make embeddings. `can_chat` keeps what is found out."""
        models = self.local_models().items()
        for name, size in models - can_chat.keys():
            with suppress(ModelError):  # One damaged model must not hide the others.
                abilities = self.describe(name).capabilities
                can_chat[name, size] = not abilities or "completion" in abilities
        return dict(model for model in models if can_chat.get(model, True))

    def load(self, model: str) -> None:
        """Bring the model into memory, or keep it there, without disturbing its prompt cache."""
        options = {"num_ctx": CONTEXT_TOKENS}
        self._call(
            LOAD_SECONDS,
            lambda session: session.generate(model, options=options, keep_alive=KEEP_LOADED),
        )

    def try_out(self, model: str) -> None:
        counting = Request("one, two, three, four,", temperature=0, max_tokens=4, stop=())
        # The first answer may still be reading the model from the disk.
        if not self.generate(model, counting, extra_seconds=LOAD_SECONDS / 3).text.strip():
            raise ModelError("The model answers with nothing.")
        # Only its chat template sets a model thinking.
        hello = self.generate(model, GREETING)
        if MUSING.search(hello.text) or not (hello.text.strip() or hello.finished):
            raise ThinksAloud(f"{model} thinks aloud before it answers, so it cannot play a bot.")

    def opening(self, model: str) -> str:
        """Gemma 4 needs a token to begin with, which Ollama adds only through its template."""
        if model not in self._openings:
            details = self.describe(model).details
            self._openings[model] = "<bos>" if details and details.family == "gemma4" else ""
        return self._openings[model]

    def asking_any_model(self, request: Request) -> Completion:
        """Ask the model that the request names, which may have to be loaded first."""
        assert request.model
        return self.generate(request.model, request, extra_seconds=LOAD_SECONDS)

    def generate(self, model: str, request: Request, extra_seconds: float = 0) -> Completion:
        options = {
            "num_ctx": CONTEXT_TOKENS,
            "num_predict": request.max_tokens,
            "seed": request.seed % 2**31,
            "temperature": request.temperature,
            "stop": list(request.stop) or None,
            "top_p": request.top_p,
            "top_k": request.top_k,
            "min_p": request.min_p,
            "repeat_penalty": request.repeat_penalty,
        }
        system = "" if request.raw else defused(request.system)
        reading = letters_in(system + request.prompt) / SLOWEST_LETTERS_READ
        opening = self.opening(model) if request.raw else ""
        started = time.monotonic()
        answer = self._call(
            ANSWER_SECONDS + extra_seconds + reading + request.max_tokens / SLOWEST_TOKENS_WRITTEN,
            lambda session: session.generate(
                model,
                opening + defused(request.prompt),
                system=system,
                raw=request.raw,
                think=False,
                logprobs=bool(request.alternatives) or None,
                top_logprobs=request.alternatives or None,
                options={name: value for name, value in options.items() if value is not None},
                keep_alive=KEEP_LOADED,
            ),
        )
        # Ollama also stops short, with the text so far, when a model keeps repeating one token.
        if not answer.done and not answer.response:
            raise ModelError("Ollama stopped in the middle of an answer.")
        prompt_tokens = answer.prompt_eval_count or 0
        if prompt_tokens >= CONTEXT_TOKENS:  # Older servers ignore `truncate`.
            raise TooLong("The prompt is longer than the model can read.")
        return Completion(
            text=THINKING.sub("", answer.response or ""),
            model=model,
            finished=bool(answer.done) and answer.done_reason != "length",
            seconds=time.monotonic() - started,
            prompt_tokens=prompt_tokens,
            tokens=tokens_of(answer),
        )

    def _call(self, seconds: float, call: Callable[[Session], Coroutine[Any, Any, T]]) -> T:
        # A socket timeout starts again with each byte, so a dripping server would never trip it.
        # Cancelling a task closes the connection, which also makes Ollama drop the work.
        async def within_deadline() -> T:
            deadline = time.monotonic() + seconds
            timeout = httpx.Timeout(None, connect=ANSWER_SECONDS / 2)
            async with Session(self.url, timeout=timeout, **direct()) as session:
                task = asyncio.create_task(call(session))
                while time.monotonic() < deadline and not self.stopping.is_set():
                    await asyncio.wait([task], timeout=0.1)
                    if task.done():
                        return task.result()
                task.cancel()
                with suppress(asyncio.CancelledError):
                    await task
            raise ModelError("The model was stopped.") if self.stopping.is_set() else TimeoutError

        with plain_errors(self.url):
            return run(within_deadline())
