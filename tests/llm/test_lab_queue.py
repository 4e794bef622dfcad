import threading

import pytest

from turing.llm.lab_queue import MODEL_FAILED, Cost, LabQueue
from turing.llm.request import Request


class Desk:
    """A queue whose model stays on its first request until `go` is set."""

    def __init__(self, fake, models, eventually):
        self.go, self.round_is_on, self.asked = threading.Event(), False, []
        self.models, self.eventually = models, eventually
        self.queue = LabQueue(models, lambda: self.round_is_on)
        fake.reply = self.reply

    def reply(self, request):
        self.asked.append(request["prompt"])
        self.go.wait(20)
        return f"re {request['prompt']}"

    def start(self, owner, *prompts, seconds=0.0, fits=True):
        def work(generate):
            return (generate(Request(prompt)).text for prompt in prompts)

        started = self.queue.start(owner, "x", work, len(prompts), lambda _: Cost(seconds, fits))
        self.eventually(
            lambda: (
                self.queue.place(started)
                or started.held
                or prompts[0] in self.asked
                or not started.running
            )
        )
        return started

    def finish(self, *experiments):
        self.go.set()
        self.eventually(lambda: not any(each.running for each in experiments))


@pytest.fixture
def desk(fake, open_models, eventually):
    desk = Desk(fake, open_models(), eventually)
    yield desk
    desk.go.set()


def test_students_take_turns_and_a_live_bot_goes_first(desk):
    started = [
        desk.start("a", "a1", "a2", "a3"),
        desk.start("b", "b1", "b2"),
        desk.start("c", "c1"),
    ]
    assert [desk.queue.place(each) for each in started] == [0, 2, 3]
    desk.models.submit(2e9, lambda generate: generate(Request("live")))
    desk.finish(*started)
    assert desk.asked == ["a1", "live", "b1", "c1", "a2", "b2", "a3"]
    assert started[1].results == ["re b1", "re b2"]


def test_a_quick_prompt_overtakes_a_slow_one(desk):
    desk.finish(desk.start("a", "a"), desk.start("b", "slow", seconds=9), desk.start("c", "quick"))
    assert desk.asked == ["a", "quick", "slow"]


def test_a_long_prompt_waits_for_the_round_and_holds_nobody_up(desk):
    desk.round_is_on = True
    long = desk.start("a", "long", fits=False)
    desk.finish(desk.start("b", "short"))
    assert (desk.asked, long.held) == (["short"], True)
    desk.round_is_on = False
    desk.finish(long)
    assert long.results == ["re long"]


def test_a_round_that_starts_waits_for_only_one_part_of_a_long_prompt(desk, eventually):
    def work(generate):
        yield generate(Request("x" * 1200)).text

    long = desk.queue.start("a", "x", work, 1, lambda _: Cost(9, False))
    eventually(lambda: desk.asked)
    desk.round_is_on = True
    desk.go.set()
    eventually(lambda: long.held)
    assert list(map(len, desk.asked)) == [500]
    desk.round_is_on = False
    desk.finish(long)
    assert list(map(len, desk.asked)) == [500, 1000, 1200]
    assert long.results == ["re " + "x" * 1200]


def test_cancelled_and_replaced_work_never_reaches_the_model(desk):
    first, cancelled = desk.start("a", "a"), desk.start("b", "cancelled")
    desk.start("c", "replaced")
    desk.queue.cancel("b")
    assert not cancelled.running
    desk.finish(first, desk.start("c", "c"))
    assert desk.asked == ["a", "c"]


def test_repeated_work_is_remembered_until_text_is_deleted(desk):
    desk.finish(desk.start("a", "same"), twin := desk.start("b", "same"))
    assert (desk.asked, twin.results) == (["same"], ["re same"])
    desk.queue.forget()
    assert desk.queue.latest("b", "x") is None and "same" not in repr(vars(desk.queue))
    desk.finish(desk.start("b", "same"))
    assert desk.asked == ["same", "same"]


def test_work_with_no_model_in_it_does_not_wait_for_the_model(desk, eventually):
    desk.start("a", "a")
    rules = desk.queue.start("b", "x", lambda _: "abc", 3, lambda _: Cost(0, True))
    eventually(lambda: not rules.running)
    assert rules.results == ["a", "b", "c"]


def test_a_failing_model_is_reported_in_a_students_words(desk, fake):
    fake.mode = "error"
    desk.finish(failed := desk.start("a", "a"))
    assert failed.problem == MODEL_FAILED


def test_a_prompt_that_the_model_cannot_hold_is_to_be_shortened_not_tried_again(desk):
    desk.finish(failed := desk.start("a", "word " * 3000))
    assert "Shorten" in failed.problem
