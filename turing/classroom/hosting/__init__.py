"""Running on the teacher's computer and its network."""
