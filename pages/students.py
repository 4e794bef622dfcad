"""Students: the class list, and their work."""

from turing.features.lessons.ui import class_progress
from turing.ui.teacher import shell, students

shell.page("Students", {"Class list": students.draw, "Progress": class_progress.draw})
