"""A stand-in for Ollama on a loopback port, which can be told to misbehave.

    with FakeOllama() as fake:
        monkeypatch.setenv("OLLAMA_HOST", fake.host)
        fake.mode = "hang"

`python fake_ollama.py serve` acts as the installed program, listening at OLLAMA_HOST.
"""

import hashlib
import json
import math
import os
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

MODES = {
    "ok": "answers with `reply`",
    "hang": "lists its models but never generates",
    "drip": "generates a space at a time, for ever",
    "loop": "gives up on a model that keeps repeating itself, and never says done",
    "die": "drops the connection halfway through an answer or a download",
    "error": "answers with status 500",
    "empty": "generates nothing",
    "think": "thinks aloud before `reply`",
    "muse": "thinks aloud, with no tags, when asked through its template",
    "cloud": "marks every model as served by another company",
    "stranger": "is some other web server",
    "blocked": "cannot reach the library",
}


class FakeOllama:
    def __init__(self, mode="ok", models=("smollm2:1.7b",), port=0):
        self.mode = mode
        self.models = list(models)
        """Names with "embed" in them cannot chat."""
        self.sizes = {}
        self.library = ["smollm2:1.7b", "smollm2:360m"]
        self.reply = "i had pasta"
        """Text, or a function from the request's JSON to text."""
        self.odds = {}
        """Each token's chance at the first step, or a function from the request's JSON to that.
        Empty is a server too old to give log-probabilities."""
        self.requests = []
        """The JSON of each request to generate text."""
        self.loads = []
        self.created = {}
        self.blobs = set()
        self.version = "0.24.0"
        self.file = b""
        """What it gives for any file on Hugging Face, when it is HF_ENDPOINT too."""
        self.ranges = []
        self.port = port

    @property
    def host(self):
        return f"127.0.0.1:{self.port}"

    def start(self):
        """After `stop`, listens on the same port again."""
        self.stopped = threading.Event()
        self.server = ThreadingHTTPServer(("127.0.0.1", self.port), Handler)
        self.server.fake = self
        self.port = self.server.server_port
        threading.Thread(target=self.server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def stop(self):
        self.stopped.set()
        self.server.shutdown()
        self.server.server_close()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def answer(self):
        self.fake = self.server.fake
        assert self.fake.mode in MODES
        body = self.body()
        with suppress(ConnectionError):
            if self.fake.mode == "stranger":
                self.send("<html>Hello</html>")
            elif "/resolve/" in self.path:
                self.file()
            elif self.path.startswith("/api/blobs/"):
                self.blob(self.path.rpartition("/")[2], body)
            else:
                getattr(self, self.path.removeprefix("/api/"))(json.loads(body or "{}"))

    do_GET = do_POST = do_HEAD = answer

    def body(self):
        if self.headers["Transfer-Encoding"] != "chunked":
            return self.rfile.read(int(self.headers["Content-Length"] or 0))
        body = b""
        while size := int(self.rfile.readline(), 16):
            body += self.rfile.read(size + 2)[:-2]
        self.rfile.readline()
        return body

    def send(self, *lines, status=200, missing=0):
        body = "".join(json.dumps(line) + "\n" for line in lines).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(body) + missing))
        self.end_headers()
        self.wfile.write(body)

    def version(self, _):
        self.send({"version": self.fake.version})

    def file(self):
        self.fake.ranges.append(start := int(self.headers["Range"][len("bytes=") : -1]))
        rest = self.fake.file[start:]
        self.send_response(206 if rest else 403)
        self.send_header("Content-Length", str(len(rest)))
        self.end_headers()
        self.wfile.write(rest[: len(rest) // 2] if self.fake.mode == "die" else rest)

    def tags(self, _):
        cloud = {"remote_host": "https://cloud.example"} if self.fake.mode == "cloud" else {}
        sizes = {name: self.fake.sizes.get(name, 10**9) for name in self.fake.models}
        self.send({"models": [{"name": n, "size": size, **cloud} for n, size in sizes.items()]})

    def show(self, request):
        can = "embedding" if "embed" in request["model"] else "completion"
        template = self.fake.created.get(request["model"], {}).get("template", "{{ .Prompt }}")
        details = {"family": request["model"].partition(":")[0]}
        self.send(
            {"capabilities": [can], "model_info": {}, "template": template, "details": details}
        )

    def generate(self, request):
        fake, mode = self.fake, self.fake.mode
        (fake.requests if request.get("prompt") else fake.loads).append(request)
        if request["model"] not in fake.models:
            self.send({"error": f"model '{request['model']}' not found"}, status=404)
        elif mode in ("hang", "drip"):
            self.stall(mode)
        elif mode == "die":
            self.send({"response": "i ha", "done": False}, missing=100)
        elif mode == "loop":
            self.send({"response": " hey" * 31, "done": False})
        elif mode == "error":
            self.send({"error": "model runner has unexpectedly stopped"}, status=500)
        elif not request.get("prompt"):
            self.send({"response": "", "done": True, "done_reason": "load"})
        else:
            self.complete(request)

    def stall(self, mode):
        """Until the mode changes, when the connection is dropped."""
        if mode == "drip":
            self.send(missing=10**6)
        while self.fake.mode == mode and not self.fake.stopped.wait(0.02):
            self.wfile.write(b" " if mode == "drip" else b"")

    def complete(self, request):
        """A word stands for a token."""
        fake, options = self.fake, request["options"]
        read = len(request["prompt"].split())
        if read > options["num_ctx"] and request.get("truncate") is False:
            self.send({"error": "the input length exceeds the context length"}, status=400)
            return
        text = fake.reply(request) if callable(fake.reply) else fake.reply
        words, limit = text.split(" "), options["num_predict"]
        text = " ".join(words[:limit])
        text = {"empty": "", "think": f"<think>Be a pupil.</think> {text}"}.get(fake.mode, text)
        if fake.mode == "muse" and not request.get("raw"):
            text = "Okay, the user wants a greeting"
        reason = "length" if len(words) > limit else "stop"
        answer = {"response": text, "done": True, "done_reason": reason, "prompt_eval_count": read}
        odds = fake.odds(request) if callable(fake.odds) else fake.odds
        if odds and request.get("logprobs"):
            top = [{"token": token, "logprob": math.log(chance)} for token, chance in odds.items()]
            top.sort(key=lambda each: -each["logprob"])
            answer["logprobs"] = [{**top[0], "top_logprobs": top[: request["top_logprobs"]]}]
        self.send(answer)

    def pull(self, request):
        steps = [{"digest": "sha256:1", "total": 100, "completed": n} for n in (0, 50, 100)]
        if self.fake.mode == "blocked":
            self.send({"error": "pull model manifest: dial tcp: i/o timeout"})
        elif request["model"] not in self.fake.library:
            self.send({"error": "pull model manifest: file does not exist"})
        elif self.fake.mode == "die":
            self.send(*steps[:2])
        else:
            self.fake.models.append(request["model"])
            self.send({"status": "pulling manifest"}, *steps, {"status": "success"})

    def blob(self, digest, body):
        if self.command == "POST" and digest == f"sha256:{hashlib.sha256(body).hexdigest()}":
            self.fake.blobs.add(digest)
        self.send(status=200 if digest in self.fake.blobs else 404)

    def create(self, request):
        if self.fake.mode == "error" or not set(request["files"].values()) <= self.fake.blobs:
            self.send({"error": "unsupported architecture"})
        else:
            self.fake.created[request["model"]] = request
            self.fake.models.append(request["model"])
            self.send({"status": "converting model"}, {"status": "success"})


if __name__ == "__main__":
    with FakeOllama(port=int(os.environ["OLLAMA_HOST"].rpartition(":")[2])) as installed:
        installed.stopped.wait(120)
