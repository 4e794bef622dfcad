"""What a student learns at the reveal."""

from collections.abc import Sequence
from dataclasses import asdict, astuple, replace

from turing.analysis.tells import TELLS, line_tells, tells_of
from turing.classroom.results.scores import Scorecard, scores_after, scores_today, tally_of
from turing.classroom.school import School
from turing.classroom.screen.payload import BotData, RevealData, ScoreData, SeatData, TellsData
from turing.classroom.show.audience import guessed_right
from turing.game.formats import Role
from turing.game.room import Room, Seat
from turing.game.scoring import called_bot, counted, is_right, points
from turing.game.view import suspects
from turing.store.queries import line_sources, persona_by_id
from turing.store.rooms import StoredRound
from turing.store.tables import SeatRow

JUDGE_TITLE = "The computer judge"
JUDGE_ABOUT = "It asks questions, then decides from your answers. It is often wrong, as people are."


def reveal_data(school: School, round: StoredRound, seat: SeatRow, room: Room) -> RevealData:
    me = room.seat(seat.alias)
    bots = (
        s
        for s in round.seats.values()
        if s.room_id == seat.room_id and s.persona_id and not s.student_id
    )
    bot = next(bots, None)
    judges = [
        s.verdict
        for s in room.seats
        if s.verdict and s.role is not Role.ADVISER and me.alias in suspects(room, s)
    ]
    return {
        "bot": bot_data(school, bot) if bot else None,
        "seats": [revealed_seat(room, each, me) for each in room.seats],
        "takenForBot": any(called_bot(verdict, me.alias) for verdict in judges) if judges else None,
        "counts": not me.verdict or any(judge is me for judge, _ in counted(room)),
        "tells": tells_data(room, room.bot or me.alias),
        "tally": asdict(tally_of(school, round)),
        "score": None if round.format.alone else score_data(school, round, seat, room),
        "guessedRight": guessed_right(school, round, seat.student_id or 0),
    }


def revealed_seat(room: Room, seat: Seat, me: Seat) -> SeatData:
    verdict = seat.verdict
    if verdict and seat is not me:
        # Scores and guesses about a classmate are for the judge and the teacher.
        bare = (
            replace(m, likeness=None, age_group=None, first_language=None) for m in verdict.marks
        )
        comment = verdict.comment if seat.reason_passed else ""
        verdict = replace(verdict, marks=tuple(bare), comment=comment)
    return {
        "alias": seat.alias,
        "role": seat.role.value,
        "simulated": seat.simulated,
        "judges": room.judges(seat),
        "verdict": asdict(verdict) if verdict else None,
        "right": is_right(room, verdict) if verdict else None,
    }


def bot_data(school: School, seat: SeatRow) -> BotData:
    persona = school.store.recall(persona_by_id, seat.persona_id)
    judge = seat.role == Role.JUDGE
    sources = school.store.recall(line_sources, seat.id)
    return {
        "alias": seat.alias,
        "authorship": questions_by(sources) if judge else authorship(sources),
        "title": JUDGE_TITLE if judge else persona.title,
        "about": JUDGE_ABOUT if judge else persona.about,
        "level": None if judge else persona.level,
    }


def authorship(sources: Sequence[str]) -> str:
    """What really wrote the lines, which differs from the persona when rules stood in."""
    by_model = sources.count("model")
    if not sources:
        return "It said nothing this time."
    if not by_model:
        return "This time, rules and word lists wrote everything it said, with no language model."
    if by_model == len(sources):
        return "A language model wrote everything it said."
    return f"A language model wrote {by_model} of its {len(sources)} lines. Rules wrote the rest."


def questions_by(sources: Sequence[str]) -> str:
    """The computer judge's verdict says for itself whether a model or a rule gave it."""
    if by_model := sources.count("model"):
        return f"A language model wrote {by_model} of its {len(sources)} questions."
    return "Its questions came from a list."


def tells_data(room: Room, marked: str) -> TellsData:
    """Every seat's figures, and notes on one seat's lines: the bot's, or else the reader's own."""
    measured = {seat.alias: tells_of(room.lines, seat.alias) for seat in room.seats}
    return {
        "labels": [label for label, _ in TELLS.values()],
        "seats": [
            (
                alias,
                [
                    "–" if v is None else shape.format(v)
                    for v, (_, shape) in zip(astuple(tells), TELLS.values(), strict=True)
                ],
            )
            for alias, tells in measured.items()
            if tells
        ],
        "lines": line_tells(room.lines, marked),
    }


def score_data(school: School, round: StoredRound, seat: SeatRow, room: Room) -> ScoreData:
    student_id = seat.student_id or 0
    score = scores_after(school, round).get(student_id, Scorecard())
    data: ScoreData = {"record": score.record}
    if school.school_class(round.row.class_id).shows_scores:
        data |= {
            "round": points(room, room.seat(seat.alias)),
            "today": scores_today(school, round).get(student_id, Scorecard()).points,
            "total": score.points,
        }
    return data
