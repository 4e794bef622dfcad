"""The Mirror, for a learner: write a fable, judge pairs, and see how the models did."""

import streamlit as st

from turing.classroom.people.learner import Learner
from turing.classroom.people.teacher import Teacher
from turing.features.mirror import fables, mirror_judging, mirror_runs
from turing.features.mirror.mirror_judging import STUDENTS, Pick, Showing
from turing.features.mirror.mirror_sources import Source
from turing.learning import mirror
from turing.learning.mirror.judging import asking
from turing.learning.mirror.reporting import NOTES
from turing.learning.mirror.scoring import grouped
from turing.learning.packs import AESOP
from turing.ui import packs, visit
from turing.ui.forms import Form, pick
from turing.ui.markup import render
from turing.ui.widgets import button, note, show, start_at_the_top, watch

SOURCES = {Source.FABLES: "Our fables", Source.AESOP: "Aesop's", Source.CHAT: "Our chats"}
VIEWS = {
    "accuracy": "Right?",
    "position": "Order",
    "wordings": "Wording",
    "rules": "Simple rules",
    "paper": "The paper",
}
"""Templates in mirror/, and their tabs."""


def choose_source(viewer: Teacher | Learner) -> Source:
    """The choice outlasts a visit to a part that does not ask for it."""
    key, kept = f"mirror source {viewer.class_id}", f"mirror source {viewer.class_id} kept"
    if key not in st.session_state:
        st.session_state[key] = st.session_state.get(kept) or mirror_runs.likeliest_source(viewer)
    return st.radio(
        "People's texts",
        SOURCES,
        format_func=SOURCES.__getitem__,
        horizontal=True,
        key=key,
        on_change=lambda: st.session_state.update({kept: st.session_state[key]}),
    )


def tell_of_removals(learner: Learner) -> None:
    def removed() -> list[str]:
        return [fable.moral for fable in fables.own_fables(learner) if not fable.text]

    for moral in watch(5, removed):
        note(f"Your teacher removed your fable about {moral}. You can write another.", "warning")


def write() -> None:
    own = [fable for fable in fables.own_fables(visit.learner()) if fable.text]
    is_alone = visit.identity().teacher
    if own:
        recorded = {brief: (m, text) for (brief, m), text in mirror.recorded_texts().items()}
        beside = recorded.get(own[-1].moral) if is_alone else None
        then = "Run, to see if a model can tell" if is_alone else "Judge, or write another"
        note(f"Your fable is saved. Next, choose {then}.", "good")
        show("mirror/own_fable", fable=own[-1], moral=mirror.MORALS[own[-1].moral], beside=beside)
    else:
        st.write(
            "Can an AI tell its own writing from yours? Write a **fable**: a very short story, "
            "usually about animals, that teaches a moral. An AI gets the same job."
        )
    left = [key for key in mirror.MORALS if key not in {fable.moral for fable in own}]
    if not left:
        return
    # Starting each writer on a different moral gives the judges more pairs.
    first = visit.learner().student.id % len(left)
    moral = (
        pick("Choose a moral", {key: key.capitalize() for key in left}, first=left[first])
        or left[0]
    )
    st.markdown(f"**{mirror.MORALS[moral]}**")
    with Form("fable") as form:
        text = form.area(
            "Your fable, in four or five sentences",
            max_chars=fables.MAX_FABLE,
            height=160,
            placeholder="Use your own words, not an AI's. Do not say the moral.",
        )
        if not is_alone:
            st.caption("Classmates read it without your name. Your teacher sees who wrote it.")
        form.submit(
            "Save my fable", visit.learner().play, fables.WriteFable(moral, text), type="primary"
        )


def judge(source: Source) -> None:
    score = mirror_judging.own_score(visit.learner(), source)
    if st.session_state.get("mirror feedback") == source and (
        last := mirror_judging.last_showing(visit.learner(), source)
    ):
        show("mirror/pair", showing=last, score=score, credit=AESOP.credit)
        button(
            "Next pair", st.session_state.pop, "mirror feedback", type="primary", width="stretch"
        )
    elif showing := mirror_judging.next_showing(visit.learner(), source):
        ask(showing)
    else:
        if score.total:
            note(f"You found the AI's text in {score.count} of {score.total} pairs.", "good")
        note(f"{'No more pairs for now' if score.total else 'No pairs yet'}. {why_none(source)}")
        if source is Source.AESOP:
            packs.offer("aesop")
        elif not visit.identity().teacher:
            st.button("Look again")


def why_none(source: Source) -> str:
    if not visit.identity().teacher:
        return "More come as classmates write fables and your teacher runs the models."
    if source is Source.AESOP:
        return "You need Aesop's fables. Under Run, a model can write more to go with them."
    return "You know your own writing, so judge Aesop's fables instead."


def ask(showing: Showing) -> None:
    def answer(position: int) -> None:
        visit.learner().play(Pick(showing.entry.source, showing.pair.key, position))
        st.session_state["mirror feedback"] = showing.entry.source

    show("mirror/pair", showing=showing, credit=AESOP.credit)
    with st.container(horizontal=True, key="answers"):
        for n in (1, 2):
            button(f"The AI wrote {n}", answer, n, key=f"{showing.pair.key} {n}", width="stretch")
    start_at_the_top(showing.entry.brief.key)


def results(viewer: Teacher | Learner, source: Source) -> None:
    own = mirror_runs.trials_of(viewer, source)
    trials = own
    if all(trial.judge == STUDENTS for trial in own):
        note("No model has judged these texts yet, so you see an earlier run on Aesop's fables.")
        trials = [*own, *mirror.recorded_trials()]
    judges = [mirror.score(found) for found in grouped(trials, lambda t: t.judge).values()]
    values = {
        "tasks": {
            mirror.TASKS[task]: mirror.scores(found)
            for task, found in grouped(trials, lambda trial: trial.task).items()
        },
        "judges": judges,
        "models": [score for score in judges if score.judge != STUDENTS],
        "questions": {name: asking("human_vs_ai", name, "Story") for name in mirror.WORDINGS},
        "names": {STUDENTS: "People here"},
        "suffix": "" if trials is own else " (recorded)",
        "NOTES": NOTES,
    }
    for view, tab in zip(VIEWS, st.tabs(list(VIEWS.values())), strict=True):
        tab.html(render("mirror/view", view=view, **values))
    if own and visit.identity().teacher:
        saved = mirror.trials_csv(own).encode("utf-8-sig")
        st.download_button("Download the trials (CSV)", saved, "trials.csv", "text/csv")
