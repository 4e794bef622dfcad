"""Behind the questions: the real prompt, the file, and the bot's versions."""

import re
from collections.abc import Sequence
from datetime import datetime
from typing import Any

import streamlit as st

from turing.bots import cost, form
from turing.bots.comparing import compare
from turing.classroom.experiments.session import LabSession
from turing.features.lab import contest, experiments, own_bots, sharing, tryouts
from turing.features.lab.tables import OwnBotRow, VersionRow
from turing.features.lab.ui.boxes import box, boxes, save_drafts
from turing.features.lab.ui.parts import aside, open_bot, warn_if_no_model
from turing.ui import visit
from turing.ui.experiments import progress
from turing.ui.forms import confirm, pick, switch
from turing.ui.widgets import button, choice, go, show, showing_problems


def draw(bot: OwnBotRow, written: dict[str, Any] | None) -> None:
    """`written` is None for a file that the form cannot show."""
    part = choice("advanced", ["Prompt", "File", "Versions"])
    if part == "Versions":
        versions(bot)
    elif part == "File" or written is None:
        file(bot)
    else:
        with st.container(), showing_problems():
            exact_prompt(bot)
        boxes(bot, written, form.ADVANCED)


def exact_prompt(bot: OwnBotRow) -> None:
    if (
        not own_bots.mistakes_in(bot.draft)
        and (persona := own_bots.as_persona(bot.draft)).needs_model
    ):
        request = tryouts.next_request(LabSession(visit.learner()), str(bot.id), persona)
        price, new = cost.cost(request), cost.new_letters(request)
        with st.expander("The exact prompt", key="exact prompt"):
            show("lab/prompt", request=request, price=price, new=new)


def file(bot: OwnBotRow) -> None:
    learner, name = visit.learner(), "-".join(re.findall(r"\w+", bot.title.lower())) or "bot"
    box(bot, form.FILE, bot.draft)
    # Read at the press, which may come before the box has sent its last edit.
    st.download_button(
        "Download the file",
        lambda: save_drafts(learner, bot.id).draft,
        f"{name}.toml",
        key="download",
    )


def version_picker(label: str, saved: Sequence[VersionRow], index: int = 0) -> VersionRow:
    labels = {
        v.id: f"Version {v.number}, {datetime.fromtimestamp(v.at):%d %b, %H:%M}" for v in saved
    }
    picked = pick(label, labels, saved[0].id, first=saved[index].id)
    return next(version for version in saved if version.id == picked)


def versions(bot: OwnBotRow) -> None:
    learner = visit.learner()
    saved = own_bots.versions(learner, bot.id)
    if not saved or saved[0].source != bot.draft:
        aside("Changes since the last version")
        show("lab/changes", changes=form.differences(saved[0].source if saved else "", bot.draft))
        button("Save as a version", own_bots.save, learner, bot.id, type="primary")
    if saved:
        one_version(version_picker("Version", saved))
    if len(saved) > 1:
        st.subheader("Compare two versions")
        two_versions(version_picker("Before", saved, 1), version_picker("After", saved))

    def delete(bot_id: int) -> None:
        learner.play(own_bots.Delete(bot_id))
        go(view="Build")

    confirm("Delete this bot", "All of its versions go too.", delete, bot.id)


def one_version(version: VersionRow) -> None:
    learner, key = visit.learner(), f"version {version.id}"
    with st.container(horizontal=True):
        button("Go back to it", own_bots.go_back, learner, version, key=f"back to {key}")
        button("Copy to a new bot", lambda id: open_bot(sharing.fork(learner, id)), version.id)
    if contest.has_contest(learner):
        moves = {True: sharing.Share, False: sharing.StopSharing}
        label = "Let classmates copy it. They keep their copy, and never see your name"
        switch(label, version.shared, lambda id, on: learner.play(moves[on](id)), version.id)


def two_versions(*pair: VersionRow) -> None:
    show("lab/changes", changes=form.differences(pair[0].source, pair[1].source))
    personas = [own_bots.as_persona(version.source) for version in pair]
    name, learner = f"compare {pair[0].id} {pair[1].id}", visit.learner()
    warn_if_no_model(*personas)
    button("Replay all my games with both", experiments.compare_over_games, learner, name, personas)
    experiment = progress(LabSession(learner), name)
    if experiment and (games := experiments.finished_pairs(experiment)):
        names = [f"Version {version.number}" for version in pair]
        show("lab/comparison", found=compare(games), games=len(games), names=names)
