"""The bot lab."""

from turing.features.lab.ui import page

page.draw()
