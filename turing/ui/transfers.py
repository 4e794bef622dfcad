"""Downloads and uploads, which check the teacher's cookie.

Streamlit's own would not do: anyone who has a download's address can fetch it, and its upload
limit holds for students' browsers too.
"""

import re
from collections.abc import Callable
from datetime import date, datetime
from functools import partial
from typing import IO
from urllib.parse import quote, urlsplit

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from turing.classroom.filter import get_model
from turing.classroom.people.devices import identify
from turing.classroom.people.teacher import Teacher
from turing.classroom.records import backup, export
from turing.classroom.results.debrief import ALL, debrief
from turing.classroom.safeguarding import inbox
from turing.errors import Problem
from turing.ui.lifespan import school
from turing.ui.markup import render
from turing.ui.report import report_html
from turing.ui.web import COOKIE

RESTORED = "/settings?part=Records&restored=1"
TEACHERS_ONLY = "Only the teacher can do this."


def message(text: str, status: int) -> Response:
    return HTMLResponse(render("records_message", text=text), status)


def teacher_of(request: Request) -> Teacher:
    device = request.cookies.get(COOKIE, "")
    return Teacher(school(), device, request.path_params.get("class_id", 0))


def download(make: Callable[[Request, Teacher], Response]) -> Callable[[Request], Response]:
    def endpoint(request: Request) -> Response:
        teacher = teacher_of(request)
        if not identify(school(), teacher.device).teacher:
            return message(TEACHERS_ONLY, 403)
        try:
            return make(request, teacher)
        except Problem as problem:
            return message(str(problem), 400)

    return endpoint


def attachment(content: bytes, title: str, ending: str) -> Response:
    words = "-".join(re.findall(r"\w+", title))
    name = quote(f"{words}-{date.fromtimestamp(school().clock())}.{ending}")
    headers = {
        "Content-Disposition": f"attachment; filename*=utf-8''{name}",
        "Cache-Control": "no-store",
    }
    return Response(content, headers=headers, media_type="application/octet-stream")


def class_file(request: Request, teacher: Teacher) -> Response:
    ending, names = request.path_params["ending"], "names" in request.query_params
    teacher.require_own_computer()
    if ending == "zip":
        content = export.zipped_csv(teacher, names)
    elif ending == "json":
        content = export.class_json(teacher, names)
    elif ending == "html":
        content = report_html(debrief(teacher)).encode()
    else:
        raise Problem("There is no such file.")
    return attachment(content, f"turing {teacher.school_class.name}", ending)


def report(request: Request, teacher: Teacher) -> Response:
    return HTMLResponse(report_html(debrief(teacher, request.query_params.get("span", ALL))))


def incident(request: Request, teacher: Teacher) -> Response:
    alert = inbox.alert_by_id(teacher, request.path_params["alert_id"])
    when = f"{datetime.fromtimestamp(alert.row.at):%A %d %B %Y at %H:%M}"
    chat = inbox.chat_around(teacher.school, alert.row)
    return HTMLResponse(render("incident", alert=alert, when=when, chat=chat))


def backup_file(_: Request, teacher: Teacher) -> Response:
    return attachment(backup.make_backup(teacher), "turing backup", "db")


async def take_in(
    action: Callable[[Teacher, IO[bytes]], None], then: str, request: Request
) -> Response:
    """Nothing of the body is read until the sender and its size have been checked."""
    device, headers = request.cookies.get(COOKIE, ""), request.headers
    # Cookies ignore ports, so another program's page on this computer would send ours too.
    from_here = urlsplit(headers.get("origin", "")).netloc == headers.get("host")
    if not from_here or not identify(school(), device).teacher:
        return message(TEACHERS_ONLY, 403)
    size = headers.get("content-length", "")
    if not size.isdecimal() or int(size) > backup.MAX_MEGABYTES * 1_000_000:
        return message(f"That file can be at most {backup.MAX_MEGABYTES} MB.", 413)
    async with request.form(max_files=1, max_fields=1) as form:
        file = form.get("backup")
        if not isinstance(file, UploadFile) or not form.get("sure"):
            return message("Choose a backup file, and tick the box.", 400)
        try:
            await run_in_threadpool(action, teacher_of(request), file.file)
        except Problem as problem:
            return message(str(problem), 400)
    return RedirectResponse(then, 303)


async def filter_files(request: Request) -> Response:
    """Only the very files that the filter expects are taken, whoever's page sent them."""
    if not identify(school(), request.cookies.get(COOKIE, "")).teacher:
        return message(TEACHERS_ONLY, 403)
    async with request.form(max_files=2) as form:
        files = [await each.read() for each in form.getlist("file") if isinstance(each, UploadFile)]
    try:
        await run_in_threadpool(get_model, *files)
    except Problem as problem:
        return message(str(problem), 400)
    return RedirectResponse("/safety", 303)


ROUTES = [
    Route("/download/class-{class_id:int}.{ending}", download(class_file)),
    Route("/download/backup.db", download(backup_file)),
    Route("/report/{class_id:int}", download(report)),
    Route("/incident/{alert_id:int}", download(incident)),
    Route("/filter-files", filter_files, methods=["POST"], max_body_size=30_000_000),
    Route("/restore", partial(take_in, backup.restore, RESTORED), methods=["POST"]),
]
