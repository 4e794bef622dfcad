"""The class code and the state of play. All of it is safe to project."""

from turing.analysis.standings import FIELD_2014, PASS_MARK
from turing.classroom.people import classes
from turing.classroom.people.presence import Presence
from turing.classroom.people.teacher import Teacher
from turing.classroom.play import exit_question, tournaments
from turing.classroom.results import oversight, scores
from turing.classroom.screen.student_screen import REVEAL_SECONDS
from turing.store.tables import ClassRow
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
    if round and tally and (school_class.lobby or now > round.times.reveal_at + REVEAL_SECONDS):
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
        board=scores.board(school(), round)
        if round and tally and school_class.shows_scores
        else [],
    )


def tournament_table(teacher: Teacher) -> bool:
    """Shown while the tournament is the last thing that the class played. Returns whether it is."""
    progress = tournaments.progress(teacher)
    round = school().latest_round(teacher.class_id)
    if not (progress and round and round.row.tournament_id):
        return False
    if (
        round.times.clock(school().clock()) > round.times.reveal_at + REVEAL_SECONDS
        and progress.finished
    ):
        return False
    live = bool(school().live_rounds(teacher.class_id))
    show("standings", progress=progress, live=live, field=FIELD_2014, mark=PASS_MARK)
    return True
