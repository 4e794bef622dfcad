"""Bots: the contest, the lab, playing alone, and what the bots know about today."""

from turing.features.lab.ui import page, reviewing
from turing.features.spot.ui.teacher import who_is_fooled
from turing.ui.teacher import alone, model, shell

PARTS: dict[str, shell.Part] = {
    "Contest": reviewing.draw,
    "Bot lab": lambda _: page.draw(),
    "Play alone": alone.draw,
    "Who is fooled": who_is_fooled,
    "Tell the bots": model.todays_facts,
}
shell.page("Bots", PARTS, classless=["Bot lab", "Play alone"])
