"""The running app's projector game. Streamlit's caches can be cleared, so it is held here."""

from functools import cache

from turing.features.projector_game.stage import Stage
from turing.ui.lifespan import school


@cache
def stage() -> Stage:
    return Stage(school())
