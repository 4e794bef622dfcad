"""Talking to a bot outside a round, and replaying one: what the features share."""
