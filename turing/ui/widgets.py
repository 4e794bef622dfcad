"""Small pieces of every page."""

import hashlib
import logging
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import wraps
from itertools import count
from typing import Any, Literal, ParamSpec, TypeVar

import streamlit as st

from turing.classroom.moves import Move
from turing.classroom.people.teacher import Teacher
from turing.errors import Problem
from turing.ui.markup import render, static

T = TypeVar("T")
P = ParamSpec("P")
MAIN_BUTTON: dict[str, Any] = {"type": "primary", "width": "stretch"}
TO_THE_TOP = '<script>/* {} */ dispatchEvent(new Event("turing:top"))</script>'


def styles(*names: str) -> None:
    st.html(f"<style>{''.join(map(static, names))}</style>")


def show(template: str, **values: Any) -> None:
    # st.html raises on an empty text.
    if html := render(template, **values).strip():
        st.html(html)


def as_label(text: str) -> str:
    """Somebody's name on a widget, whose label is read as Markdown."""
    # Escaping does not stop an address from becoming a link, but an unseen joiner does.
    unlinked = re.sub(r"[.:@](?=\S)", "\u2060\\g<0>\u2060", text)
    return re.sub(r"[!#$&*<\[\\\]_`~]", r"\\\g<0>", unlinked)


def note(text: str, kind: Literal["info", "good", "warning", "problem"] = "info") -> None:
    """In place of st.info and its kin, which read their text as Markdown."""
    show("note", text=text, kind=kind)


@contextmanager
def showing_problems() -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        note(str(problem), "problem")


def flash(text: str) -> None:
    """Say this at the top of the page's next run."""
    st.session_state["flash"] = text


def show_flash() -> None:
    with st.container(key="flash"):
        if text := st.session_state.pop("flash", ""):
            note(text, "good")


def key_for(*parts: object) -> str:
    """A widget's key, from the ids, moves and teacher that it acts on. Keys reach the page."""
    named = [part for part in parts if isinstance(part, int | str | Teacher | Move)]
    return hashlib.blake2b(ascii(named).encode(), digest_size=10).hexdigest()


def button(label: str, action: Callable[..., object], *arguments: Any, **options: Any) -> None:
    """Acts, then redraws the whole page or says why it could not.

    A press counts only for the things that the button was drawn for. What is typed needs a Form.
    """
    options.setdefault("key", key_for(label, *arguments))
    if st.button(label, **options):
        with showing_problems():
            action(*arguments)
            st.rerun()


def choice(name: str, options: Sequence[str], first: str | None = None) -> str:
    """A row of buttons whose choice is in the address, so that it outlasts a reload."""
    key, asked = f"choice {name}", st.session_state.pop(f"go {name}", None)
    if asked or st.session_state.get(key) not in options:
        asked = asked or st.query_params.get(name)
        st.session_state[key] = asked if asked in options else first or options[0]
    st.segmented_control(
        name, options, required=True, key=key, label_visibility="collapsed", width="stretch"
    )
    return remembered(name, st.session_state[key])


def remembered(name: str, value: str) -> str:
    if st.query_params.get(name) != value:
        st.query_params[name] = value
    return value


def go(**choices: object) -> None:
    """Make these choices at the next page run. A widget cannot be set once it is drawn."""
    st.session_state.update({f"go {name}": value for name, value in choices.items()})


def polling(seconds: float | None) -> Callable[[Callable[P, None]], Callable[P, None]]:
    """A part of the page that is drawn again and again.

    If its class is deleted or its device signed out, the whole page is drawn anew.
    """

    def decorate(draw: Callable[P, None]) -> Callable[P, None]:
        @wraps(draw)
        def start(*arguments: P.args, **options: P.kwargs) -> None:
            runs = count()

            @st.fragment(run_every=seconds)
            @wraps(draw)
            def poll() -> None:
                try:
                    is_poll = next(runs)
                    draw(*arguments, **options)
                except Problem as problem:
                    if is_poll:
                        st.rerun()
                    note(str(problem), "problem")

            # Streamlit at times draws a fragment without moving its parent's cursor on. The next
            # thing on the page would take the same place, and be overwritten by the next poll.
            with st.container():
                poll()

        return start

    return decorate


def watch(seconds: float, situation: Callable[[], T]) -> T:
    """The situation now. The page is drawn anew when it changes."""
    seen = situation()

    @polling(seconds)
    def look() -> None:
        if situation() != seen:
            st.rerun()

    with st.container(
        key=f"watch-{key_for(situation.__qualname__, situation.__code__.co_firstlineno)}"
    ):
        look()
    return seen


def start_at_the_top(place: str) -> None:
    with st.container(key="to-the-top"):
        st.html(TO_THE_TOP.format(place), unsafe_allow_javascript=True)


def on_script_error(error: Exception) -> bool:
    logging.getLogger(__name__).error("A page failed", exc_info=error)
    note("Something went wrong. Reload the page to carry on.", "problem")
    return True
