"""What the projector shows now. It is handed only what a whole class may see."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from turing.classroom.filter import filter_of
from turing.classroom.people import classes
from turing.classroom.people.attention import led_beat
from turing.classroom.people.presence import Presence
from turing.classroom.people.teacher import Teacher
from turing.classroom.play import exit_question, tournaments
from turing.classroom.results.debrief import debrief, latest_day
from turing.classroom.results.scores import pen_name_of, tally_of
from turing.classroom.school import School
from turing.classroom.show import audience, honours
from turing.classroom.show.replay import replay_of
from turing.classroom.show.steps import Show, Step, show_in
from turing.game.room import Phase
from turing.store.rooms import StoredRound


@dataclass(frozen=True)
class Scene:
    name: str
    """Its template, in show/."""
    values: dict[str, Any] = field(default_factory=dict)


def scene_of(teacher: Teacher) -> Scene:
    school, school_class = teacher.school, teacher.school_class
    round, show = school.latest_round(teacher.class_id), show_in(school, teacher.class_id)
    is_live = round and round.phase(school.clock()) is not Phase.REVEAL
    if round and is_live:
        return show_scene(teacher, show) if show else playing(school, round)
    if exit_question.is_open(school, school_class):
        return Scene("question", {"question": school_class.exit_question})
    if show and not school_class.lobby:
        return show_scene(teacher, show)
    beat = led_beat(school_class, school.clock())
    if not beat or beat.shows == "join":
        return arrivals(teacher)
    if beat.shows == "debrief":
        return Scene("story", {"debrief": debrief(teacher, latest_day(teacher))})
    return Scene(beat.shows, {"beat": beat})


def arrivals(teacher: Teacher) -> Scene:
    here = classes.present(classes.roster(teacher), Presence.HERE, Presence.ASLEEP)
    # The roster is in order of real names, which would give the pen names away.
    return Scene("arrivals", {"names": [pen_name_of(id) for id in sorted(s.id for s in here)]})


def playing(school: School, round: StoredRound) -> Scene:
    times, format = round.times, round.format
    now = times.clock(school.clock())
    phase = times.phase(now)
    starts, ends = {
        Phase.CHAT: (times.starts_at, times.chat_ends_at),
        Phase.VERDICT: (times.chat_ends_at, times.verdicts_close_at),
    }.get(phase, (now, times.starts_at))
    subject = round.game if format.has_game else format
    rules = filter_of(school, round.row.class_id)
    return Scene(
        phase.value,
        {
            "round_name": round.row.name,
            "icon": subject.icon,
            "title": rules.shown(subject.name),
            "rules": rules.shown(round.game.rules) if format.has_game else format.about,
            "left": max(0, ends - now),
            "whole": max(1, ends - starts),
            "paused": times.paused_at is not None,
        },
    )


def show_scene(teacher: Teacher, show: Show) -> Scene:
    school, round = teacher.school, show.round
    replay = replay_of(school, round, show.room_id) if show.room_id else None
    values: dict[str, Any] = {"round_name": round.row.name, "replay": replay}
    votes = Counter(audience.guesses_of(school, round).values())
    match show.step:
        case Step.REPLAY if replay:
            values |= {"due": replay.due(show.seconds), "turnout": audience.turnout(school, show)}
        case Step.DRUM_ROLL:
            values["votes"] = votes
        case Step.UNMASKING:
            room = school.room(round, replay.room_id) if replay else None
            values |= {"votes": votes, "bot": room and room.bot, "tally": tally_of(school, round)}
        case Step.LINE:
            values["line"] = honours.fooling_line(school, round)
        case Step.AWARDS:
            values["awards"] = honours.awards(school, round)
        case Step.PODIUM:
            values["places"] = honours.podium(school, round)
        case Step.TABLE:
            values["progress"] = tournaments.progress(teacher)
    return Scene(show.step.value, values)
