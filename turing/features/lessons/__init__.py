"""The unit's lessons."""
