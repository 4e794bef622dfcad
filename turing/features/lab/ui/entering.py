"""Putting a bot in front of classmates: in a challenge, or in the contest."""

import streamlit as st

from turing.classroom.people.learner import Learner
from turing.features.lab import challenges, contest, leaderboard, own_bots
from turing.features.lab.tables import OwnBotRow, Status
from turing.features.lab.ui.parts import aside
from turing.ui import visit
from turing.ui.widgets import button, go, note, show, watch

NEWS = {
    Status.WAITING: ("is waiting for your teacher.", "Take it back"),
    Status.APPROVED: ("is in the contest. Watch its games under Replay.", "Take it out"),
}


def draw(bot: OwnBotRow) -> None:
    left, right = st.columns(2, gap="medium")
    with left:
        challenge(visit.learner(), bot)
    with right:
        enter(visit.learner(), bot)


def challenge(learner: Learner, bot: OwnBotRow) -> None:
    def situation() -> tuple[str, list[challenges.Offer]]:
        school, me = learner.school, learner.student
        return challenges.obstacle(school, me), challenges.offers(school, me)

    def play(bot_id: int, name: str = "") -> None:
        learner.play(challenges.Challenge(own_bots.save(learner, bot_id).id, name))

    obstacle, offers = watch(2, situation)
    last, fooled = challenges.just_played(learner), challenges.fooled(learner, bot.id)
    show("lab/challenge", title=bot.title, last=last, fooled=fooled)
    if last or fooled.total:
        button("Watch the replay", lambda: go(view="Replay"))
    if obstacle:
        note(obstacle)
        return
    if mine := next((each for each in offers if each.student_id == learner.student.id), None):
        note(f"You are waiting as {mine.name}. Tell a friend on the far side of the room.", "good")
        button("Stop waiting", challenges.withdraw, learner)
    else:
        button("Challenge a classmate", play, bot.id, type="primary")
    for offer in offers:
        if offer is not mine:
            button(f"Play {offer.name}", play, bot.id, offer.name, icon="⚔️")


def enter(learner: Learner, bot: OwnBotRow) -> None:
    watch(3, lambda: [entry.row for entry in contest.my_entries(learner)])
    entries = contest.my_entries(learner)
    st.subheader("The contest")
    for entry in entries:
        name, row = f"“{entry.version.title}”, version {entry.version.number},", entry.row
        if row.status in NEWS:
            note(f"{name} {NEWS[row.status][0]}", "good")
            button(NEWS[row.status][1], learner.play, contest.Withdraw(row.status))
        elif row.status is Status.SENT_BACK and row.at == max(each.row.at for each in entries):
            note(f"{name} was sent back by your teacher. {row.reply}", "warning")
    standing = [entry.version for entry in entries if entry.row.status in NEWS]
    if all(version.source != bot.draft for version in standing):
        if standing:
            old = f"“{standing[0].title}”, version {standing[0].number}"
            note(f"You have one entry. Entering “{bot.title}” now replaces {old}.", "warning")

        def submit(bot_id: int) -> None:
            learner.play(contest.Submit(own_bots.save(learner, bot_id).id))

        button("Replace my entry" if standing else "Enter this bot", submit, bot.id)
        aside(
            "Your teacher reads it first. It must not imitate a real person. It plays in other "
            "people's rooms, so give it plenty of tricks. They can see its prompt afterwards."
        )
    show("lab/leaderboard", found=leaderboard.for_student(learner), me=learner.student.id)
