"""A teacher's week: a class list, a login card, marking, the quiz, and marks that leave the app."""

from playwright.sync_api import expect

from tests.browser.driving import Student, wait_until
from turing.learning.unit.lessons import lessons
from turing.learning.unit.quiz import quiz

OTHERS = [f'"Pupil{letter}, Ari";9B' for letter in "abcdefghijklmnopqrstuvwxyz"]
LIST = "\n".join(
    ["Class 9B;", "Name;Form", "Müller, Zoë;9B", "![x](http://x.test) *Will*;9B", *OTHERS]
)
ANSWER = "It finds a <b>keyword</b> and turns my words around"
VOICES = """window.spoken = [];
    speechSynthesis.getVoices = () => [{ lang: "en-GB", localService: true }];
    window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text } };
    speechSynthesis.speak = (words) => spoken.push(words.text);"""


def download(person, label):
    with person.page.expect_download() as started:
        person.go(label)
    return started.value.path()


def choose(teacher, label, name):
    """A long list draws only the options that are in view, and any scrolling closes it."""
    box = teacher.page.get_by_role("combobox", name=label)
    teacher.settle()
    box.evaluate("box => box.scrollIntoView({ block: 'center' })")
    teacher.settle()
    box.fill(name)
    teacher.page.get_by_role("option", name=name).click()
    teacher.settle()


def test_from_a_class_list_to_a_gradebook(app, arrive, teacher):
    page = teacher.page
    teacher.go("Students")
    page.get_by_text("Add a class list").click()
    file = {"name": "9B.csv", "mimeType": "text/csv", "buffer": LIST.encode("utf-8-sig")}
    page.locator("input[type=file]").set_input_files(file)
    teacher.settle()
    teacher.button("Preview").click()
    teacher.sees("Zoë Müller")
    teacher.screenshot("list-preview")
    teacher.button("Add 28 students").dblclick()
    expect(page.locator(".list tbody tr")).to_have_count(28)
    choose(teacher, "Student", "Zoë Müller")
    page.get_by_text("Suggested questions to tap").click()
    teacher.settle()
    teacher.screenshot("class-list")
    teacher.open("/login-cards/1")
    teacher.screenshot("login-cards")
    card = page.locator("section", has_text="Zoë Müller").locator("li").all_inner_texts()

    zoe = arrive(Student)
    zoe.context.add_init_script(VOICES)
    zoe.open(f"/?code={teacher.code}")
    zoe.page.get_by_label("Your name").fill("zo")
    zoe.button("Join").click()
    for picture in reversed(card):
        zoe.button(picture.split()[-1]).click()
    zoe.sees("do not go together")
    zoe.screenshot("secret-pictures")
    zoe.check_access()
    for picture in card:
        zoe.button(picture.split()[-1]).dblclick()
    zoe.sees("You're in, Zoë Müller")
    zoe.screenshot("waiting-with-pictures")

    number = next(n for n, step in enumerate(lessons()["eliza"].steps, 1) if step.reflection)
    task = lessons()["eliza"].steps[number - 1].reflection.key
    zoe.open(step := f"/lessons?lesson=eliza&step={number}")
    for text, reply in (("idk", "try a whole sentence"), (ANSWER, "Saved. Compare it")):
        zoe.page.get_by_label("Your answer").fill(text)
        zoe.button("Save my answer").click()
        zoe.sees(reply)
    app.query(
        "INSERT INTO progress (student_id, lesson, task, done, tries, text, comment, at) "
        "SELECT s.id, lesson, task, 1, tries, text, '', at FROM student s, progress "
        "WHERE s.id != student_id AND task = ?",
        task,
    )
    teacher.open("/students?part=Marking")
    answers = page.locator("[class*=st-key-answer-]")
    expect(answers.get_by_role("radio")).to_have_count(28 * 3)
    teacher.settle()
    for place in range(28):
        answers.nth(place).get_by_role("radio", name=str(place % 2), exact=True).click()
    marks = "SELECT count(mark), sum(mark) FROM progress"
    wait_until(lambda: app.query(marks) == [(28, 14)], 30)
    answers.filter(has_text="Zoë").get_by_role("button", name="Comment").click()
    page.get_by_label("Your comment").filter(visible=True).fill("Which *keyword*?")
    teacher.button("Save comment").filter(visible=True).click()
    teacher.sees("💬 Which *keyword*?")
    teacher.check_access()
    page.get_by_test_id("stMain").evaluate("main => main.scrollTo(0, 0)")
    teacher.screenshot("marking")

    zoe.open(step)
    zoe.sees("1 out of 2")
    zoe.sees("Which *keyword*?")
    zoe.page.locator(".feedback").scroll_into_view_if_needed()
    zoe.screenshot("feedback")
    zoe.open("/lessons?lesson=eliza&step=3")
    zoe.page.locator(".term").first.click()
    expect(zoe.page.locator(".meaning")).to_be_visible()
    zoe.page.get_by_role("button", name="Read aloud").click()
    assert zoe.page.evaluate("spoken")[0] == lessons()["eliza"].steps[2].title
    zoe.page.get_by_role("button", name="Text size").click()
    zoe.check_access()
    zoe.screenshot("reading-aids")

    teacher.page.get_by_role("radio", name="Quiz", exact=True).click()
    page.get_by_text("The quiz is open").click()
    zoe.open("/lessons")
    expect(zoe.page.locator("html")).to_have_css("font-size", "21px")
    zoe.button("Take the quiz").click()
    for question, right in zip(quiz().values(), (True, False), strict=False):
        zoe.button(next(each.text for each in question.choices if each.right == right)).click()
    zoe.sees("Question 3 of")
    zoe.screenshot("quiz")
    page.get_by_text("The quiz is open").click()
    zoe.sees("You got 1 out of")
    zoe.screenshot("quiz-result")
    teacher.sees("Commonest misconceptions")
    teacher.screenshot("quiz-class")

    page.get_by_role("radio", name="On paper", exact=True).click()
    page.get_by_label("Name of the work").fill("Poster")
    page.get_by_label("Zoë Müller").fill("7.5")
    teacher.screenshot("on-paper")
    teacher.button("Save marks").click()
    teacher.sees("The marks are in the gradebook")
    page.get_by_role("radio", name="Gradebook", exact=True).click()
    expect(page.locator(".gradebook tr", has_text="Zoë")).to_contain_text("7.5/10")
    teacher.check_access()
    teacher.screenshot("gradebook")
    assert "Zoë Müller,9.5," in download(teacher, "Download for Excel").read_text("utf-8-sig")
    teacher.open("/marks/1")
    expect(page.locator("article", has_text="Zoë")).to_contain_text(ANSWER)
    teacher.screenshot("student-pages")

    teacher.open("/settings?part=Records")
    saved = download(teacher, "Save this class")
    page.get_by_label("A class from a colleague").set_input_files(saved)
    teacher.screenshot("records")
    teacher.button("Open the class").click()
    teacher.sees("9B Computing (copy)")
    choose(teacher, "Student", "Zoë Müller")
    page.get_by_text("Login card, merging and record").click()
    choose(teacher, "Also joined as", "Ari Pupilb")
    teacher.page.get_by_role("button", name="Merge them").click()
    teacher.screenshot("merging")
    teacher.button("Make them one").click()
    expect(page.locator(".list tbody tr")).to_have_count(27)
    assert "Which *keyword*?" in download(teacher, "whole record").read_text("utf-8")


def test_a_known_name_is_asked_who_they_are_and_support_shows_to_one(arrive, teacher, enrol):
    sam, other = enrol("Sam", "Noor")
    pictures = sam.page.locator(".own-pictures li").all_inner_texts()
    tablet = arrive(Student)
    tablet.open(f"/?code={teacher.code}")
    tablet.page.get_by_label("Your name").fill("sam")
    tablet.button("Join").click()
    tablet.sees("Is this you?")
    tablet.screenshot("is-this-you")
    for picture in pictures:
        tablet.button(picture.split()[-1]).click()
    tablet.sees(sam.return_code)
    teacher.go("Students")
    teacher.choose("Student", "Sam")
    teacher.page.get_by_text("Suggested questions to tap").click()
    teacher.settle()
    teacher.go("Today")
    teacher.start(2, bots="never")
    suggestion = tablet.page.locator(".suggestions button").first
    text = suggestion.inner_text()
    tablet.screenshot("suggestions")
    suggestion.click()
    tablet.box.press("Enter")
    other.sees(text)
    expect(other.page.locator(".suggestions button")).to_have_count(0)
