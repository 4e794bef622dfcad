"""Spot the bot's screens."""
