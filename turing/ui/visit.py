"""Who is looking at the page. Ask again in every fragment and callback: they skip page guards."""

import streamlit as st

from turing.classroom.people import devices, learners
from turing.classroom.people.joining import Visitor
from turing.ui.lifespan import school
from turing.ui.web import COOKIE


def device() -> str:
    return st.context.cookies.get(COOKIE, "")


def visitor() -> Visitor:
    return Visitor(device(), st.context.ip_address or "")


def identity() -> devices.Identity:
    return devices.identify(school(), device())


def learner() -> str:
    """The device to act as on a learner's page. Raises Refused for anyone who may not be there."""
    return learners.learner(school(), device())
