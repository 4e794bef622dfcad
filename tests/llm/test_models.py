import math
import threading
import time

import pytest

from tests.fake_ollama import FakeOllama
from turing.errors import Problem
from turing.llm import client, server
from turing.llm.models import Models, ModelSettings, State
from turing.llm.request import ModelError, Request


def say(generate):
    return generate(Request("hi", max_tokens=3)).text


def occupy(models):
    """Keep one worker busy until the returned event is set."""
    started, release = threading.Event(), threading.Event()
    models.submit(0, lambda _: started.set() or release.wait(30))
    assert started.wait(30)
    return release


def test_a_running_ollama_is_used_and_timed(fake, open_models):
    models = open_models()
    assert models.submit(0, say).result() == "i had pasta"
    health = models.health()
    assert (health.state, health.model, health.warning) == (State.READY, "smollm2:1.7b", False)
    assert health.seconds_per_reply > 0


def test_entering_and_leaving_do_not_wait_for_a_model_that_never_loads(fake, home, eventually):
    fake.mode = "hang"
    with Models(home) as models:
        eventually(lambda: fake.loads)
        assert not models.wait_ready(0.05)
        assert "Loading" in models.health().message
        assert isinstance(models.submit(0, say).exception(timeout=0), ModelError)


def test_jobs_run_in_order_of_deadline_unless_cancelled(fake, open_models):
    models, ran = open_models(), []
    release = occupy(models)
    futures = {due: models.submit(due, lambda _, due=due: ran.append(due)) for due in (4, 1, 3, 2)}
    assert futures[3].cancel()
    release.set()
    futures[4].result()
    assert ran == [1, 2, 4]


def test_the_backlog_counts_the_jobs_that_are_still_wanted(fake, open_models, monkeypatch):
    monkeypatch.setattr(server, "FIRST_GUESS_SECONDS", 1000)
    models = open_models()
    assert models.backlog() == 1000
    release = occupy(models)
    futures = [models.submit(0, say) for _ in range(3)]
    futures[0].cancel()
    assert models.backlog() == pytest.approx(4000, abs=100)
    release.set()
    futures[2].result()
    assert models.backlog() < 1000


def test_a_job_that_raises_harms_no_other(fake, open_models):
    models = open_models()
    assert isinstance(models.submit(0, lambda _: 1 / 0).exception(), ZeroDivisionError)
    too_long = models.submit(0, lambda generate: generate(Request("word " * 3000)))
    assert isinstance(too_long.exception(), ModelError)
    assert models.submit(0, say).result() == "i had pasta"


def test_closing_ends_running_waiting_and_later_jobs(fake, home, eventually):
    with Models(home) as models:
        assert models.wait_ready(30)
        fake.mode = "hang"
        futures = [models.submit(0, say), models.submit(1, say)]
        eventually(futures[0].running)
    for future in [*futures, models.submit(2, say)]:
        assert isinstance(future.exception(timeout=5), ModelError)


def test_ollama_stopping_and_starting_is_noticed(fake, open_models, eventually):
    models = open_models()
    fake.stop()
    eventually(lambda: models.health().state is State.STOPPED)
    assert not models.wait_ready(600)
    assert models.backlog() == math.inf
    assert "not running" in str(models.submit(0, say).exception(timeout=0))
    fake.start()
    eventually(lambda: models.ready)


@pytest.mark.parametrize("mode", ["hang", "drip", "die", "error"])
def test_a_fault_fails_the_queue_tells_the_teacher_and_heals(
    fake, open_models, eventually, monkeypatch, mode
):
    models = open_models()
    release = occupy(models)
    futures = [models.submit(due, say) for due in range(5)]
    with monkeypatch.context() as impatient:
        impatient.setattr(client, "SLOWEST_TOKENS_WRITTEN", 1000)
        impatient.setattr(client, "ANSWER_SECONDS", 0.5)
        fake.mode = mode
        release.set()
        assert all(isinstance(future.exception(), ModelError) for future in futures)
        assert models.health().state is State.TROUBLE
    fake.mode = "ok"
    eventually(lambda: models.health().state is State.READY)
    assert models.submit(0, say).result() == "i had pasta"
    assert models.health().warning
    assert "had trouble" in models.health().message


def test_one_empty_answer_is_silence_but_a_run_is_trouble(fake, open_models, eventually):
    models = open_models()
    fake.mode = "empty"
    assert [models.submit(0, say).result() for _ in range(4)] == [""] * 4
    assert models.ready and not models.health().warning
    models.submit(0, say)
    eventually(lambda: models.health().state is State.TROUBLE)
    assert "answers with nothing" in models.health().message
    fake.mode = "ok"
    eventually(lambda: models.ready)


def test_an_idle_model_is_kept_loaded_with_the_same_context(
    fake, open_models, eventually, monkeypatch
):
    monkeypatch.setattr(server, "KEEP_LOADED_SECONDS", 0)
    open_models()
    eventually(lambda: len(fake.loads) > 2)
    assert {sent["options"]["num_ctx"] for sent in fake.loads + fake.requests} == {2048}


@pytest.mark.parametrize("chosen", [None, "smollm2:1.7b"])
def test_a_cloud_model_is_never_used_or_offered(fake, open_models, chosen):
    fake.mode = "cloud"
    health = open_models(chosen).health()
    assert (health.state, health.installed) == (State.NO_MODEL, ())
    assert fake.loads == fake.requests == []


def test_a_local_chat_model_stands_in_until_the_default_arrives(fake, open_models, eventually):
    fake.sizes = {"tiny:1": 10**8, "fair:1": 10**9, "embed:1": 2 * 10**9, "huge:1": 10**11}
    fake.models = list(fake.sizes)
    models = open_models()
    assert models.health().model == "fair:1"
    assert models.health().installed == ("fair:1", "huge:1", "tiny:1")
    for better in "smollm2:1.7b", "smollm3:3b":
        assert models.could_be_better
        fake.models.append(better)
        eventually(lambda name=better: models.health().message == f"The model {name} is ready.")
    assert not models.could_be_better


@pytest.mark.parametrize(
    ("default", "fallback", "chosen", "slow"),
    [(2, 1, "smollm3:3b", False), (9, 3, "smollm2:1.7b", False), (30, 29, "smollm3:3b", True)],
)
def test_the_computer_is_timed_and_gets_what_it_can_carry(
    fake, open_models, monkeypatch, default, fallback, chosen, slow
):
    seconds = {"smollm3:3b": default, "smollm2:1.7b": fallback}
    fake.models = list(seconds)
    monkeypatch.setattr(server, "seconds_per_reply", lambda _, model, enough: seconds[model])
    health = open_models().health()
    assert (health.model, health.is_good) == (chosen, not slow)
    assert ("takes 30 seconds" in health.message) == slow


def test_a_model_that_turns_slow_is_not_called_ready(fake, open_models, monkeypatch):
    models = open_models()
    monkeypatch.setattr(server, "SLOW_SECONDS", 0.1)
    fake.reply = lambda _: time.sleep(0.11) or "at last"
    for _ in range(3):
        models.submit(0, say).result()
    assert "too slow" in models.health().message and not models.health().is_good


@pytest.mark.parametrize("asked", [True, False])
def test_a_hung_model_is_reported_before_its_request_times_out(
    fake, open_models, eventually, monkeypatch, asked
):
    models = open_models()
    monkeypatch.setattr(server, "SILENT_SECONDS", 0.1)
    fake.mode = "hang"
    models.submit(0, say) if asked else monkeypatch.setattr(server, "KEEP_LOADED_SECONDS", 0)
    eventually(lambda: "has not answered" in models.health().message)
    assert not models.health().is_good


def test_a_model_that_thinks_aloud_is_never_ready(fake, open_models):
    fake.mode = "muse"
    models = open_models()
    assert not models.ready and "thinks aloud" in models.health().message


def test_a_cloud_name_is_never_chosen_even_if_ollama_does_not_mark_it(fake, open_models):
    fake.models = ["big:cloud", "big:120b-cloud"]
    assert open_models().health().state is State.NO_MODEL


def test_gemma_4_gets_its_opening_token(fake, open_models):
    fake.models = ["gemma4:e2b"]
    open_models().submit(0, say).result()
    assert fake.requests[-1]["prompt"] == "<bos>hi"


def test_nothing_stands_in_for_a_chosen_model(fake, open_models):
    fake.models.append("other:latest")
    assert open_models("missing").health().state is State.NO_MODEL
    assert open_models("Other").health().model == "other:latest"


def test_settings_take_effect_are_saved_and_yield_to_an_override(fake, open_models):
    fake.models.append("other:1")
    models = open_models()
    models.configure(ModelSettings(" other:1 ", (f" {fake.host}", "", fake.host)))
    assert models.wait_ready(30)
    assert models.health().model == "other:1"
    overridden = open_models("smollm2:1.7b")
    assert overridden.settings == ModelSettings("other:1", (fake.host,))
    assert overridden.health().model == "smollm2:1.7b"


@pytest.mark.parametrize(
    "settings",
    [ModelSettings("a b"), ModelSettings("big:120b-cloud"), ModelSettings(hosts=("pc:abc",))],
)
def test_bad_settings_change_nothing(home, settings):
    with pytest.raises(Problem):
        Models(home).configure(settings)
    assert Models(home).settings == ModelSettings()


def test_settings_that_cannot_be_saved_are_explained(home):
    home.touch()
    with pytest.raises(Problem, match="Could not save"):
        Models(home).configure(ModelSettings("other"))


def test_damaged_settings_fall_back_to_the_defaults_and_say_so(fake, home, open_models):
    home.mkdir()
    (home / "models.json").write_text('{"hosts": 3')
    models = open_models()
    assert models.ready
    assert "cannot be read" in models.health().message
    models.configure(ModelSettings())
    assert not models.health().warning


def test_servers_share_the_queue_and_one_can_carry_on_alone(fake, open_models, eventually):
    models = open_models()
    with FakeOllama() as second:
        models.configure(ModelSettings(hosts=(fake.host, second.host)))
        eventually(lambda: models.health().message.count("is ready") == 2)
        release = occupy(models)
        assert models.submit(0, say).result(timeout=10) == "i had pasta"
        release.set()
    eventually(lambda: f"{second.host}: Ollama is not running" in models.health().message)
    assert models.health().warning and "rules write" not in models.health().message
    assert [models.submit(0, say).result() for _ in range(4)] == ["i had pasta"] * 4
