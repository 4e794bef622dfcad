import json

import pytest
from click.testing import CliRunner

from tests.fake_ollama import FakeOllama
from turing.cli import main

CHAT = '{"name": "Noor", "chat": [{"speaker": "Tom", "text": "i skipped dinner"}]}\n'


@pytest.fixture(autouse=True)
def fake(monkeypatch):
    with FakeOllama() as fake:
        monkeypatch.setenv("OLLAMA_HOST", fake.host)
        yield fake


def run(lines, *options):
    return CliRunner().invoke(main, ["reply", *options], input=lines)


def texts(result):
    return [json.loads(line)["text"] for line in result.stdout.splitlines()]


def test_each_chat_gets_one_line_from_the_model():
    result = run(("\ufeff" + CHAT + "\n" + CHAT).replace("\n", "\r\n").encode())
    assert [text.lower() for text in texts(result)] == ["i had pasta"] * 2
    assert (result.exit_code, result.stderr) == (0, "")


def test_it_can_explain_each_line():
    line = json.loads(run(CHAT, "--explain").stdout)
    assert (line["source"], line["stand_in"], line["problem"]) == ("model", False, "")
    assert line["prompt"].endswith("Tom: i skipped dinner\nNoor:")


def test_with_no_model_it_says_so_and_uses_the_built_in_bot(fake):
    fake.models = []
    result = run(CHAT)
    assert result.exit_code == 0 and "built-in bot" in result.stderr
    assert texts(result)[0]


def test_a_model_that_was_asked_for_by_name_must_be_there():
    result = run(CHAT, "--model", "absent")
    assert result.exit_code == 1 and "absent" in result.stderr and not result.stdout


def test_the_seed_decides_the_reply():
    said = [texts(run(CHAT, "--persona", "inventor", "--seed", seed))[0] for seed in "112345"]
    assert said[0] == said[1] and len(set(said)) > 2


def test_a_persona_may_be_a_file_and_a_game_may_be_named(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text('title="x"\nabout="x"\nkind="scripted"\n[tricks]\nknow_game=true')
    chat = '{"name": "Noor", "chat": [{"speaker": "Tom", "text": "apple"}]}'
    assert texts(run(chat, "--persona", str(path), "--game", "Alphabet Game"))[0][0] == "b"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (b"hello", "Invalid JSON"),
        (b"[]", "should be an object"),
        (b'{"chat": []}', "name: Field required"),
        (b'{"name": " ", "chat": []}', "name: "),
        (b'{"name": "N", "chat": [{"speaker": "T", "text": 5}]}', "chat.0.text"),
        (b"\xff", "not UTF-8"),
        pytest.param(b" " * 1_000_001, "longer than", id="too long"),
    ],
)
def test_a_bad_line_stops_the_batch_and_is_named_by_number(line, message):
    result = run(CHAT.encode() + line, "--persona", "eliza")
    assert result.exit_code == 1 and len(texts(result)) == 1
    assert "Line 2" in result.stderr and message in result.stderr


@pytest.mark.parametrize(("option", "hint"), [("--persona", "default"), ("--game", "free-chat")])
def test_an_unknown_name_lists_the_known_ones(option, hint):
    result = run(CHAT, option, "nonsense")
    assert result.exit_code == 1 and hint in result.stderr
