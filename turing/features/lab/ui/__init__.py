"""The persona lab's screens."""
