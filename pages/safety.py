"""Safety: what was held back, every room's chat, and the class's words."""

from turing.ui.teacher import chats, shell, words

shell.page("Safety", {"Chats": chats.draw, "Words": words.draw})
