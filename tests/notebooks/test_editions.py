"""Both editions of every notebook, in a real kernel."""

import ast
import os
import socket
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from scripts.build_notebooks import LESSONS, student_edition
from tests.fake_ollama import FakeOllama
from turing.learning.notebook.exercises import EXERCISES

NAMES = sorted(path.name for path in (LESSONS / "solutions").glob("*.ipynb"))
OWN_LINES = '"""\nhad toast\nno pets lol\nA snail set off for the sea. It took her a year.\n"""'


def solved(name):
    return nbformat.read(LESSONS / "solutions" / name, 4)


def run(notebook, folder, host):
    """The text of each code cell's output. An error in any cell fails the test."""
    env = os.environ | {"OLLAMA_HOST": host, "PYTHONPATH": str(LESSONS.parent)}
    NotebookClient(notebook, timeout=120, shutdown_kernel="immediate").execute(
        cwd=str(folder), env=env
    )
    return [
        (cell.source, "".join(o.get("text") or o.data.get("text/plain", "") for o in cell.outputs))
        for cell in notebook.cells
        if cell.cell_type == "code"
    ]


def checks(outputs):
    found = [output for source, output in outputs if source.startswith("nb.check(")]
    assert len(found) >= 3
    return found


@pytest.fixture
def no_ollama():
    """A port of our own on which nothing listens."""
    with socket.socket() as taken:
        taken.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{taken.getsockname()[1]}"


def test_the_student_editions_are_what_the_solutions_generate():
    assert len(NAMES) == 8
    assert sorted(path.name for path in LESSONS.glob("0*.ipynb")) == NAMES
    for name in NAMES:
        built = student_edition(solved(name))
        assert nbformat.read(LESSONS / name, 4) == built, "run scripts/build_notebooks.py"
        nbformat.validate(built)


def test_every_exercise_is_followed_by_its_check_and_then_its_solution():
    found = []
    for name in NAMES:
        cells = nbformat.read(LESSONS / name, 4).cells
        for place, cell in enumerate(cells):
            if "Your code goes here" in cell.source:
                function = cell.source.removeprefix("def ").partition("(")[0]
                found.append(function)
                assert cells[place + 1].source == f"nb.check({function})"
                assert cells[place + 2].source.startswith("<details>")
                assert "return " in cells[place + 2].source
    assert sorted(found) == sorted(EXERCISES)


@pytest.mark.parametrize("name", NAMES)
def test_untouched_and_with_nothing_installed_it_runs_and_no_check_passes(
    name, tmp_path, no_ollama
):
    outputs = run(nbformat.read(LESSONS / name, 4), tmp_path, no_ollama)
    assert all("Not done yet" in output and "Hint: " in output for output in checks(outputs))
    for source, output in outputs:
        if "nb.find_model()" in source:
            assert "recorded earlier from real models" in output
    assert not any("just now" in output for _, output in outputs)


@pytest.mark.parametrize("name", NAMES)
def test_solved_and_with_a_model_a_class_and_own_lines_every_check_passes(
    name, tmp_path, real_export
):
    notebook = solved(name)
    for cell in notebook.cells:
        cell.source = cell.source.replace('"""\n\n"""', OWN_LINES)
        cell.source = cell.source.replace('export = ""', f"export = {str(real_export)!r}")
    with FakeOllama() as fake:
        fake.reply = "Story 1. " + "Once there was a slow and very patient snail. " * 3
        fake.odds = {" pizza": 0.5, " $1 or $_2": 0.2}
        outputs = run(notebook, tmp_path, fake.host)
    assert all(output.startswith("✔ Passed") for output in checks(outputs))
    for waiting in ("Come back to this cell", "This step needs", "No export", "stay with the"):
        assert not any(waiting in output for _, output in outputs)
    if any("nb.find_model()" in source for source, _ in outputs):
        assert len(fake.requests) > 1  # The first only tries the model out.


@pytest.mark.parametrize("name", NAMES)
def test_the_opening_says_what_python_is_needed_and_how_to_mend_a_broken_install(name):
    opening, first = (cell.source for cell in solved(name).cells[:2])
    assert all(part in opening for part in ("you need:", "New here:", "python3 start.py lessons"))
    assert "try:" not in first


@pytest.mark.parametrize("name", NAMES)
def test_no_solution_needs_a_loop_in_a_loop_and_the_short_forms_wait_for_notebook_4(name):
    for cell in solved(name).cells:
        nodes = list(ast.walk(ast.parse(cell.source))) if "BEGIN SOLUTION" in cell.source else []
        assert sum(isinstance(node, ast.For) for node in nodes) <= (name >= "02")
        assert name >= "04" or not any(isinstance(node, ast.comprehension) for node in nodes)


def test_each_notebook_links_to_the_next():
    for name, following in zip(NAMES, NAMES[1:], strict=False):  # noqa: RUF007
        assert f"]({following})" in Path(LESSONS, name).read_text(encoding="utf-8")


def test_the_benchmark_notebook_scores_rules_and_a_model(tmp_path):
    notebook = nbformat.read(LESSONS / "benchmark.ipynb", 4)
    with FakeOllama() as fake:
        outputs = run(notebook, tmp_path, fake.host)
    assert "/36 (" in outputs[1][1]
    assert "assistant, smollm2:1.7b" in notebook.cells[-2].outputs[0].data["text/html"]
