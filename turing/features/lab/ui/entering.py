"""A student's side of the contest."""

import streamlit as st

from turing.classroom.experiments.session import LabSession
from turing.features.lab import contest, leaderboard, own_bots
from turing.features.lab.tables import OwnBotRow, Status
from turing.features.lab.ui.parts import aside
from turing.features.lab.ui.versions import unsaved_changes, version_picker
from turing.ui import visit
from turing.ui.widgets import button, note, polling, show


def contest_view(bot: OwnBotRow | None) -> None:
    if not contest.has_contest(visit.learner()):
        note("The contest is for a class: students' bots play against their classmates.")
        return
    entries = contest.my_entries(visit.learner())
    latest = max((entry.row.at for entry in entries), default=0)
    for entry in entries:
        name, status = f"“{entry.version.title}”, version {entry.version.number},", entry.row.status
        if status is Status.SENT_BACK and entry.row.at == latest:
            note(f"{name} was sent back by your teacher. {entry.row.reply}", "warning")
        elif status is Status.WAITING:
            note(f"{name} is waiting for your teacher.")
            button("Take it back", visit.learner().play, contest.Withdraw(status))
        elif status is Status.APPROVED:
            note(f"{name} is in the contest. Watch its games under Replay.", "good")
            button("Take it out of the contest", visit.learner().play, contest.Withdraw(status))
    if bot:
        submit_form(bot)
    else:
        note("Make a bot under Edit, then enter it here.")
    found = leaderboard.for_student(visit.learner())
    show("lab/leaderboard", found=found, me=LabSession(visit.learner()).owner)
    watch_for_decisions([entry.row for entry in entries])


def submit_form(bot: OwnBotRow) -> None:
    saved = own_bots.versions(visit.learner(), bot.id)
    unsaved_changes(bot, saved)
    if saved:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            version = version_picker("Version to enter", saved)
            button("Submit", visit.learner().play, contest.Submit(version.id), type="primary")
        aside(
            "Your teacher reads it first. It must not imitate a real classmate or teacher. It "
            "plays in other people's rooms, never yours, and they can see its prompt afterwards. "
            "If you change it, submit it again."
        )


@polling(3)
def watch_for_decisions(seen: object) -> None:
    if [entry.row for entry in contest.my_entries(visit.learner())] != seen:
        st.rerun()
