"""The day-before check: can a student's device reach this computer, and if not, why not?"""

import streamlit as st

from turing.classroom.hosting import connection_causes as causes
from turing.classroom.hosting.connection_check import STEPS, Arrival, Checks, outcome
from turing.classroom.hosting.laptop import Laptop, this_laptop
from turing.classroom.people.teacher import Teacher
from turing.ui import visit
from turing.ui.lifespan import listening
from turing.ui.markup import static
from turing.ui.widgets import button, note, show, showing_problems, watch

WHERE_TO_LOOK = (
    "iPad, iPhone or Android: Settings, Wi-Fi, then the network's details. Chromebook: the clock, "
    "Wi-Fi, then the network. Windows or Mac: the Wi-Fi's Properties or Details."
)


def situation() -> tuple[Laptop, list[Arrival]]:
    laptop = this_laptop(listening())
    # A result from another network, such as a hotspot, says nothing about this one.
    return laptop, [
        each
        for each in visit.teacher().school.memory(Checks).arrivals()
        if laptop.has(each.reached)
    ]


def results(arrivals: list[Arrival]) -> None:
    for arrival in arrivals:
        show("check_arrival", arrival=arrival, steps=STEPS, outcome=outcome)
        if arrival.is_this_computer:
            note("That proves nothing about the Wi-Fi. Use a student's device.", "warning")
        elif all(arrival.steps.values()):
            note(
                "This device can join a lesson on this network.",
                "good",
            )
    if not arrivals:
        note("Waiting for a device. Its result appears here by itself.")
    else:
        button("Clear and test another device", visit.teacher().school.memory(Checks).forget)


def questions() -> causes.Answers:
    st.header("The page did not open?")
    said = st.radio(
        "1\\. What did the device's browser show?",
        causes.BROWSER_SAID,
        None,
        causes.BROWSER_SAID.__getitem__,
    )
    address = st.text_input(
        "2\\. What is the device's own IP address?",
        max_chars=40,
        placeholder="Such as 192.168.1.23, then press Enter",
        autocomplete="off",
    )
    st.caption(WHERE_TO_LOOK)
    hotspot = st.radio(
        "3\\. If you were asked to try a phone's hotspot, what happened?",
        [None, *causes.HOTSPOT],
        format_func=lambda key: causes.HOTSPOT[key] if key else "Not tried",
    )
    return causes.Answers(address, said, hotspot)


def advise(laptop: Laptop, found: causes.Diagnosis | None) -> None:
    if not found:
        return
    show("check_causes", found=found, system=laptop.system)
    if found.request:
        st.header("Your request to IT")
        st.write("Copy it into an e-mail with the button in its top corner.")
        st.code(found.request, language=None, wrap_lines=True)
    st.page_link("pages/together.py", label="No fix in time? Play with one screen", icon="🙌")


def draw(_: Teacher) -> None:
    laptop, arrivals = watch(1, situation)
    st.html(f"<style>{static('network.css')}</style>")
    st.header("Can devices connect?")
    st.write("Try this the day before, in the classroom, with a device that a student would use.")
    top, form, bottom = st.container(), st.container(), st.container()
    with top:
        if laptop.site:
            show("check_card", address=f"{laptop.site}/check")
        if laptop.site or arrivals:
            results(arrivals)
    if others := [each for each in arrivals if not each.is_this_computer]:
        advise(laptop, causes.of_arrival(laptop, others[0]))
    else:
        # The questions stay while the laptop is between networks, or their answers would be lost.
        with form:
            answers = questions()
        with bottom if laptop.site else top, showing_problems():
            advise(laptop, causes.of_silence(laptop, answers))
