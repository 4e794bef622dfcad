"""A learner who does whatever each step of a lesson asks, through the real page."""

import os
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.driving import LAPTOP, PHONE, Teacher
from turing.learning import packs
from turing.learning.mirror import recorded_texts
from turing.learning.unit import swapping


class Learner:
    def __init__(self, person, name="lesson"):
        self.person, self.page, self.name = person, person.page, name
        self.box = self.page.locator(".st-key-activity")

    def open(self, lesson, kind):
        """Go straight to the step that has this kind of activity."""
        for number, step in enumerate(lesson.steps, 1):
            if step.activity and step.activity.kind == kind:
                self.person.open(f"/lessons?lesson={lesson.key}&step={number}")
                self.arrive(step)
                return step
        raise AssertionError(kind)

    def arrive(self, step):
        expect(self.page.locator(".unit h1")).to_have_text(step.title)
        expect(self.page.locator(".unit h1")).to_be_in_viewport()
        self.idle()

    def idle(self):
        self.page.locator("[data-test-script-state=notRunning]").wait_for()

    settle, choose = Teacher.settle, Teacher.choose

    def press(self, name):
        self.person.button(name).click()

    def sees(self, text):
        self.person.sees(text)

    def work_through(self, lesson):
        for number, step in enumerate(lesson.steps, 1):
            self.arrive(step)
            if step.activity:
                self.do(step.activity)
            for question in step.questions:
                self.answer(question)
            if step.reflection:
                self.page.get_by_label("Your answer").fill("<b>My own</b> *short answer*")
                self.press("Save my answer")
                self.sees("Saved. Compare it")
            expect(self.page.locator(".dots .done")).to_have_count(number)
            expect(self.page.locator(".note.problem")).to_have_count(0)
            assert self.page.get_by_test_id("stMain").evaluate("e => e.scrollWidth <= innerWidth")
            self.photograph(f"{lesson.number}-{number}")
            self.press("Finish" if number == len(lesson.steps) else "Next")

    def photograph(self, name):
        """With TURING_SCREENSHOTS set, the whole step, however long it is."""
        if not (folder := os.environ.get("TURING_SCREENSHOTS")):
            return
        for size in (LAPTOP, PHONE):
            self.page.set_viewport_size(size)
            self.page.wait_for_timeout(200)
            height = self.page.get_by_test_id("stMain").evaluate("e => e.scrollHeight")
            self.page.set_viewport_size(size | {"height": height})
            self.page.screenshot(path=Path(folder, f"{self.name}-{name}-{size['width']}.png"))
        self.page.set_viewport_size(PHONE)

    def answer(self, question):
        card = self.page.locator(f".st-key-question-{question.key}")
        choice = question.answer or question.choices[0]
        if question.key == "sum":
            card.get_by_role("button").first.click()
            expect(card.locator(".wrong")).to_contain_text(question.choices[0].why)
            self.photograph("wrong")
        card.get_by_role("button", name=choice.text, exact=True).click()
        expect(card.get_by_role("button")).to_have_count(0)

    def do(self, activity):
        getattr(self, activity.kind.replace("-", "_"))(activity)
        expect(self.box.locator(".after")).to_be_visible(timeout=90_000)

    def send(self, text, label="Your message"):
        replies = self.box.locator(".them:not(.typing)")
        before = replies.count()
        self.box.get_by_label(label).fill(text)
        self.press("Send")
        expect(replies).to_have_count(before + 1, timeout=60_000)
        self.idle()

    def slide(self, name, key):
        self.box.get_by_role("slider", name=name).press(key)

    def interview(self, activity):
        for line in activity.lines:
            self.send(line, "Your question")

    def timed_sum(self, _):
        self.press("Show me the sum and start the clock")
        self.press("Stop the clock")
        self.sees("Type your answer first")
        self.page.get_by_role("spinbutton").fill("105721")
        self.press("Stop the clock")
        self.sees("That is right")

    def eliza_talk(self, activity):
        for line in activity.lines:
            self.send(line)

    def eliza_break(self, _):
        for line in ("purple monkey", "It rains. I hate maths", "My flurble"):
            self.send(line)

    def eliza_trace(self, activity):
        self.press(activity.lines[0])
        self.sees("3=[BROTHER IS ANNOYING]")
        self.press(activity.lines[2])
        self.sees("best first: HOMEWORK, I")

    def eliza_rules(self, activity):
        for keyword, result in (
            ("ice cream", "one word"),
            ("play", "(PLAY ((0 PLAY 0) (IS 3 FUN)))"),
        ):
            for label, text in (
                ("this keyword", keyword),
                ("starts with", "is"),
                ("ends with", "fun"),
            ):
                self.page.get_by_label(label).fill(text)
            self.press("Add this rule")
            self.sees(result)
            self.idle()
        self.send("I play chess")
        self.sees("IS CHESS FUN")

    def readings(self, _):
        for label, result in (("were unsure of him", "33%:"), ("either side wrong", "43%:")):
            self.box.get_by_text(label).click()
            self.sees(result)

    def lucky_contests(self, _):
        self.press("Hold 100")
        self.sees("of 100 contests")

    def more_judges(self, _):
        self.sees("too close to 30% to call")
        self.slide("Judges", "End")
        self.sees("clearly above 30%")

    def own_result(self, _):
        self.page.get_by_role("spinbutton", name="Judges fooled").fill("8")
        self.page.get_by_role("spinbutton", name="Judges in all").fill("30")
        self.press("Work it out")
        self.sees("could be 14% to 44%")

    def debate(self, _):
        self.press("I am for the rule")
        self.page.get_by_label("Your best argument").fill("People should know who they talk to")
        self.press("Make my case")
        self.page.get_by_label("Your reply").fill("It is fine if everyone agreed first")
        self.press("Reply")
        self.press("Now try the other side")
        expect(self.page.get_by_label("Your best argument")).to_be_visible()
        self.sees("It is fine if everyone agreed first")

    def pick(self, label, option):
        # A list closes if the page scrolls under it.
        self.box.get_by_role("combobox", name=label).scroll_into_view_if_needed()
        self.settle()
        self.choose(label, option)

    def write_lines(self, label, save, *lines):
        self.box.get_by_label(label).fill("\n".join(lines))
        self.press(save)

    def ngram_count(self, _):
        self.write_lines("Your training lines", "Train the bot", "we like yaks", "we like yaks too")
        expect(self.box.locator(".bar", has_text="yaks").locator(".figure")).to_have_text("2")

    def ngram_write(self, _):
        for memory in (2, 3, 4):
            self.slide("Memory", "ArrowRight")
            self.settle()
            self.press("Write five lines")
            self.sees(f"Memory {memory}:")

    def next_odds(self, _):
        self.press("Show the odds")
        so_far = self.box.locator(".verdict .typed")
        for _ in range(2):
            before = so_far.inner_text(timeout=90_000)
            self.idle()
            self.box.locator(".st-key-tokens button").first.click()
            expect(so_far).not_to_have_text(before, timeout=90_000)

    def temperature(self, _):
        for key, heat in (("Home", 0), ("End", 2)):
            self.slide("Temperature", key)
            self.settle()
            self.press("Finish it")
            self.sees(f"Temperature {heat}:")

    def own_lines(self, _):
        self.write_lines("Your three lines", "Measure my lines", "just tv", "cats", "no idea lol")
        expect(self.box.get_by_role("row", name="Words a line")).to_contain_text("2.0")

    def measure_games(self, _):
        self.pick("Measure", "Lines with a full stop")

    def detector(self, _):
        accused = self.box.locator(".bar.people .detail")
        for key in ("End", "Home"):
            before = accused.inner_text()
            self.slide("Cut-off", key)
            expect(accused).not_to_have_text(before)
            self.idle()
        self.slide("Cut-off", "PageUp")

    def careful_lines(self, _):
        lines = ("I watched television last night.", "I prefer cats to dogs.", "I do not know.")
        self.write_lines("Your three lines", "Measure my lines", *lines)
        expect(self.box.get_by_role("row", name="tidy writing")).to_contain_text("Bot!")

    def replayed(self, name, lines):
        self.press("Replay")
        expect(self.box.locator(".replay th").nth(1)).to_have_text(name, timeout=90_000)
        expect(self.box.get_by_text(f"of {lines} lines.")).to_be_visible(timeout=90_000)
        self.idle()

    def one_trick(self, activity):
        self.replayed("Take time to type", len(activity.lines))
        self.sees("The words changed in 0 of")
        self.pick("Trick", "Make typos")
        self.replayed("Make typos", len(activity.lines))

    def other_luck(self, activity):
        self.replayed("Seed 2", len(activity.lines))

    def both_orders(self, _):
        self.press("Show a recorded pair")
        self.sees("Try another pair")
        self.idle()
        live = self.person.button("Ask our model now (slow)")
        (live if live.count() else self.person.button("Show a recorded pair")).click()

    def first_word(self, _):
        if not packs.installed("aesop"):
            self.write_lines("how would you begin", "Use my openings", "A fox was hungry")
        ((word, _),) = swapping.first_words(list(recorded_texts().values())).most_common(1)
        self.box.get_by_label("First word").fill(word.upper())
        self.press("Test it")
