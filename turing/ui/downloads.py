"""What a browser downloads: our files and Streamlit's, each compressed once and kept in memory.

Streamlit sends its own uncompressed, which is too much for a class on one access point.
"""

import gzip
import re
from collections.abc import Mapping
from functools import cache
from hashlib import sha256
from pathlib import Path

import streamlit
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, Response
from starlette.routing import Route

from turing.ui.markup import STATIC_FOLDERS, render, static

FRONTEND = Path(streamlit.__file__).with_name("static")
BUNDLE = FRONTEND / "static"
# Not from `mimetypes`: Windows may call scripts text/plain, which browsers refuse to run.
TEXT_TYPES = {".js": "text/javascript", ".css": "text/css"}
# Streamlit's names change with their content. Ours do not, and two releases must not mix.
CACHE_CONTROL = {"bundle": "public, max-age=31536000, immutable", "turing": "no-cache"}
OUR_HEAD = """<title>Turing Classroom</title>
<script type="module" src="/turing/streamlit.js"></script>
<link rel="stylesheet" href="/turing/streamlit.css">"""

packed: dict[Path, tuple[bytes, str]] = {}


@cache
def files() -> Mapping[str, Path]:
    """By address. Nothing else can be asked for."""
    ours = {f"/turing/{path.name}": path for each in STATIC_FOLDERS for path in each.glob("*.*")}
    theirs = (path for path in BUNDLE.rglob("*.*") if path.is_file())
    return ours | {f"/bundle/{path.relative_to(BUNDLE).as_posix()}": path for path in theirs}


def font_address() -> str:
    return next(address for address in files() if "SourceSansVF-Upright" in address)


def pack(path: Path) -> tuple[bytes, str]:
    content = path.read_bytes() if path.is_relative_to(BUNDLE) else static(path.name).encode()
    return gzip.compress(content, 6), f'"{sha256(content).hexdigest()[:16]}"'


async def file(request: Request) -> Response:
    if not (path := files().get(request.scope["path"])):
        return Response(status_code=404)
    headers = {"Cache-Control": CACHE_CONTROL[request.scope["path"].split("/")[1]]}
    if path.suffix not in TEXT_TYPES:
        return FileResponse(path, headers=headers)
    if path not in packed:
        packed[path] = await run_in_threadpool(pack, path)
    body, headers["ETag"] = packed[path]
    if request.headers.get("if-none-match") == headers["ETag"]:
        return Response(status_code=304, headers=headers)
    # Some web filters take this header off, so that they can read the answer.
    if "gzip" in request.headers.get("accept-encoding", ""):
        headers |= {"Content-Encoding": "gzip", "Vary": "Accept-Encoding"}
    else:
        body = gzip.decompress(body)
    return Response(body, headers=headers, media_type=TEXT_TYPES[path.suffix])


@cache
def streamlit_html() -> str:
    """Streamlit's own page, with our script before its own and words in place of a blank."""
    html = (FRONTEND / "index.html").read_text(encoding="utf-8")
    html = html.replace('"./static/', '"/bundle/').replace('"./favicon.png"', '"data:,"')
    body = f'<body><div id="root"></div>{render("loading", needs="lessons")}</body>'
    return re.sub(r"(?s)<body>.*</body>", lambda _: body, html).replace(
        "<title>Streamlit</title>", OUR_HEAD
    )


async def streamlit_page(_: Request) -> Response:
    return HTMLResponse(streamlit_html())


# The last takes every address of one word, so these come after all other routes.
ROUTES = [
    Route("/turing/{name}", file),
    Route("/bundle/{name:path}", file),
    Route("/{page}", streamlit_page),
]
