"""The show in the real app: the teacher's preview, the projector's window and the phones."""

from playwright.sync_api import expect

from tests.browser.driving import LAPTOP, PHONE


def test_the_class_votes_on_another_rooms_chat_before_any_reveal(teacher, enrol):
    with teacher.context.expect_page() as opened:
        teacher.page.get_by_role("link", name="Open the projector").first.click()
    wall = opened.value.locator("main")
    students = enrol(*(f"Student {name}" for name in ("One", "Two", "Three", "Four")))
    students[0].screenshot("show-waiting", PHONE)
    expect(wall).to_contain_text(students[0].page.locator(".hero b").inner_text())
    teacher.start(4, way="Duel", bots="never")
    for student in students:
        expect(student.box).to_be_visible()
    for student in sorted(students, key=lambda s: not s.page.get_by_text("Your turn").count()):
        student.say_in_turn("toast with far too much butter")
    teacher.end_chat()
    for student in students:
        student.send_verdict()
    students[0].sees("Eyes on the big screen")
    teacher.sees("toast with far too much butter")
    teacher.screenshot("show-preview", LAPTOP)
    assert "toast" not in wall.inner_text()
    teacher.button("Next: replay a chat").click()
    for student in students:
        expect(student.page.locator("h1:visible")).not_to_contain_text("Eyes on")
    voters = [student for student in students if student.page.locator(".ballot").count()]
    assert len(voters) == 2
    for voter in voters:
        voter.button("No bots").dblclick()
    expect(wall).to_contain_text("Everyone has voted")
    voters[0].page.reload()
    expect(voters[0].page.locator("[aria-pressed=true]")).to_have_text("No bots")
    voters[0].sees("toast with far too much butter")
    voters[0].check_access()
    voters[0].screenshot("show-vote", PHONE)
    assert not [f for student in students for f in student.frames if '"reveal": {' in str(f)]
    teacher.button("Next: unmask the bots").click()
    expect(wall).to_contain_text("There was no bot!")
    voters[0].sees("You also called the chat on the big screen")
    expect(voters[0].page.locator(".points")).to_be_in_viewport()
    voters[0].screenshot("show-result", PHONE)

    teacher.page.get_by_role("radio", name="Debrief").click()
    teacher.sees("We were right 4 of 4 times")
    expect(teacher.page.get_by_role("tab")).to_have_count(3)
    teacher.screenshot("show-debrief", LAPTOP)
    teacher.page.get_by_text("How sure can we be?").click()
    teacher.sees("Could we tell?")
    teacher.check_access()
    teacher.screenshot("show-statistics", LAPTOP)
    teacher.page.get_by_role("button", name="Change class").click()
    teacher.button("Rehearse").click()
    expect(wall).to_contain_text("8 detectives here")
