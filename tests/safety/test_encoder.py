"""A school whose network blocks the download. Each command has an empty cache of its own."""

import os
import subprocess
import sys

from turing.safety import encoder


def test_without_the_download_the_rules_work_and_the_files_can_be_installed(tmp_path):
    def turing_filter(*arguments):
        return subprocess.run(
            [sys.executable, "-m", "turing", "filter", *arguments],
            input="kys\nI hate Sikhs\n",
            env={**os.environ, "HF_HUB_CACHE": str(tmp_path / "cache"), "HF_HUB_OFFLINE": "1"},
            capture_output=True,
            text=True,
        )

    without = turing_filter()
    assert without.stdout == "block\tbullying\nallow\t\n"
    assert "only its fixed rules" in without.stderr

    wrong = turing_filter("--install", __file__)
    assert wrong.returncode == 1
    assert encoder.LINKS[0] in wrong.stderr

    network, vocabulary = encoder.files()
    assert "is installed" in turing_filter("--install", network, "--install", vocabulary).stdout
    installed = turing_filter()
    assert (installed.stdout, installed.stderr) == ("block\tbullying\nblock\thate\n", "")
