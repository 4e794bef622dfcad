import json
from contextlib import ExitStack

import pytest

from turing.classroom.screen.switchboard import BEATS_A_POLL, MAX_TABS, Switchboard
from turing.game.moves import Refused


@pytest.fixture
def board(lesson):
    return Switchboard(lesson.school)


def poll(board):
    for _ in range(BEATS_A_POLL):
        board.beat()


def parcel(lesson, text, ticket="abcdefgh"):
    return {"kind": "say", "round": lesson.round.id, "text": text, "ticket": ticket}


def test_a_screen_is_sent_when_it_changes_and_otherwise_only_the_time(lesson, pair, board):
    heard = []
    with board.connected(pair[0], lambda text: heard.append(json.loads(text))):
        for seconds in (0, 0, 2):
            lesson.now += seconds
            poll(board)
        lesson.say(pair[1], "news")
        poll(board)
    assert ["screen" in message for message in heard] == [True, False, True]
    assert heard[-1]["screen"]["room"]["lines"][-1][2] == "news"


@pytest.mark.parametrize("junk", ["{", "[" * 100_000, "[[]]", json.dumps([{}] * 51)], ids=len)
def test_junk_from_one_tab_holds_up_nobody(lesson, pair, board, junk, caplog):
    with board.connected(pair[0], print) as bad, board.connected(pair[1], print) as good:
        bad.outbox, good.outbox = junk, json.dumps([parcel(lesson, "hello")])
        poll(board)
    assert lesson.texts(pair[0]) == ["hello"] and not caplog.records


def test_half_an_emoji_is_answered_and_does_not_block_the_next_line(lesson, pair, board):
    with board.connected(pair[0], print) as tab:
        tab.outbox = json.dumps([parcel(lesson, "cut \ud83d"), parcel(lesson, "next", "ijklmnop")])
        poll(board)
    assert len(tab.answers) == 2 and lesson.texts(pair[1])[-1] == "next"


def test_strangers_and_floods_of_tabs_are_refused(pair, board):
    with pytest.raises(Refused, match="Join a class"), board.connected("stranger", print):
        pass
    with pytest.raises(Refused, match="too many tabs"), ExitStack() as stack:
        for _ in range(MAX_TABS + 1):
            stack.enter_context(board.connected(pair[0], print))
    assert board.tabs == []
