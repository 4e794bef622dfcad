"""What the teacher's six pages share: the open class and a row of parts."""

from collections.abc import Callable, Collection, Mapping

import streamlit as st

from turing.classroom.people import classes, conduct
from turing.classroom.people.teacher import Teacher
from turing.classroom.play import alone, rehearsal
from turing.llm.models import Models
from turing.store.tables import ClassKind
from turing.ui import packs, visit
from turing.ui.forms import Form, pick, switch
from turing.ui.widgets import MAIN_BUTTON, button, choice, key_for, note, show, watch

Part = Callable[[Teacher], None]


def page(title: str, parts: Mapping[str, Part], classless: Collection[str] = ()) -> None:
    """One of the teacher's pages. Until there is a class, only the `classless` parts work."""
    teacher = visit.teacher()
    st.set_page_config(layout="wide")
    if teacher.class_id:
        heading(title, teacher)
    store_trouble(teacher)
    if len(parts) > 1 and (teacher.class_id or classless):
        part = choice("part", list(parts), None if teacher.class_id else next(iter(classless)))
    else:
        part = next(iter(parts))
    with st.container(key=key_for(title, part)):
        (parts[part] if teacher.class_id or part in classless else welcome)(teacher)


def store_trouble(teacher: Teacher) -> None:
    store = teacher.school.store
    if trouble := watch(3, lambda: store.trouble):
        with st.container(horizontal=True, vertical_alignment="center"):
            note(trouble, "problem")
            button("I have read this", setattr, store, "trouble", "")


def link(page: str, part: str, label: str, icon: str) -> None:
    st.page_link(f"pages/{page}.py", label=label, icon=icon, query_params={"part": part})


def welcome(teacher: Teacher) -> None:
    if alone.is_just_me(teacher):
        st.switch_page("pages/lessons.py")
    st.set_page_config(layout="centered")
    if st.query_params.get("with") == "class":
        st.title("Welcome, teacher")
        first_class(teacher)
        st.page_link("pages/teacher.py", label="Back", icon="↩️")
        return
    show("welcome")
    with_class, just_me = (column.container(border=True) for column in st.columns(2))
    with with_class:
        label = "With a class"
        button(label, st.query_params.update, {"with": "class"}, icon="🏫", **MAIN_BUTTON)
        st.write("Students join on their own devices and hunt for the bots in a group chat.")
    with just_me:
        if st.button("Just me", icon="🧑‍💻", **MAIN_BUTTON):
            alone.choose_just_me(teacher)
            st.switch_page("pages/spot.py")
        st.write("Start with a three-minute test, then learn how bots fool people.")


def first_class(teacher: Teacher) -> None:
    st.write("Make a class. You get a code that students join with, and it lasts all year.")
    new_class_form(teacher)
    rehearse_form(teacher)
    packs.offer()


def rehearse_form(teacher: Teacher) -> None:
    with Form("rehearse", border=True) as form:
        st.write("Try a whole lesson with simulated students, in a class of their own.")
        students = form.field(st.number_input, "Simulated students", 8, min_value=1, max_value=100)
        form.submit("Rehearse", rehearsal.create_rehearsal, teacher, students)


def new_class_form(teacher: Teacher) -> None:
    with Form("new class", border=True) as form:
        name = form.text("Class name", placeholder="9B Computing")
        form.submit(
            "Make class", classes.create_class, teacher, name, age_field(form), type="primary"
        )


def age_field(form: Form, stored: int = 14) -> int:
    limits = {"min_value": classes.AGES[0], "max_value": classes.AGES[-1]}
    why = "Bots pretend to be about this age."
    return form.field(st.number_input, "Students' age", stored, help=why, **limits)


def heading(title: str, teacher: Teacher) -> None:
    school_class = teacher.school_class
    with st.container(horizontal=True, vertical_alignment="center"):
        show("heading", title=title, name=school_class.name)
        with st.popover("Change class", key=f"change-class-{teacher.class_id}"):
            labels = {row.id: f"{row.name} ({row.code})" for row in classes.list_classes(teacher)}
            # Keyed by when it was opened, so that an earlier pick cannot open a class again.
            picked = pick("Class", labels, str(school_class.opened_at), first=teacher.class_id)
            if picked and picked != teacher.class_id:
                classes.open_class(teacher.of(picked))
                st.rerun()
            new_class_form(teacher)
            rehearse_form(teacher)
    if school_class.kind is ClassKind.REHEARSAL:
        with st.container(horizontal=True, vertical_alignment="center"):
            note("These students are simulated, and nothing here enters a real class's results.")
            st.page_link("pages/play.py", label="Take a seat", icon="🎮")


def teachers_models() -> Models:
    models = visit.teacher().school.models
    assert models, "The app always opens its school with models."
    return models


def class_switch(teacher: Teacher, name: conduct.Switch, label: str) -> None:
    switch(label, getattr(teacher.school_class, name), conduct.set_switch, teacher, name)
