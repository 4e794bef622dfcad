"""All that a student's browser is sent, as plain data for the room element."""

from dataclasses import asdict

from turing.bots.cover import cover_story
from turing.bots.levels import LEVELS
from turing.classroom.people import attention, codes
from turing.classroom.people.conduct import announcement
from turing.classroom.people.devices import require_student
from turing.classroom.people.joining import TABLES
from turing.classroom.people.presence import note_presence
from turing.classroom.play import exit_question
from turing.classroom.play.lobby import lobby_data
from turing.classroom.play.seat_moves import comment_ticket
from turing.classroom.results.scores import pen_name_of
from turing.classroom.safeguarding.notices import notice_for
from turing.classroom.school import School
from turing.classroom.screen.payload import ChoicesData, RoomData, ScreenData
from turing.classroom.screen.reveal import reveal_data
from turing.classroom.screen.suggestions import suggestions
from turing.classroom.show.audience import audience_data
from turing.classroom.show.steps import REVEAL_SECONDS
from turing.game import moves
from turing.game.formats import Question, Role
from turing.game.room import Phase
from turing.game.view import View
from turing.store.queries import room_by_id
from turing.store.rooms import StoredRound
from turing.store.tables import SeatRow, Standing

WELCOME_SECONDS = 20
"""A latecomer sees their return code for this long before the lesson takes them on."""

CHOICES: ChoicesData = {
    "confidences": list(moves.CONFIDENCES.items()),
    "reasons": list(moves.REASONS.items()),
    "levels": [(number, level.name, level.description) for number, level in LEVELS.items()],
    "ageGroups": moves.AGE_GROUPS,
    "firstLanguages": moves.FIRST_LANGUAGES,
}


def student_screen(school: School, device: str, alone: bool = False) -> ScreenData:
    student = require_student(school, device, alone)
    note_presence(school, student)
    school_class, now = school.school_class(student.class_id), school.clock()
    screen: ScreenData = {
        "announcement": None,
        "notice": notice_for(school, student.id),
        "room": None,
        "lobby": None,
        "audience": None,
        "question": None,
        "busyUntil": None,
        "classKind": school_class.kind.value,
        "openPages": attention.open_pages(school_class, now),
        "goTo": None,
        "eyesFront": attention.is_eyes_front(school_class, now),
        "student": {
            "name": student.name,
            "penName": pen_name_of(student.id),
            "returnCode": codes.as_shown(student.return_code),
            "pictures": codes.shown_pictures(student.return_code),
            "className": school_class.name,
            "standing": student.standing.value,
            "muted": student.muted,
            "table": student.table,
            "tables": len(TABLES) * school_class.asks_table,
        },
    }
    if student.standing is not Standing.MEMBER:
        return screen
    screen["announcement"] = announcement(school_class, now)
    own = school.round(student.round_id) if student.round_id else None
    if own and own.times.clock(now) < own.times.reveal_at + REVEAL_SECONDS:
        screen["room"] = room_data(school, own, own.students[student.id])
    beat = attention.led_beat(school_class, now)
    if beat and beat.play and beat.play.bot_chance == 1 and (room := screen["room"]):
        room["brief"] = room["brief"] and "One of the other players is a bot."
    screen["audience"] = audience_data(school, student)
    if school.is_playing(student) or screen["audience"]:
        return screen
    is_new = (
        now < student.joined_at + WELCOME_SECONDS and student.joined_at > school_class.lesson_at
    )
    if not is_new and (page := attention.led_page(school_class, now)) != attention.GAME_PAGE:
        screen["goTo"] = page
    latest = school.latest_round(school_class.id)
    if exit_question.is_open(school, school_class):
        answered = exit_question.has_answered(school, school_class, student)
        screen["question"] = {"text": school_class.exit_question, "answered": answered}
    elif school_class.lobby:
        screen["lobby"] = lobby_data(school, school_class, student)
    elif latest and latest.phase(now) is not Phase.REVEAL:
        screen["room"] = None
        screen["busyUntil"] = round(now + latest.times.verdicts_close_at - latest.times.clock(now))
    return screen


def choices_in(school: School, round: StoredRound) -> ChoicesData:
    """With no model, the bots that need one cannot be the answer to Which bot?"""
    if round.format.question is not Question.KIND:
        return CHOICES
    played = school.school_class(round.row.class_id).setup["levels"]
    return CHOICES | {"levels": [each for each in CHOICES["levels"] if each[0] <= max(played)]}


def room_data(school: School, round: StoredRound, seat: SeatRow) -> RoomData:
    view = school.view(round, seat)
    held = school.store.recall(room_by_id, seat.room_id).held
    format, game = view.format, view.game
    is_helped = seat.student_id and school.student(seat.student_id).suggestions
    return {
        "round": round.id,
        "name": round.row.name,
        "icon": game.icon if format.has_game else format.icon,
        "title": game.name if format.has_game else format.name,
        "rules": game.rules if format.has_game else brief(view),
        "example": game.example if format.has_game else None,
        "brief": format.briefs[view.role] if format.has_game else None,
        "cover": cover_story(seat.seed) if round.row.covers else None,
        "question": format.question.value,
        "guesses": round.row.guesses,
        "role": view.role.value,
        "me": view.me,
        "players": view.players,
        "suspects": view.suspects,
        "gone": view.gone,
        "phase": view.phase.value,
        "behind": round.times.paused_for,
        "pausedAt": round.times.paused_at,
        # These can follow from the moment of a line or a leaving, which is nobody's business.
        "deadline": view.deadline // 1 if view.may_judge and view.deadline else view.deadline,
        "turn": view.turn and view.turn._replace(ends_at=view.turn.ends_at // 1),
        "leaveFrom": view.leave_from,
        # No times: the browser has no use for them.
        "lines": [(line.number, line.speaker, line.text, line.side) for line in view.lines],
        "maxLine": format.max_line,
        "suggestions": suggestions(view, seat.seed) if is_helped else [],
        "mayJudge": view.may_judge,
        "choices": choices_in(school, round)
        if view.phase in (Phase.VERDICT, Phase.REVEAL)
        else None,
        "verdict": asdict(view.verdict) if view.verdict else None,
        "heldComment": next(
            (h.explanation for h in held if h.ticket == comment_ticket(seat)), None
        ),
        "reveal": reveal_data(school, round, seat, view.revealed) if view.revealed else None,
    }


def brief(view: View) -> str:
    """With an odd number of students, one room of an imitation game has a second judge."""
    others = [alias for alias in view.players if alias != view.me and alias not in view.suspects]
    text = view.format.briefs[view.role]
    if not view.format.has_sides or len(others) <= (view.role is Role.WITNESS):
        return text
    asking = others if view.role is Role.WITNESS else ["you", *others]
    return f"{text} This room has more than one judge: {' and '.join(asking)}."
