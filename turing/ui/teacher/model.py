"""Setting up the AI model, and what the bots know about today."""

import streamlit as st

from turing.classroom.people import classes
from turing.classroom.people.teacher import Teacher
from turing.llm.health import State
from turing.llm.settings import DEFAULT_MODEL, ModelSettings
from turing.ui.forms import Form
from turing.ui.teacher.shell import age_field, link, teachers_models
from turing.ui.widgets import note, polling, watch

FACTS = {
    "weather": ("The weather", "cold and rainy"),
    "room": ("The room you are in", "the computer room"),
    "lunch": ("Today's school lunch", "pasta and apple crumble"),
}


@polling(1)
def set_up() -> None:
    models = teachers_models()
    health, download = models.health(), models.download()
    note(health.message, "good" if health.is_good else "warning")
    if health.state is State.NO_OLLAMA:
        st.subheader("Step 1 of 2: install Ollama")
        st.write(
            "Ollama is a free program that runs AI models on this computer, so chats stay in the "
            "school. Install it and come back here. This page notices by itself."
        )
        st.link_button("Get Ollama", "https://ollama.com/download", type="primary")
    elif download and not download.done:
        st.progress(download.fraction)
        st.text(download.status)
        st.caption("You can leave this page and play rounds while it downloads.")
    elif health.state is State.NO_MODEL:
        st.subheader("Step 2 of 2: download the model")
        if models.settings.model in (None, DEFAULT_MODEL):
            st.write("The bots' model, SmolLM3, is 1.8 GB. You download it once.")
        offer_download("Download the model")
    elif models.could_be_better:
        st.write("Bots follow a chat much better with a newer model, SmolLM3. It is 1.8 GB.")
        offer_download("Get the better model")


def offer_download(label: str) -> None:
    st.button(label, type="primary", on_click=lambda: teachers_models().start_download())
    if (download := teachers_models().download()) and download.error:
        note(download.error, "problem")
        st.caption("A memory stick works too: see “If the school blocks” in docs/models.md.")


def model_settings() -> None:
    saved = teachers_models().settings
    options = list(
        dict.fromkeys([None, saved.model, *watch(1, lambda: teachers_models().health().installed)])
    )
    with st.expander("Use another model or another computer"), Form("models") as form:
        model = form.field(
            st.selectbox,
            "Model",
            saved.model,
            options=options,
            format_func=lambda name: name or "Automatic",
        )
        hosts = form.area(
            "Other computers in the school that run Ollama, one address a line",
            "\n".join(saved.hosts),
            placeholder="Leave this empty to use this computer",
        )
        form.submit(
            "Save model settings",
            lambda: teachers_models().configure(ModelSettings(model, tuple(hosts.split()))),
            saved="Saved.",
        )


def todays_facts(teacher: Teacher) -> None:
    st.write(
        "Students will ask about things that only someone in the room knows. "
        "Tell the bots, or leave them guessing. They forget overnight."
    )
    known = classes.todays_facts(teacher.school_class, teacher.school.clock())
    with Form("today", teacher, border=True) as form:
        facts = {
            key: form.text(label, known.get(key, ""), placeholder=example)
            for key, (label, example) in FACTS.items()
        }
        age = age_field(form, teacher.school_class.age)
        saved = "The bots will know this from the next round."
        form.submit("Tell the bots", classes.tell_bots, teacher, age, facts, saved=saved)


@polling(2)
def health() -> None:
    """One line, for Today."""
    found = teachers_models().health()
    if found.state in (State.NO_OLLAMA, State.NO_MODEL) and not teachers_models().settings.model:
        note(
            "No AI model is set up, so a built-in rule-based bot plays. Rounds still work.",
            "warning",
        )
    else:
        note(found.message, "good" if found.is_good else "warning")
    if found.state is not State.CHECKING and not found.is_good:
        link("settings", "Model", "Set up the AI bots", "🤖")
    elif teachers_models().could_be_better:
        link("settings", "Model", "Get a better AI model", "🤖")


def draw(_: Teacher) -> None:
    set_up()
    model_settings()
