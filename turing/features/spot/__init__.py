"""Spot the bot: judging chats that are over."""
