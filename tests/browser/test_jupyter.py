"""A newcomer's first notebook, in the JupyterLab that `turing lessons` starts."""

import os
import re
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.driving import LAPTOP, free_port

ROOT = Path(__file__).resolve().parents[2]
PATIENCE = 60_000


@pytest.fixture
def address(tmp_path, fake):
    # The tests' browser knows this computer by one name only.
    (tmp_path / "CONFIG").mkdir()
    (tmp_path / "CONFIG" / "jupyter_server_config.json").write_text(
        '{"ServerApp": {"local_hostnames": ["class.test"]}}'
    )
    own = {f"JUPYTER_{kind}_DIR": str(tmp_path / kind) for kind in ("CONFIG", "DATA", "RUNTIME")}
    env = os.environ | own | {"OLLAMA_HOST": fake.host, "PYTHONPATH": str(ROOT)}
    command = [sys.executable, "-m", "turing", "lessons", tmp_path / "lessons", "--no-browser"]
    command.append(f"--port={free_port()}")
    with subprocess.Popen(command, env=env, stderr=subprocess.PIPE, text=True) as server:
        try:
            found = (re.search(r"http://127\.0\.0\.1:\d+/lab\?token=\w+", x) for x in server.stderr)
            yield next(filter(None, found))[0].replace("127.0.0.1", "class.test")
        finally:
            for process in psutil.Process(server.pid).children(recursive=True):
                process.kill()
            server.kill()


def run_all(page):
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.get_by_text("Run All Cells", exact=True).click()


def test_run_all_then_chat_reveal_and_solve(browser, address):
    with browser.new_context(viewport={"width": LAPTOP["width"], "height": 8_000}) as context:
        page, requests = context.new_page(), []
        page.set_default_timeout(PATIENCE)
        page.on("request", lambda request: requests.append(request.url))
        page.goto(address)
        page.get_by_text("01-can-machines-think").first.dblclick()
        expect(page.get_by_text("| Idle")).to_be_visible(timeout=PATIENCE)
        run_all(page)
        expect(page.get_by_text("000 possible messages")).to_be_visible(timeout=PATIENCE)
        expect(page.get_by_text("Not done yet")).to_have_count(3)

        expect(page.get_by_text("A chat box closes with the notebook")).to_be_visible()
        box = page.get_by_placeholder("Type here, then press Enter")
        box.fill("do you like <b>pizza</b>?")
        box.press("Enter")
        expect(page.locator(".widget-html [title=You]")).to_have_text("do you like <b>pizza</b>?")
        expect(page.locator(".widget-html [title=Bot]")).to_have_text(
            re.compile(r"\w"), timeout=PATIENCE
        )
        box.fill("why")
        page.get_by_role("button", name="Send").click()
        expect(page.locator(".widget-html [title=You]")).to_have_count(2, timeout=PATIENCE)
        page.get_by_role("button", name="ELIZA", exact=True).click()
        expect(page.get_by_text(re.compile("Score: . of 1"))).to_be_visible(timeout=PATIENCE)

        folded = page.locator(".jp-RenderedMarkdown details").first
        solution = folded.locator("code")
        expect(solution).to_be_hidden()
        folded.locator("summary").click()
        editor = page.locator(".jp-CodeCell .cm-content", has_text="def slip")
        editor.fill(solution.inner_text())
        page.keyboard.press("Shift+Enter")
        page.keyboard.press("Shift+Enter")
        expect(page.get_by_text("Passed: slip works")).to_be_visible(timeout=PATIENCE)

        if folder := os.environ.get("TURING_SCREENSHOTS"):
            page.screenshot(path=Path(folder, "jupyter.png"))

        expect(page.get_by_text("Jupyter news")).to_have_count(0)
        ours = (address.partition("/lab")[0], "data:", "blob:")
        assert [url for url in requests if not url.startswith(ours)] == []
