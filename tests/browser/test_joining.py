"""Getting in, on slow Wi-Fi and on browsers that lack something."""

import httpx
from playwright.sync_api import expect

from tests.browser.driving import Student

SIZES = """() => [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]
    .reduce((sum, each) => sum + each.transferSize, 0)"""  # noqa: E501
# iOS 15 reads the room's scripts, and not Streamlit's.
OLD_IOS = """window.Function = new Proxy(Function, { construct(native, [source]) {
    return new native(source.replace("static {}", "static ?")) } })"""


def downloaded(student):
    student.page.evaluate("document.fonts.ready")
    return student.page.evaluate(SIZES)


def test_joining_takes_little_wifi_and_survives_mistakes(arrive, teacher):
    student = arrive(Student)
    student.open("/?code=WRONG1")
    student.page.get_by_label("Your name").fill("Will")
    student.screenshot("join")
    student.check_access()
    student.button("Join").click()
    student.sees("No class has that code")
    student.page.get_by_label("Class code").fill(teacher.code)
    student.context.set_offline(True)
    student.button("Join").click()
    student.sees("did not answer")
    student.context.set_offline(False)
    student.button("Join").dblclick()
    student.sees("You're in")
    assert teacher.app.query("SELECT name FROM student") == [("Will",)]
    sizes = {"joining": downloaded(student)}
    student.open()
    student.sees("You're in")
    sizes["coming back"] = downloaded(student)
    student.open("/lessons")
    student.sees("Lessons")
    student.settle()
    sizes["the lessons"] = downloaded(student)
    print(sizes)
    assert 0 < sizes["coming back"] < 20_000
    assert sizes["joining"] + sizes["the lessons"] < 1_300_000

    with httpx.Client(base_url=f"http://127.0.0.1:{teacher.app.port}", trust_env=False) as web:
        move = {"class_code": teacher.code, "name": "Mark"}
        assert "Allow cookies" in web.post("/join/join", json=move).json()["problem"]
        web.get("/")
        other_site = {"Origin": "http://127.0.0.1:1"}
        assert web.post("/join/join", json=move, headers=other_site).status_code == 403
        assert web.post("/join/join", json=move | {"name": "x" * 5000}).status_code == 413
        assert web.post("/join/join", content=b"\xff").status_code == 400
        unpacked = web.get("/turing/stay.js", headers={"Accept-Encoding": "identity"})
        assert "content-encoding" not in unpacked.headers
        assert unpacked.text == web.get("/turing/stay.js").text


def test_no_browser_gets_a_blank_page(browser, app, arrive, teacher):
    old = arrive(Student)
    old.context.add_init_script(OLD_IOS)
    old.context.route("**/bundle/js/**", lambda route: route.abort())
    old.join(teacher.code, "Old iPad")
    old.sees("too old for the lessons")
    old.open("/lessons")
    old.sees("too old for this page, but it can play")
    old.open("/check")
    old.sees("can play, but its browser is too old for the lessons")

    old.context.add_init_script("delete window.HTMLDialogElement")
    for path in ("/", "/lessons", "/check"):
        old.open(path)
        old.sees("This browser is too old")
        expect(old.page.get_by_text("can play").filter(visible=True)).to_have_count(0)

    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        for path in ("/", "/lessons"):
            page.goto(app.url + path)
            assert "needs JavaScript" in page.inner_text("body")

    filtered = arrive(Student)
    filtered.page.clock.install()
    filtered.page.route_web_socket("**/room", lambda socket: None)
    filtered.open()
    filtered.sees("Connecting")
    filtered.page.clock.fast_forward(9000)
    filtered.sees("No connection yet")
