"""Setting up the AI model, and what the bots know about today."""

import streamlit as st

from turing.classroom.people import classes
from turing.classroom.people.teacher import Teacher
from turing.llm.download import Source
from turing.llm.health import State
from turing.llm.settings import ModelSettings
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
    note(
        health.message, "good" if health.state is State.READY and not health.warning else "warning"
    )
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
        st.write("The bots' model, SmolLM2, is 1.8 GB. You download it once.")
        st.button("Download the model", type="primary", on_click=start_download, args=["library"])
        if download and download.error:
            note(download.error, "problem")
            st.write(
                "Your school may block that site. "
                "Hugging Face has the same model (3.4 GB, and 12 GB of disk while it is set up)."
            )
            st.button("Download from Hugging Face", on_click=start_download, args=["huggingface"])


def start_download(source: Source) -> None:
    teachers_models().start_download(source)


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
    if found.state in (State.NO_OLLAMA, State.NO_MODEL):
        note(
            "No AI model is set up, so a built-in rule-based bot plays. Rounds still work.",
            "warning",
        )
        link("settings", "Model", "Set up the AI bots", "🤖")
    else:
        note(
            found.message, "good" if found.state is State.READY and not found.warning else "warning"
        )


def draw(_: Teacher) -> None:
    set_up()
    model_settings()
