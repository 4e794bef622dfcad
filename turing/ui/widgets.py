"""Small pieces of every page."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Literal

import streamlit as st

from turing.errors import Problem
from turing.ui.markup import render, static

PAGE_CSS = static("page.css")
TO_THE_TOP = '<script>/* {} */ dispatchEvent(new Event("turing:top"))</script>'


def page_style() -> None:
    st.html(f"<style>{PAGE_CSS}</style>")


def show(template: str, **values: Any) -> None:
    # st.html raises on an empty text.
    if html := render(template, **values).strip():
        st.html(html)


def note(text: str, kind: Literal["info", "good", "warning", "problem"] = "info") -> None:
    """In place of st.info and its kin, which read their text as Markdown."""
    show("note", text=text, kind=kind)


@contextmanager
def showing_problems() -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        note(str(problem), "problem")


def button(label: str, action: Callable[..., object], *arguments: Any, **options: Any) -> None:
    """A button that acts, then redraws the whole page or says why it could not."""
    if st.button(label, **options):
        with showing_problems():
            action(*arguments)
            st.rerun()


def start_at_the_top(place: str) -> None:
    with st.container(key="to-the-top"):
        st.html(TO_THE_TOP.format(place), unsafe_allow_javascript=True)


def on_script_error(error: Exception) -> bool:
    if isinstance(error, Problem):
        note(str(error), "problem")
    else:
        logging.getLogger(__name__).error("A page failed", exc_info=error)
        note("Something went wrong. Reload the page to carry on.", "problem")
    return True
