"""The Mirror, for whoever runs the app: the class's fables, and the models' run."""

import streamlit as st

from turing.classroom.people.teacher import Teacher
from turing.features.mirror import mirror_runs
from turing.features.mirror.fables import class_fables, remove_fable
from turing.features.mirror.mirror_runs import Choices
from turing.features.mirror.mirror_sources import Source
from turing.features.mirror.ui.learner import choose_source, results
from turing.learning.mirror import MORALS, WORDINGS
from turing.store.tables import ClassKind
from turing.ui import packs
from turing.ui.forms import confirm
from turing.ui.lifespan import school
from turing.ui.teacher.shell import link
from turing.ui.widgets import button, choice, note, polling, show, styles, watch

USUAL_TEXTS = 6
SMALL_MODELS = ("smollm2:360m", "smollm2:135m")
NO_TEXTS = {
    Source.FABLES: "Nobody has written a fable yet.",
    Source.AESOP: "Aesop's fables are not installed yet.",
    Source.CHAT: "There are no chat lines yet. Play a round first.",
}


@polling(5)
def fables(teacher: Teacher) -> None:
    st.write(
        "Can an AI spot an AI? Students open **The Mirror** on their devices and write a fable. "
        "Under **Run**, the models write to the same morals and then try to tell whose is whose. "
        "Students judge pairs too, which needs no model."
    )
    written = class_fables(teacher)
    if not written:
        note("Fables appear here as students save them, with names that only you see.")
    for fable, name in written:
        with st.container(border=True, horizontal=True, vertical_alignment="center"):
            show("mirror/class_fable", fable=fable, name=name, moral=MORALS[fable.moral])
            confirm(
                "Remove",
                "This cannot be undone.",
                remove_fable,
                teacher,
                fable.id,
                sure="Remove it for good",
            )


def run(teacher: Teacher, source: Source) -> None:
    latest = mirror_runs.latest_run(teacher)
    if latest and latest.running:
        watch_run(teacher)
        return
    if latest and latest.problem:
        note(f"{latest.problem} The steps so far are saved.", "problem")
    available = mirror_runs.count_texts(teacher, source)
    if not available:
        note(NO_TEXTS[source])
        if source is Source.CHAT and teacher.school_class.kind is not ClassKind.ALONE:
            st.caption("Then release its games under Spot the bot.")
        if source is Source.AESOP:
            packs.offer("aesop")
    elif installed := mirror_runs.installed_models(school()):
        last = mirror_runs.latest_choices(teacher)
        offer_run(teacher, choices_form(source, installed, available, last))
    else:
        note("No AI model is ready, so Results shows a run that was recorded earlier.", "warning")
        link("settings", "Model", "Set up the AI model", "🤖")
        watch(2, lambda: mirror_runs.installed_models(school()))


def choices_form(
    source: Source, installed: list[str], available: int, last: Choices | None
) -> Choices:
    if not last or last.source is not source:
        last = Choices(source, installed[:2], USUAL_TEXTS)
    models = st.multiselect(
        "Models that write and judge",
        installed,
        [name for name in last.models if name in installed],
        max_selections=mirror_runs.MOST_MODELS,
    )
    if len(installed) == 1:
        other = next(name for name in SMALL_MODELS if name != installed[0])
        st.caption(
            "One model allows one task: itself or a person. For all three, install a second: "
            f"`python3 start.py model pull {other}`"
        )
    label = f"How many texts, of {available}"
    texts = st.number_input(label, 1, available, min(available, last.texts))
    wordings = st.pills("Ways of asking", WORDINGS, selection_mode="multi", default=last.wordings)
    return Choices(source, models, texts, wordings)


def offer_run(teacher: Teacher, choices: Choices) -> None:
    done, total = mirror_runs.steps_of(teacher, choices)
    if total and done == total:
        note("This run is finished. See Results, or add more texts or models.", "good")
        return
    st.write(
        f"{total - done} of {total} steps to go, each taking a few seconds. "
        "You can stop, or close the app, and carry on later."
    )
    label = "Carry on" if done else "Start the run"
    button(label, mirror_runs.start_run, teacher, choices, type="primary")


@polling(1)
def watch_run(teacher: Teacher) -> None:
    latest, choices = mirror_runs.latest_run(teacher), mirror_runs.latest_choices(teacher)
    if not (latest and latest.running and choices):
        st.rerun()
    done, total = latest.results[-1] if latest.results else mirror_runs.steps_of(teacher, choices)
    st.progress(done / max(1, total), f"The models write, then judge: {done} of {total} steps")
    if latest.held:
        note("Waiting until the chat is over, so that the bots are not slowed down.")
    st.caption("You can leave this page. Results shows the answers so far.")
    button("Stop", mirror_runs.stop_run, teacher)


def draw(teacher: Teacher) -> None:
    styles("debrief.css", "judging.css")
    match choice("view", ["Fables", "Run", "Results"]):
        case "Fables":
            fables(teacher)
        case "Run":
            run(teacher, choose_source(teacher))
        case "Results":
            results(teacher, choose_source(teacher))
    st.page_link("pages/mirror.py", label="Try it myself", icon="🪞")
