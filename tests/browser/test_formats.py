"""Each way to play, from joining to the reveal."""

from playwright.sync_api import expect

from tests.browser.driving import Student, Teacher, wait_until


def by_text(students, text):
    """The student who is shown this text, then the others."""
    wait_until(lambda: any(student.page.get_by_text(text).count() for student in students))
    return sorted(students, key=lambda student: not student.page.get_by_text(text).count())


def mark(judge, calls):
    for alias, call in calls.items():
        side = judge.page.get_by_role("group", name=alias, exact=True)
        side.get_by_role("radio", name=call, exact=True).check()


def test_a_duel_an_interview_and_a_game_with_turns(teacher, enrol):
    students = enrol("Student One", "Student Two")
    teacher.start(2, way="Duel", bots="never")
    first, second = by_text(students, "Your turn")
    second.say("out of turn")
    expect(second.box).to_have_value("out of turn")
    first.say("x" * 101)
    first.sees("can have 100 characters")
    first.say_in_turn("are you real?")
    second.say_in_turn("last time i checked")
    first.screenshot("duel")
    teacher.end_chat()
    first.send_verdict("No bots")
    second.send_verdict(second.page.locator(".choice .player").inner_text().split()[-1])
    first.sees("You were right!")
    second.sees("Not this time")

    teacher.start(2, way="Interview")
    judge, witness = by_text(students, "You are the judge")
    judge.say_in_turn("what is the weather like?")
    witness.say_in_turn("grey")
    teacher.end_chat()
    witness.sees("The judge is deciding")
    witness.screenshot("witness-waits")
    judge.send_verdict("A person")
    judge.sees("You were right!")
    witness.sees("You passed!")
    witness.screenshot("witness-reveal")

    teacher.start(2, way="Group chat", game="Story Continuation")
    first, second = by_text(students, "Your turn")
    first.say_in_turn("then it began to snow")
    first.sees(f"{second.alias}'s turn")


def test_the_imitation_game_and_a_tournament(teacher, enrol):
    students = enrol("Student One", "Student Two")
    teacher.start(2, way="Imitation game", tick=["Judges guess"])
    judge, witness = by_text(students, "You are the judge")
    person = witness.alias
    expect(judge.box).to_be_visible()
    sides = [text.split()[-1] for text in judge.page.locator(".pane .player").all_inner_texts()]
    (machine,) = set(sides) - {person}
    for side, text in ((machine, "do you have any pets?"), (person, "what did you eat today?")):
        judge.page.get_by_role("radio", name=side).check()
        judge.say(text)
    expect(witness.lines()).to_have_text(["what did you eat today?"])
    witness.say("a cheese sandwich")
    expect(judge.page.get_by_role("log", name=person)).to_contain_text("a cheese sandwich")
    expect(
        judge.page.get_by_role("log", name=machine).locator(".row:not(.mine)").first
    ).to_be_visible()
    expect(witness.lines()).to_have_count(2)
    expect(witness.button("Leave")).to_be_hidden()
    judge.screenshot("imitation")
    teacher.end_chat()
    mark(judge, {machine: "Machine", person: "Human"})
    judge.page.get_by_role("slider").fill("35")
    judge.page.get_by_role("radio", name="Teenager").check()
    judge.screenshot("imitation-verdict")
    judge.send_verdict(None)
    judge.sees(f"{machine} was a machine (35 of 100)")
    witness.sees("You passed!")

    teacher.start(2, way="Royal Society tournament")
    judges = []
    for number in (1, 2):
        judge, _ = by_text(students, "You are the judge")
        judges.append(judge)
        teacher.end_chat()
        judge.sees("Your verdict")
        for unsure in judge.page.get_by_role("radio", name="Unsure").all():
            unsure.check()
        judge.send_verdict(None)
        judge.sees("The bot fooled you!")
        if number == 1:
            teacher.button("Start round 2 of 2").click()
    assert set(judges) == set(students)
    teacher.sees("final results")
    teacher.page.get_by_text("The statistics").click()
    teacher.sees("Eugene Goostman 33%")
    expect(teacher.page.locator(".standings")).to_contain_text("100%")
    teacher.screenshot("tournament")


def test_the_open_lobby_with_a_students_own_game_and_an_invitation(teacher, enrol):
    maker, joiner = enrol("Student One", "Student Two")
    teacher.start(2, way="Open lobby", tick=["Show who is online"], button="Open the lobby")
    maker.page.get_by_text("Make your own game").click()
    fields = {
        "Name of the game": "Two Truths",
        "One emoji": "🎲",
        "How to play": "Say two true things and a lie.",
        "An example message": "i can juggle",
        "Your pen name": "Quill",
    }
    for label, text in fields.items():
        maker.page.get_by_label(label).fill(text)
    maker.button("Send to my teacher").click()
    maker.sees("if your teacher approves")
    maker.screenshot("propose")
    teacher.go("Settings", "Games")
    teacher.sees("Student One proposes")
    teacher.screenshot("teacher-games")
    teacher.button("Approve").click()
    teacher.go("Today")

    joiner.page.get_by_label("Search games").fill("quill")
    expect(joiner.page.locator(".game")).to_have_count(1)
    joiner.button("Play Two Truths").click()
    maker.button("Join").click()
    joiner.screenshot("open-lobby")
    names = maker.page.locator(".online button").all_inner_texts()
    for student in (maker, joiner):
        student.sees("Two Truths: Say two true things")
    teacher.end_chat()
    for student in (maker, joiner):
        student.send_verdict()
    for student in (maker, joiner):
        student.button("Back to the lobby").click()

    expect(maker.page.locator(".online button")).to_have_count(2)
    assert not set(names) & set(maker.page.locator(".online button").all_inner_texts())
    maker.page.locator(".online button").first.click()
    joiner.sees("invites you")
    joiner.screenshot("invitation")
    joiner.button("Accept").click()
    for student in (maker, joiner):
        expect(student.page.locator(".players .player")).to_have_count(2)


class Learner(Student, Teacher):
    pass


def test_playing_alone_and_rehearsing(app, arrive):
    learner = arrive(Learner)
    learner.sign_in()
    learner.go("Bots", "Play alone")
    learner.sees("always a computer")
    learner.screenshot("alone")

    def leave(button):
        learner.button("Leave").click()
        learner.button(button).click()

    learner.button("Practise").click()
    learner.say("hi, do you have any pets?")
    expect(learner.lines(":not(.mine)").first).to_be_visible()
    leave("Leave now")
    learner.sees("Words a line")
    learner.screenshot("alone-tells")
    learner.go("Play again")
    learner.button("Which bot?").click()
    leave("Leave and vote")
    learner.page.get_by_role("radio", name="ELIZA").check()
    expect(learner.page.get_by_role("radio", name="Plain assistant")).to_have_count(0)
    learner.screenshot("alone-which")
    learner.send_verdict(None)
    learner.sees("It was: ")
    learner.go("Play again")
    learner.button("Be the witness").click()
    learner.say_in_turn("no idea")
    leave("Leave now")
    learner.sees("You passed!")
    learner.sees("so a rule did")

    learner.open("/teacher")
    learner.choose_class()
    learner.button("Rehearse").click()
    learner.sees("These students are simulated")
    learner.start(8)
    learner.go("Safety", "Chats")
    learner.page.get_by_text("Watch the rooms").click()
    expect(learner.page.locator(".log bdi").first).to_be_visible(timeout=60_000)
    learner.screenshot("rehearsal")
