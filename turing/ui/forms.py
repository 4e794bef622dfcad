"""The one way to build a form, a switch, a picker or a press that cannot be undone.

Streamlit knows a widget with no key by its arguments, so one that shows a saved value becomes
another widget with each save, and loses the next edit. Here every key follows from the record.
"""

import threading
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Self, TypeVar, cast

import streamlit as st
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from turing.classroom.people.drafts import Drafts, owner_of
from turing.errors import Problem
from turing.ui import visit
from turing.ui.lifespan import school
from turing.ui.web import COOKIE
from turing.ui.widgets import flash, key_for, note, showing_problems

T = TypeVar("T")
MAX_DRAFT_BYTES = 140_000
CHANGED = "This was changed on another screen, to “{}”. Press again to replace that with yours."


@dataclass
class Presses:
    """Streamlit runs the page again for a second tap, even while the first one's run goes on."""

    count: int = 0
    lock: threading.Lock = field(default_factory=threading.Lock)

    def once(self, drawn_at: int, action: Callable[[], object]) -> None:
        with self.lock:
            if self.count == drawn_at:
                action()
                self.count += 1


@dataclass
class FormState(Presses):
    began_as: dict[str, Any] = field(default_factory=dict)
    """By field: what was stored when this tab started on it."""
    just_saved: bool = False


class Form:
    """Fields that show what is stored for one record, keep their drafts, and save together.

    with Form("words", school_class.id) as form:
        block = form.area("Also block", stored)
        form.submit("Save words", set_words, teacher, block, saved="Saved.")
    """

    def __init__(self, name: str, *record: object, border: bool = False) -> None:
        self.owner = owner_of(school(), visit.device()) or ""
        self.key = key_for(self.owner, name, *record)
        self.state: FormState = st.session_state.setdefault(f"form {self.key}", FormState())
        self.box = st.form(self.key, border=border)
        self.drafts = school().memory(Drafts)
        self.values: dict[str, Any] = {}
        self.overtaken: dict[str, Any] = {}
        """What is stored now, for fields that were edited both here and elsewhere."""

    def __enter__(self) -> Self:
        self.box.__enter__()
        return self

    def __exit__(self, *error: Any) -> None:
        self.box.__exit__(*error)

    def text(self, label: str, stored: str = "", **options: Any) -> str:
        return self.field(st.text_input, label, stored, autocomplete="off", **options)

    def area(self, label: str, stored: str = "", **options: Any) -> str:
        return self.field(st.text_area, label, stored, **options)

    def field(self, widget: Callable[..., Any], label: str, stored: T, **options: Any) -> T:
        """Any Streamlit input. The script in streamlit.js sends in the drafts of text boxes."""
        key, state = f"draft-{key_for(self.key, label)}", st.session_state
        draft = self.drafts.of(self.owner, key) if isinstance(stored, str) else None
        began_as = self.state.began_as.get(key, stored)
        if key not in state:
            state[key], began_as = stored if draft is None else draft, stored
        elif self.state.just_saved or stored != began_as:
            edits = [state[key]] if draft is None else [state[key], draft]
            if not self.state.just_saved and any(e not in (began_as, stored) for e in edits):
                self.overtaken[key] = stored
            else:
                began_as = stored
                if state[key] != stored:
                    state[key] = stored
        self.state.began_as[key] = began_as
        self.values[key] = widget(label, key=key, **options)
        return cast(T, self.values[key])

    def submit(
        self,
        label: str,
        action: Callable[..., object],
        *arguments: Any,
        saved: str = "",
        **options: Any,
    ) -> None:
        """After the fields. `saved` is said by the next run, beside what the store then holds."""

        def save() -> None:
            if self.overtaken:
                self.state.began_as |= self.overtaken
                raise Problem(CHANGED.format("”, “".join(map(str, self.overtaken.values()))))
            action(*arguments)
            for key, value in self.values.items():
                if isinstance(value, str):
                    self.drafts.keep(self.owner, key, value, saved=True)
            self.state.just_saved = True

        drawn_at = self.state.count
        if self.state.just_saved:
            self.state.just_saved = False
            if saved:
                note(saved, "good")
        if st.form_submit_button(label, key=key_for(self.key, label, drawn_at), **options):
            with showing_problems():
                self.state.once(drawn_at, save)
                st.rerun()


def switch(label: str, stored: bool, action: Callable[..., object], *arguments: Any) -> None:
    """A toggle that shows what is stored. The new state is the action's last argument."""
    if st.toggle(label, stored, key=key_for(label, stored, *arguments)) != stored:
        with showing_problems():
            action(*arguments, not stored)
            st.rerun()


def pick(
    label: str, labels: Mapping[T, str], *record: object, first: T | None = None, **options: Any
) -> T | None:
    """Stays on the thing that was picked, whatever is added or renamed, until it is gone."""
    kept = f"picked {key_for(label, *record)}"
    things, state = list(labels), st.session_state
    chosen: T | None = state[kept] if state.get(kept) in labels else first
    # Streamlit tells options apart by their labels, and keeps showing an old one.
    seen, shown = Counter[str](), {}
    for thing, text in labels.items():
        seen[text] += 1
        shown[thing] = text if seen[text] == 1 else f"{text} ({seen[text]})"
    key = key_for(kept, *shown.values(), str(first))
    st.selectbox(
        label,
        things,
        things.index(chosen) if chosen in things else None,
        lambda thing: shown[thing],
        key=key,
        on_change=lambda: state.update({kept: state[key]}),
        **options,
    )
    return chosen


def confirm(
    label: str,
    warning: str,
    action: Callable[..., object],
    *arguments: Any,
    sure: str = "Delete for good",
    done: str = "",
) -> None:
    """Asks first. It acts once, and only on the thing that `arguments` name."""
    key = key_for(label, *arguments)
    presses: Presses = st.session_state.setdefault(f"presses {key}", Presses())
    drawn_at = presses.count
    with st.popover(label, key=f"ask-{key}-{drawn_at}"):
        note(warning, "warning")
        if st.button(sure, type="primary", key=f"sure-{key}-{drawn_at}"):
            with showing_problems():
                presses.once(drawn_at, lambda: action(*arguments))
                flash(done)
                st.rerun()


async def keep_draft(request: Request) -> Response:
    """PUT, which a page of another site or port cannot send."""
    if owner := owner_of(school(), request.cookies.get(COOKIE, "")):
        text = (await request.body()).decode(errors="replace")
        school().memory(Drafts).keep(owner, f"draft-{request.path_params['box'][:40]}", text)
    return Response(status_code=204)


ROUTES = [Route("/draft/{box}", keep_draft, methods=["PUT"], max_body_size=MAX_DRAFT_BYTES)]
