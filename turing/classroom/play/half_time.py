"""Half way through a chat, every room gets a nudge. People and bots read the same line."""

from turing.classroom.school import School
from turing.game.formats import Role
from turing.game.games import NEW_TOPIC
from turing.game.room import Phase, Room
from turing.store.queries import room_by_id
from turing.store.rooms import StoredRound
from turing.store.tables import MessageRow

TICKET = "half time"
SHORTEST_CHAT = 120
MISSIONS = (
    "Half time! Mission: pick a suspect, keep it to yourself, and watch their next move.",
    "Half time! Mission: scroll back and find the line that seems least human.",
    "Half time! Mission: notice who answers fastest, and who writes most neatly.",
)
"""For games that a new topic would spoil. They ask for no reply, so a bot cannot fail them."""


def nudge_rooms(school: School, round_id: int) -> None:
    if not is_due(school, school.round(round_id)):
        return
    with school.store.write() as session:
        if is_due(school, round := school.round(round_id)):
            now = round.times.clock(school.clock())
            # Rooms that began alike go on alike, or a challenge's two would not look like one.
            chosen: dict[tuple[str, ...], str] = {}
            for room_id, room in zip(round.room_ids, school.rooms(round), strict=True):
                options, number = tuple(nudges(room)), len(room.lines) + 1
                text = chosen.setdefault(options, school.rng.choice(options))
                session.add(
                    MessageRow(room_id=room_id, number=number, ticket=TICKET, text=text, at=now)
                )


def is_due(school: School, round: StoredRound) -> bool:
    """Not where a judge asks the questions, nor for one who knows that the other is a bot."""
    times, format = round.times, round.format
    now, length = times.clock(school.clock()), times.chat_ends_at - times.starts_at
    return (
        Role.PLAYER in format.briefs
        and not format.alone
        and times.phase(now) is Phase.CHAT
        and length >= SHORTEST_CHAT
        and now >= times.starts_at + length / 2
        and (None, TICKET) not in school.store.recall(room_by_id, round.room_ids[0]).tickets
    )


def nudges(room: Room) -> list[str]:
    if not room.game.changes_topic:
        return list(MISSIONS)
    said = {line.text for line in room.lines}
    return [NEW_TOPIC + text.split(": ")[-1] for text in room.game.openers if text not in said]
