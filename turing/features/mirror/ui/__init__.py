"""The Mirror's screens."""
