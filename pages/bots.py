"""Setting up the AI model, and what the bots know about today."""

import streamlit as st

from turing.classroom.people import classes
from turing.llm.download import Source
from turing.llm.health import State
from turing.llm.settings import ModelSettings
from turing.ui import teaching, visit
from turing.ui.lifespan import school
from turing.ui.widgets import note, showing_problems

FACTS = {
    "weather": ("The weather", "cold and rainy"),
    "room": ("The room you are in", "the computer room"),
    "lunch": ("Today's school lunch", "pasta and apple crumble"),
}

installed = teaching.teachers_models().health().installed


@st.fragment(run_every=1)
def set_up() -> None:
    models = teaching.teachers_models()
    health, download = models.health(), models.download()
    if health.installed != installed:
        st.rerun()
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
    teaching.teachers_models().start_download(source)


def model_settings() -> None:
    saved = teaching.teachers_models().settings
    options = list(dict.fromkeys([None, saved.model, *installed]))
    with st.expander("Use another model or another computer"), st.form("models", border=False):
        model = st.selectbox(
            "Model", options, options.index(saved.model), lambda name: name or "Automatic"
        )
        hosts = st.text_area(
            "Other computers in the school that run Ollama, one address a line",
            "\n".join(saved.hosts),
            placeholder="Leave this empty to use this computer",
        )
        if st.form_submit_button("Save model settings"):
            with showing_problems():
                teaching.teachers_models().configure(ModelSettings(model, tuple(hosts.split())))
                note("Saved.", "good")


def todays_facts() -> None:
    school_class = teaching.chosen_class()
    teaching.heading("Today", school_class)
    st.write(
        "Students will ask about things that only someone in the room knows. "
        "Tell the bots, or leave them guessing. They forget overnight."
    )
    known = classes.todays_facts(school_class, school().clock())
    with st.form("today"):
        facts = {
            key: st.text_input(label, known.get(key, ""), placeholder=example, autocomplete="off")
            for key, (label, example) in FACTS.items()
        }
        age = teaching.age_input(school_class.age)
        if st.form_submit_button("Tell the bots"):
            with showing_problems():
                classes.tell_bots(visit.teacher(), age, facts)
                note("The bots will know this from the next round.", "good")


st.title("The AI model")
set_up()
model_settings()
todays_facts()
