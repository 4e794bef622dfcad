"""One folder for each feature: its tables, moves, screens, templates and styles."""
