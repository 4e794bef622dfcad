"""The running app's projector game."""

from turing.features.projector_game.stage import Stage
from turing.ui.lifespan import school


def stage() -> Stage:
    return school().memory(Stage)
