"""Rounds, from dealing to the reveal."""
