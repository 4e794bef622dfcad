import pytest
from click.testing import CliRunner

from tests.fake_ollama import FakeOllama
from turing.cli import doctor, main
from turing.llm import speed
from turing.llm.settings import ModelSettings, save_settings


@pytest.fixture
def fake(monkeypatch):
    monkeypatch.setattr(doctor, "lan_addresses", lambda: ["192.168.1.5"])
    monkeypatch.setattr(doctor.psutil, "cpu_percent", lambda interval: 5)
    with FakeOllama() as fake:
        monkeypatch.setenv("OLLAMA_HOST", fake.host)
        yield fake


@pytest.fixture
def three_models(fake, monkeypatch):
    seconds = {"small:1": 1, "smollm2:1.7b": 3, "large:1": 12}
    fake.models = list(seconds)
    fake.sizes = {model: taken * 5 * 10**8 for model, taken in seconds.items()}
    monkeypatch.setattr(speed, "seconds_per_reply", lambda _, model: seconds[model])


def run(students=30):
    return CliRunner().invoke(main, ["doctor", "--students", str(students)])


def fixes(result):
    assert result.exit_code == 1
    return [line for line in result.stdout.splitlines() if line.startswith("FIX")]


def test_a_sound_computer_passes(fake, home):
    result = run()
    assert result.exit_code == 0
    for fact in ("192.168.1.5", str(home), fake.host, "Recommended: smollm2:1.7b"):
        assert fact in result.stdout


def test_each_timed_prompt_shares_only_its_start(fake):
    run()
    prompts = [sent["prompt"] for sent in fake.requests[-speed.TRIALS :]]
    assert all(prompt.startswith(speed.SHARED) for prompt in prompts)
    assert len(set(prompts)) == speed.TRIALS


@pytest.mark.parametrize(
    ("students", "best"), [(3, "large:1"), (18, "smollm2:1.7b"), (19, "small:1"), (90, "small:1")]
)
def test_the_largest_model_that_keeps_up_is_recommended(three_models, students, best):
    report = run(students).stdout
    assert f"Recommended: {best}." in report
    assert ("too slow, so bots will talk less" in report) == (students == 90)
    assert ("large:1 was not tried" in report) == (students > 18)


def test_the_speeds_of_several_servers_add_up(three_models, fake, home):
    with FakeOllama() as second:
        save_settings(home, ModelSettings(hosts=(fake.host, second.host)))
        assert "smollm2:1.7b gives 40 replies a minute" in run().stdout


@pytest.mark.parametrize(
    ("mode", "advice"),
    [("cloud", "turing model pull smollm3:3b"), ("die", "in the middle"), ("empty", "nothing")],
)
def test_a_missing_or_broken_model_is_the_thing_to_fix(fake, mode, advice):
    fake.mode = mode
    [fix] = fixes(run())
    assert advice in fix


def test_every_fault_is_listed_in_one_run(fake, home, monkeypatch):
    monkeypatch.setattr(doctor, "lan_addresses", list)
    home.touch()
    fake.stop()
    network, folder, ollama = fixes(run())
    assert "Wi-Fi" in network
    assert "TURING_HOME" in folder
    assert "not running" in ollama


def test_a_busy_computer_is_pointed_out(fake, monkeypatch):
    assert "busy" not in run().stdout.partition("Speed")[2]
    monkeypatch.setattr(doctor.psutil, "cpu_percent", lambda interval: 90)
    assert "keeping this computer busy" in run().stdout
