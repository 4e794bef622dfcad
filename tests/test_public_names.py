"""What users' own scripts and copies of the notebooks rely on keeps its name."""

from importlib import import_module

import pytest
from click.testing import CliRunner

from turing.cli import main

COMMANDS = (
    "benchmark, data, doctor, eliza, export, filter, lessons, mirror run, mirror score, "
    "model import, model pull, persona, rehearse, reply, serve"
)
IMPORTS = {
    "analysis.accuracy": "calls_in",
    "analysis.passing": "JONES_2024 JONES_2025 passing",
    "analysis.shares": "Share",
    "analysis.standings": "FIELD_2014",
    "bots.eliza": "Eliza parse_script",
    "bots.eliza.engine": "split",
    "bots.persona": "parse_persona",
    "bots.reply": "eliza_script",
    "bots.what_if": "recorded what_if",
    "learning.benchmark": "benchmark table",
    "learning.detector": "MEASURES Rule best_rule halves players_in try_out writer",
    "learning.ngram": "PRACTICE_NOTE NGramBot practice_lines",
    "learning.mirror": "Brief MORALS Plan RECORDED_NOTE Record TASKS progress "
    "read_trials recorded_texts recorded_trials run score scores",
    "learning.notebook": "ask bars chat check columns curves doctor_bot dots eliza_bot "
    "find_model finished game_bot load_class play ranges ready table talk",
    "learning.packs": "doctor_script fables mafia_lines",
    "learning.published": "ESSAYS_SOURCE ESSAYS_WRONGLY_ACCUSED MAFIA_LINES_BY_WORDS "
    "MAFIA_SOURCE mafia_players",
    "learning.odds": "Finished endings next_odds recordings visible with_temperature",
    "learning.replies": "SMALL_TALK answer draft with_tricks",
    "learning.unit.tells": "pack_players",
    "ui.benchmark_report": "report_html",
}


@pytest.mark.parametrize("command", COMMANDS.split(", "))
def test_a_released_command_is_still_there(command):
    assert CliRunner().invoke(main, [*command.split(), "--help"]).exit_code == 0


@pytest.mark.parametrize("module", IMPORTS)
def test_a_released_import_still_works(module):
    assert set(IMPORTS[module].split()) <= set(dir(import_module(f"turing.{module}")))
