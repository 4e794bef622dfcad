"""What leaves the app about students: login cards, marks, one student's record, a whole class."""

from functools import partial

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from turing.classroom.people.classes import roster
from turing.classroom.people.teacher import Teacher
from turing.classroom.records import class_file, work
from turing.classroom.results.gradebook import gradebook, gradebook_csv
from turing.store.tables import Standing
from turing.ui.markup import render
from turing.ui.transfers import attachment, download, take_in


def login_cards(request: Request, teacher: Teacher) -> Response:
    one = request.query_params.get("student")
    everyone = (m.student for m in roster(teacher) if m.student.standing is not Standing.REMOVED)
    students = [student for student in everyone if one in (None, str(student.id))]
    return HTMLResponse(render("login_cards", school_class=teacher.school_class, students=students))


def student_pages(_: Request, teacher: Teacher) -> Response:
    page = render("student_pages", school_class=teacher.school_class, book=gradebook(teacher))
    return HTMLResponse(page)


def marks_file(_: Request, teacher: Teacher) -> Response:
    return attachment(gradebook_csv(teacher), f"marks {teacher.school_class.name}", "csv")


def record_file(request: Request, teacher: Teacher) -> Response:
    safety = "safety" in request.query_params
    record = work.student_record(teacher, request.path_params["student_id"], safety)
    about = {"school_class": teacher.school_class, "book": gradebook(teacher), "safety": safety}
    page = render("student_record", record=record, **about)
    return attachment(page.encode(), f"record {record.student.name}", "html")


def saved_class(_: Request, teacher: Teacher) -> Response:
    return attachment(class_file.save_class(teacher), teacher.school_class.name, "turing-class")


ROUTES = [
    Route("/login-cards/{class_id:int}", download(login_cards)),
    Route("/marks/{class_id:int}", download(student_pages)),
    Route("/download/marks-{class_id:int}.csv", download(marks_file)),
    Route("/download/record-{class_id:int}-{student_id:int}.html", download(record_file)),
    Route("/download/whole-class-{class_id:int}", download(saved_class)),
    Route(
        "/open-class", partial(take_in, class_file.open_class_file, "/students"), methods=["POST"]
    ),
]
