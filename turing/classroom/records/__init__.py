"""Backing up, exporting and erasing."""
