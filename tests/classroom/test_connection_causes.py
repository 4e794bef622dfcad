from dataclasses import replace
from ipaddress import IPv4Interface
from itertools import product

import pytest

from turing.classroom.hosting.connection_causes import (
    BROWSER_SAID,
    HOTSPOT,
    Answers,
    of_arrival,
    of_silence,
)
from turing.classroom.hosting.connection_check import STEPS, Arrival
from turing.classroom.hosting.greeting import Listening
from turing.classroom.hosting.laptop import Adapter, Laptop
from turing.errors import Problem

WIFI = Adapter("Wi-Fi", IPv4Interface("10.1.4.5/22"))
PLAIN = Laptop(Listening(None, 8501), "http://10.1.4.5:8501", (WIFI,), "Windows", r"C:\python.exe")
WITH_VPN = replace(PLAIN, adapters=(WIFI, Adapter("School VPN", IPv4Interface("10.8.0.2/8"))))
WIRED = replace(PLAIN, adapters=(WIFI, Adapter("Ethernet", IPv4Interface("172.16.0.9/24"))))
NEAR, FAR = "10.1.7.200", "10.1.8.1"


def keys(found):
    return [cause.key for cause in found.causes]


def arrival(address=NEAR, **steps):
    well = dict.fromkeys(STEPS, True)
    return Arrival(address, "10.1.4.5", 0, well | steps)


@pytest.mark.parametrize(
    ("laptop", "answers", "expected"),
    [
        (replace(PLAIN, site=None, adapters=()), Answers(), ["no_network"]),
        (replace(PLAIN, site=None, listening=Listening("127.0.0.1", 1)), Answers(), ["narrow"]),
        (replace(WIRED, listening=Listening("10.1.4.5", 8501)), Answers("172.16.0.3"), ["narrow"]),
        (WIRED, Answers("172.16.0.3", "timeout"), ["other_address"]),
        (PLAIN, Answers("169.254.3.4", "timeout"), ["device_offline"]),
        (PLAIN, Answers(FAR, "filter"), ["filter"]),
        (PLAIN, Answers(NEAR, "secure"), ["https"]),
        (PLAIN, Answers(NEAR, "refused"), ["mistyped", "firewall"]),
        (PLAIN, Answers(NEAR, "timeout"), ["firewall", "isolation"]),
        (PLAIN, Answers(NEAR, "unreachable"), ["isolation", "firewall"]),
        (PLAIN, Answers(FAR, "timeout"), ["other_network", "firewall"]),
        (PLAIN, Answers("", "timeout"), ["firewall", "isolation", "other_network"]),
        (PLAIN, Answers(NEAR, "timeout", "failed"), ["firewall"]),
        (PLAIN, Answers(NEAR, "timeout", "worked"), ["isolation", "filter"]),
        (WITH_VPN, Answers(NEAR, "timeout"), ["vpn", "firewall", "isolation"]),
        (WITH_VPN, Answers(FAR, "timeout"), ["other_network", "vpn", "firewall"]),
    ],
)
def test_the_causes_fit_the_evidence(laptop, answers, expected):
    assert keys(of_silence(laptop, answers)) == expected


def test_causes_that_look_alike_come_with_a_step_that_tells_them_apart():
    answers = product(["", NEAR, FAR], BROWSER_SAID, [None, *HOTSPOT])
    for laptop, each in product([PLAIN, WITH_VPN, WIRED], answers):
        found = of_silence(laptop, Answers(*each))
        assert bool(found.next_step) == (len(found.causes) > 1)
        assert "{" not in repr(found)


def test_nothing_is_guessed_before_the_teacher_answers():
    assert of_silence(PLAIN, Answers()) is None


def test_the_other_address_is_spelt_out_and_needs_no_request():
    found = of_silence(WIRED, Answers("172.16.0.3"))
    assert "http://172.16.0.9:8501/check" in found.causes[0].fix
    assert found.request == ""


@pytest.mark.parametrize("typed", ["10.1.4", "my phone", "fe80::1", "10.1.4.5"])
def test_an_address_that_cannot_be_the_devices_is_refused(typed):
    with pytest.raises(Problem, match="address"):
        of_silence(PLAIN, Answers(typed))


def test_the_request_to_it_is_filled_in():
    request = of_silence(PLAIN, Answers(NEAR, "timeout")).request
    for fact in ("10.1.4.5/22", "TCP port 8501", NEAR, r"C:\python.exe", "too long", "isolation"):
        assert fact in request


def test_what_failed_after_the_page_is_named():
    assert keys(of_arrival(PLAIN, arrival(socket=False))) == ["socket"]
    assert keys(of_arrival(PLAIN, arrival(cookie=False, socket=False))) == ["cookie", "socket"]


def test_steps_that_were_never_tried_are_not_blamed():
    found = of_arrival(PLAIN, arrival(script=False, cookie=False, socket=False))
    assert keys(found) == ["script"]
    assert "cookie" not in found.request


def test_no_cause_is_named_for_success_a_check_under_way_or_the_laptop_itself():
    for each in (arrival(), arrival(socket=None), arrival("10.1.4.5", socket=False)):
        assert of_arrival(PLAIN, each) is None
