"""The class code and the state of play. All of it is safe to project."""

import streamlit as st

from turing.classroom.people import classes
from turing.classroom.people.presence import Presence
from turing.classroom.people.teacher import Teacher
from turing.classroom.play import exit_question, tournaments
from turing.classroom.results import oversight
from turing.classroom.results.lobby_games import lobby_games
from turing.classroom.show.steps import REVEAL_SECONDS
from turing.store.tables import ClassRow
from turing.ui import report
from turing.ui.lifespan import join_addresses, school
from turing.ui.widgets import note, show


def join_card(school_class: ClassRow) -> None:
    addresses = join_addresses()
    show(
        "join_card",
        school_class=school_class,
        address=next(iter(addresses), None),
        others=addresses[1:],
    )
    if not addresses:
        note(
            "Other devices cannot reach this computer. Connect it to the same Wi-Fi as the "
            "students, then reload.",
            "warning",
        )


def round_status(teacher: Teacher) -> None:
    """Safe to project: nothing here depends on where the bots are until the reveal."""
    members, school_class = (
        classes.roster(teacher),
        teacher.school_class,
    )
    round, tally = school().latest_round(teacher.class_id), oversight.results(teacher)
    now = round.times.clock(school().clock()) if round else 0
    left, tallies = lobby_games(teacher)
    in_lobby = school_class.lobby or left or tallies
    if round and tally and (in_lobby or now > round.times.reveal_at + REVEAL_SECONDS):
        round = None
    show(
        "round_status",
        here=len(classes.present(members, Presence.HERE)),
        asleep=len(classes.present(members, Presence.ASLEEP)),
        lobby=school_class.lobby,
        question=school_class.exit_question
        if exit_question.is_open(school(), school_class)
        else "",
        round=round,
        phase=round and round.times.phase(now),
        now=now,
        tally=tally,
        left=left,
        tallies=tallies,
    )


def tournament_table(teacher: Teacher) -> None:
    """The latest tournament's. It folds away when other rounds follow. The debrief has them all."""
    if progress := tournaments.progress(teacher):
        round = school().latest_round(teacher.class_id)
        with st.expander("Tournament table", expanded=bool(round and round.row.tournament_id)):
            st.html(report.table_html(progress))
