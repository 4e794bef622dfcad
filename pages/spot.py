"""Read a recorded game, name the bot, and find out at once."""

from turing.features.spot.ui.learner import learners_page
from turing.features.spot.ui.teacher import teachers_page
from turing.ui.judging_pages import open_page

if school_class := open_page("🔎 Spot the bot"):
    teachers_page(school_class)
else:
    learners_page()
