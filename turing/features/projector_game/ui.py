"""The running app's projector game."""

from turing.features.projector_game.stage import Stage
from turing.ui import visit


def stage() -> Stage:
    return visit.teacher().school.memory(Stage)
