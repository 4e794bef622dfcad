"""Turing's three-party game on one screen."""
