"""Adding a class list: paste it or open it, look it over, then save."""

from typing import BinaryIO

import streamlit as st

from turing.classroom.people import class_list
from turing.classroom.people.name_lists import MAX_BYTES, names_in, names_in_file
from turing.classroom.people.teacher import Teacher
from turing.errors import Problem
from turing.ui.forms import Form
from turing.ui.widgets import button, flash, show

ADDED = "The list is saved. Print the login cards, and hand them out."


def draw(teacher: Teacher) -> None:
    kept = f"class list {teacher.class_id}"
    if names := st.session_state.get(kept):
        look_over(teacher, names, kept)
        return

    def read(pasted: str, file: BinaryIO | None) -> None:
        if file and pasted.strip():
            raise Problem("There are both names and a file. Take one of them away.")
        if file:
            file.seek(0)
        st.session_state[kept] = names_in_file(file) if file else names_in(pasted)

    with Form("class list", teacher) as form:
        pasted = form.area("Paste names, one on each line", max_chars=MAX_BYTES // 5)
        file = st.file_uploader("Or open a CSV file from Classroom, Teams or your school's system")
        form.submit("Preview", read, pasted, file, type="primary")


def look_over(teacher: Teacher, names: list[str], kept: str) -> None:
    listed = class_list.preview(teacher, names)

    def save(teacher: Teacher, chosen: list[str]) -> None:
        class_list.add_students(teacher, chosen)
        st.session_state.pop(kept, None)
        flash(ADDED)

    show("list_preview", listed=listed)
    odd = {place: each.name for place, each in enumerate(listed) if each.is_new}
    left_out = st.multiselect(
        "Leave out",
        odd,
        format_func=lambda place: f"{place + 1}. {odd[place]}",
        placeholder="Nobody",
    )
    chosen = [name for place, name in enumerate(names) if place not in left_out]
    count = len(odd) - len(left_out)
    with st.container(horizontal=True):
        label = f"Add {count} student{'s' * (count != 1)}"
        button(label, save, teacher, chosen, type="primary", disabled=not count)
        button("Cancel", st.session_state.pop, kept, None)
