"""Unit: the lessons and their guides, Spot the bot and the Mirror."""

from turing.features.lessons.ui import unit
from turing.features.mirror.ui import teacher as mirror
from turing.features.spot.ui import teacher as spot
from turing.ui.teacher import shell

PARTS = {"Lessons": unit.draw, "Spot the bot": spot.draw, "The Mirror": mirror.draw}
shell.page("Unit", PARTS, classless=["Lessons"])
