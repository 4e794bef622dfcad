"""A bot's saved versions: compare two, go back to one, share it or copy it."""

from collections.abc import Sequence
from datetime import datetime

import streamlit as st

from turing.bots.comparing import compare
from turing.bots.form import differences
from turing.classroom.experiments.session import LabSession
from turing.features.lab import contest, experiments, own_bots, sharing
from turing.features.lab.tables import OwnBotRow, VersionRow
from turing.features.lab.ui import parts
from turing.features.lab.ui.choosing import open_bot
from turing.features.lab.ui.parts import aside
from turing.ui import visit
from turing.ui.experiments import progress
from turing.ui.forms import confirm
from turing.ui.widgets import button, go, note, show


def version_picker(label: str, saved: Sequence[VersionRow], index: int = 0) -> VersionRow:
    labels = [f"Version {v.number}, {datetime.fromtimestamp(v.at):%d %b, %H:%M}" for v in saved]
    return saved[st.selectbox(label, range(len(saved)), index, labels.__getitem__)]


def unsaved_changes(bot: OwnBotRow, saved: Sequence[VersionRow]) -> None:
    if saved and saved[0].source == bot.draft:
        return
    with st.container(border=True):
        st.write("**Changes that are not saved as a version**")
        show("lab/changes", changes=differences(saved[0].source, bot.draft) if saved else [])
        with st.container(horizontal=True):
            button("Save them", visit.learner().play, own_bots.Save(bot.id), type="primary")
            if saved:
                button("Throw them away", visit.learner().play, own_bots.GoBack(saved[0].id, True))


def versions_view(bot: OwnBotRow) -> None:
    saved = own_bots.versions(visit.learner(), bot.id)
    unsaved_changes(bot, saved)
    if saved:
        one_version(version_picker("Version", saved))
    st.subheader("Compare two versions")
    if len(saved) > 1:
        two_versions(bot, saved)
    else:
        aside("Change your bot and save it. Then you can see whether it got better.")
    warning = "All of its versions go too, and cannot be brought back."
    confirm(
        "Delete this bot",
        warning,
        visit.learner().play,
        own_bots.Delete(bot.id),
        sure="Delete it for good",
    )


def one_version(version: VersionRow) -> None:
    def go_back() -> None:
        visit.learner().play(own_bots.GoBack(version.id))
        go(view="Edit")

    with st.container(horizontal=True):
        button("Go back to it", go_back)
        button("Copy to a new bot", lambda: open_bot(sharing.fork(visit.learner(), version.id)))
        if shares := contest.has_contest(visit.learner()):
            label = "Stop sharing" if version.shared else "Share with the class"
            button(
                label,
                visit.learner().play,
                (sharing.StopSharing if version.shared else sharing.Share)(version.id),
            )
    if shares:
        aside(
            "Classmates can copy a shared version, and keep their copy. They do not see your name."
        )


def two_versions(bot: OwnBotRow, saved: Sequence[VersionRow]) -> None:
    with st.container(horizontal=True):
        pair = version_picker("Before", saved, 1), version_picker("After", saved, 0)
    show("lab/changes", changes=differences(pair[0].source, pair[1].source))
    personas = [own_bots.as_persona(version.source) for version in pair]
    name = f"compare {pair[0].id} {pair[1].id}"
    parts.warn_if_no_model(*personas)
    start = experiments.compare_over_games
    button("Replay all my games with both", start, visit.learner(), name, personas, type="primary")
    experiment = progress(LabSession(visit.learner()), name)
    if experiment and (games := experiments.finished_pairs(experiment)):
        names = [f"Version {version.number}" for version in pair]
        show("lab/comparison", found=compare(games), games=len(games), names=names)
    elif experiment and not experiment.running:
        note("No game was replayed to its end.")
