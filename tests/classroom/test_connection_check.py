import socket
from types import SimpleNamespace

import psutil
import pytest

from turing.classroom.hosting import connection_check
from turing.classroom.hosting.connection_check import Checks
from turing.classroom.hosting.greeting import Listening
from turing.classroom.hosting.laptop import this_laptop

LAPTOP, PHONE = "192.168.1.5", "192.168.1.23"


@pytest.fixture
def checks(lesson):
    return Checks(lesson.school)


def test_a_step_fails_only_when_its_time_is_up(lesson, checks):
    checks.record(checks.arrive(PHONE, LAPTOP), script=True, cookie=True, game=True, lessons=True)
    assert not checks.arrivals()[0].is_over
    lesson.now += connection_check.WAIT_SECONDS
    [arrival] = checks.arrivals()
    assert arrival.steps == dict.fromkeys(connection_check.STEPS, True) | {"socket": False}


def test_a_cookie_that_was_missing_once_has_failed(lesson, checks):
    ticket = checks.arrive(PHONE, LAPTOP)
    checks.record(ticket, cookie=False)
    checks.record(ticket, cookie=True)
    assert checks.arrivals()[0].steps["cookie"] is False


def test_a_step_needs_the_ticket_of_its_page(lesson, checks):
    checks.arrive(PHONE, LAPTOP)
    assert not checks.record("made up", socket=True)
    assert checks.arrivals()[0].steps["socket"] is None


def test_few_arrivals_are_kept_and_not_for_long(lesson, checks):
    for number in [*range(100, 200), *[23] * 20]:
        checks.arrive(f"192.168.1.{number}", LAPTOP)
    addresses = [each.address for each in checks.arrivals()]
    assert len(set(addresses)) == len(addresses) == connection_check.MOST_ARRIVALS
    assert addresses[0] == PHONE
    lesson.now += connection_check.KEEP_SECONDS
    assert checks.arrivals() == []


def test_only_real_addresses_are_kept(lesson, checks):
    checks.arrive("any text at all", LAPTOP)
    checks.arrive(f"::ffff:{LAPTOP}", LAPTOP)
    own, odd = checks.arrivals()
    assert own.is_this_computer
    assert odd.address == "unknown"


def test_the_laptop_knows_its_netmasks_and_its_vpn(lesson, monkeypatch):
    cards = {
        "lo0": (socket.AF_INET, "127.0.0.1", "255.0.0.0"),
        "en0": (socket.AF_INET, LAPTOP, "255.255.252.0"),
        "utun0": (socket.AF_INET6, "fe80::1", None),  # Every Mac has these, with no VPN.
        "utun4": (socket.AF_INET, "10.8.0.2", None),
    }
    entries = {
        n: [SimpleNamespace(family=f, address=a, netmask=m)] for n, (f, a, m) in cards.items()
    }
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: dict.fromkeys(cards, SimpleNamespace(isup=True))
    )
    laptop = this_laptop(Listening(None, 8501))
    assert laptop.site == f"http://{LAPTOP}:8501"
    assert [str(each.address) for each in laptop.adapters] == [f"{LAPTOP}/22", "10.8.0.2/32"]
    assert laptop.vpns == ["utun4"]
