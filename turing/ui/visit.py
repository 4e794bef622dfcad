"""Who is looking at the page."""

import streamlit as st

from turing.classroom.people import devices
from turing.classroom.people.classes import open_class_id
from turing.classroom.people.learner import Learner
from turing.classroom.people.teacher import Teacher
from turing.ui.lifespan import school
from turing.ui.web import COOKIE


def device() -> str:
    return st.context.cookies.get(COOKIE, "")


def identity() -> devices.Identity:
    return devices.identify(school(), device())


def teacher() -> Teacher:
    """On the open class. A button that is given this acts only on the class that it showed."""
    return Teacher(school(), device(), school().store.recall(open_class_id))


def learner() -> Learner:
    return Learner(school(), device())
