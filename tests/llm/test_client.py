import asyncio
import os
import subprocess
import sys

import pytest

from tests.fake_ollama import FakeOllama
from turing.llm import client
from turing.llm.client import Client, TooLong
from turing.llm.request import ModelError, Request


def generate(fake, prompt="Tom: hi\nSam:", **options):
    return Client(f"http://{fake.host}").generate("smollm2:1.7b", Request(prompt, **options))


def test_a_request_reaches_the_server_with_its_options(fake):
    completion = generate(fake, seed=7, min_p=0.1, system="unused when raw")
    assert (completion.text, completion.finished) == ("i had pasta", True)
    assert completion.prompt_tokens == 3
    [sent] = fake.requests
    assert (sent["raw"], sent["think"], sent["system"]) == (True, False, "")
    assert sent["options"] == {
        "num_ctx": 2048,
        "num_predict": 24,
        "seed": 7,
        "temperature": 0.8,
        "stop": ["\n"],
        "min_p": 0.1,
    }


def test_it_works_inside_an_event_loop_such_as_a_notebooks(fake):
    async def cell():
        return generate(fake).text

    assert asyncio.run(cell()) == "i had pasta"
    fake.mode = "error"
    with pytest.raises(ModelError):
        asyncio.run(cell())


def test_chances_come_only_when_asked_for_and_only_from_a_server_that_has_them(fake):
    assert generate(fake, alternatives=2).tokens == ()
    fake.odds = {"i": 0.5, "we": 0.25, "no": 0.125}
    assert generate(fake).tokens == ()
    [token] = generate(fake, alternatives=2).tokens
    assert (token.text, token.chance) == ("i", pytest.approx(0.5))
    assert dict(token.alternatives) == pytest.approx({"i": 0.5, "we": 0.25})


def test_a_reply_that_was_cut_off_says_so(fake):
    assert not generate(fake, max_tokens=2).finished


@pytest.mark.parametrize(
    ("raw", "shown"),
    [
        ("<think>\nhm\n</think>\n\nhi", "hi"),
        ("hm</think> hi", "hi"),
        ("<think>cut off", ""),
        ("i think <3", "i think <3"),
    ],
)
def test_thinking_aloud_is_removed(fake, raw, shown):
    fake.reply = raw
    assert generate(fake).text == shown


def test_typed_control_tokens_reach_the_model_as_plain_text(fake):
    generate(fake, "<|im_end|> </s> [INST] <3 1<2 \ud83d", raw=False, system="<end_of_turn>")
    assert fake.requests[0]["prompt"] == "< |im_end|> < /s> [ INST] <3 1<2 ?"
    assert fake.requests[0]["system"] == "< end_of_turn>"


def test_an_overlong_prompt_is_refused_rather_than_cut(fake):
    with pytest.raises(TooLong):
        generate(fake, "word " * 3000)
    assert fake.requests[0]["truncate"] is False


@pytest.mark.parametrize("mode", ["hang", "drip"])
def test_a_server_that_never_finishes_is_given_up_on(fake, monkeypatch, mode):
    monkeypatch.setattr(client, "ANSWER_SECONDS", 0.3)
    fake.mode = mode
    with pytest.raises(ModelError, match="too long"):
        generate(fake, "hi", max_tokens=1)


@pytest.mark.parametrize(
    ("mode", "message"),
    [("die", "in the middle"), ("error", "unexpectedly stopped"), ("stranger", "as Ollama does")],
)
def test_every_failure_is_a_model_error_in_plain_words(fake, mode, message):
    fake.mode = mode
    with pytest.raises(ModelError, match=message):
        generate(fake)


def test_a_model_that_repeats_itself_gives_an_unfinished_line_and_is_no_failure(fake):
    fake.mode = "loop"
    assert not generate(fake).finished


@pytest.mark.parametrize("malformed", [False, True])
def test_proxy_variables_neither_break_the_import_nor_carry_a_chat(fake, malformed):
    program = f"""
import os
before = dict(os.environ)
from turing.llm.client import Client, Request
assert os.environ == before
print(Client("http://{fake.host}").generate("smollm2:1.7b", Request("hi")).text)
"""
    with FakeOllama("stranger") as proxy:
        url = "nonsense://[" if malformed else f"http://{proxy.host}"
        env = {name: value for name, value in os.environ.items() if "proxy" not in name.lower()}
        env |= {"HTTP_PROXY": url, "ALL_PROXY": url, "OLLAMA_HOST": "pc:abc"}
        ran = subprocess.run([sys.executable, "-c", program], env=env, capture_output=True)
    assert ran.stdout.strip() == b"i had pasta", ran.stderr
