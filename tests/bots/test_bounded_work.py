"""No persona file or ELIZA script, however it is made, can hold up the rest of the class."""

import time
from contextlib import contextmanager, suppress
from random import Random

import pytest
from click.testing import CliRunner

from turing.bots import form
from turing.bots.eliza import Eliza, parse_script
from turing.bots.eliza.patterns import MAX_LETTERS
from turing.bots.persona import MAX_CHARACTERS, parse_persona
from turing.cli import main
from turing.errors import Problem

HEAD = 'title = "Zoé"\nabout = "A test."\n'
OPENINGS = ["", 'background = "', "age = ", "[facts]\n", "stock_lines = [", "[", 'x = """', "#"]
BITS = [*"\"'”“.=[]{}#\\,$\n \t19aé-_", '"""', "'''", "a.", '"a".', "0x", "$me", "[[rules]]\n"]
BITS += ["k{n} = 1\n", 'k{n} = "$me"\n', "[t{n}]\n", "facts.k{n} = 'a'\n", '"a",', "[facts.k{n}]\n"]
BITS += ["[a.k{n}]\n[b.k{n}]\n", '[[rules]]\nwhen=["a{n}"]\nsay=["b"]\n', "# {n}\n"]


@contextmanager
def briefly():
    """Processor time, which a busy machine does not add to. Unbounded, these took minutes."""
    started = time.thread_time()
    yield
    assert time.thread_time() - started < 2


def repeated(bits):
    text = "".join("".join(bits).replace("{n}", str(n)) for n in range(MAX_CHARACTERS))
    text = text[: MAX_CHARACTERS - 200]
    return text[: text.rfind("\n") + 1] or text


def open_in_the_lab(text):
    with briefly():
        with suppress(Problem):
            parse_persona(text, "mine")
        if form.readable(text):
            form.with_value(text, "facts.hobby", "chess")
        form.differences(text, "\n".join(text.splitlines()[::2]))


@pytest.mark.parametrize(
    ("rest", "message"),
    [
        ('background = "' + "”" * 49_000 + "x", "Line 3.*cannot be read"),
        ("a." * 20_000 + "a=1", "Line 3.*too many dots"),
        ("[" + '"a" . ' * 8000 + "a]", "Line 3.*too many dots"),
        ("age = " + "9" * 5000, "Line 3.*too long"),
        ("examples = [" + "9" * 5000 + "]", "Line 3.*too long"),
        ("age = 0x" + "f" * 5000, "Line 3.*too long"),
        ("age = " + "[" * 5000, "too many brackets"),
        (f'background = "{"$a " * 300}"\n[facts]\na = "{"x" * 300}"', "Line 3.*far too long"),
        (f'background = "{"x" * 900}"\n[prompt]\ntext = "{"$background" * 500}"', "far too long"),
    ],
    ids=range(9),
)
def test_an_absurd_file_is_refused_at_once(rest, message):
    with briefly(), pytest.raises(Problem, match=message):
        parse_persona(HEAD + rest, "mine")
    open_in_the_lab(HEAD + rest)


def test_dots_digits_and_brackets_are_free_inside_texts_and_comments():
    odd = "a.b.c.d.e.f.g.h.i.j " + "[" * 30 + "9" * 400
    for quote in '"', "'", '"""', "'''":
        assert (
            parse_persona(f"{HEAD}background = {quote}{odd}{quote} # {odd}", "").background == odd
        )


@pytest.mark.parametrize("bit", [bit for bit in BITS if "\n" in bit])
def test_a_file_of_one_kind_of_line_is_quick(bit):
    open_in_the_lab(HEAD + repeated([bit]))


def test_any_full_size_file_is_quick():
    rng = Random(0)
    for _ in range(40):
        body = repeated(rng.choices(BITS, k=rng.randint(1, 3)))
        open_in_the_lab(HEAD + rng.choice(OPENINGS) + body + rng.choice(["", *BITS]))


@pytest.mark.parametrize("command", ["filter", "eliza"])
def test_a_command_refuses_input_that_is_not_utf_8(command):
    result = CliRunner().invoke(main, [command], input="hi\ncafé\n".encode("cp1252"))
    assert result.exit_code == 1
    assert "Line 2 is not UTF-8 text" in result.stderr


def wild_script(rng):
    def rules():
        parts = rng.choices(["0", "0", "1", "A", "(* A B)"], k=rng.randint(0, 18))
        piece = rng.choice(["1", "1" + "!" * 15, "A", "W" * 15])
        said = f"({' '.join([piece] * rng.choice([2, 100]))})"
        answer = rng.choice([said, *[f"(PRE {said} (= {rng.choice('AB')}))"] * 3])
        return f"((0 {' '.join(parts)} X) (NO))" * rng.choice([0, 90]) + f"((0) {answer})"

    return f"(HI) (A {rules()}) (B {rules()}) (NONE {rules()})"


def test_any_script_gives_a_short_answer_quickly():
    rng = Random(0)
    for _ in range(40):
        with briefly():
            eliza = Eliza(parse_script(wild_script(rng)))
            for text in "a " * 150, "b " + "y" * 50_000, "hello":
                reply = eliza.reply(text)
                assert max(map(len, [reply.text, *reply.trace])) <= MAX_LETTERS
