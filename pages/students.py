"""Students: the class list, and their work."""

from turing.features.lessons.ui import class_progress, marking
from turing.ui.teacher import gradebook, shell, students

PARTS = {
    "Class list": students.draw,
    "Gradebook": gradebook.draw,
    "Marking": marking.draw,
    "On paper": marking.on_paper,
    "Answers": class_progress.answers,
    "Quiz": class_progress.class_quiz,
}
shell.page("Students", PARTS)
