"""A student's screens: joining, waiting, chat, verdict and reveal."""

from turing.ui.room import show_room

show_room()
