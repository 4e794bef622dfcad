"""Safety: alerts and incidents from every class, every room's chat, and the class's words."""

from turing.ui.teacher import alerts, chats, shell, words

shell.page("Safety", {"Alerts": alerts.draw, "Chats": chats.draw, "Words": words.draw}, ["Alerts"])
