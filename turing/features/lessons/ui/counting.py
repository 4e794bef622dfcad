"""Activities with numbers: Turing's sum, and what 10 of 30 can show."""

from collections import Counter
from typing import Any

import streamlit as st

from turing.analysis.shares import Share
from turing.analysis.standings import PASS_MARK
from turing.errors import Problem
from turing.features.lessons.class_data import class_result
from turing.features.lessons.ui.desk import Desk
from turing.learning.unit import luck
from turing.ui import visit
from turing.ui.forms import Form
from turing.ui.lifespan import school
from turing.ui.widgets import note, show

MOST_CONTESTS = 10_000


def count_field(form: Form, label: str, **options: Any) -> int | None:
    return form.field(st.number_input, label, None, min_value=0, max_value=10**9, **options)


def timed_sum(desk: Desk) -> None:
    first, second = map(int, desk.activity.lines)
    attempt: dict[str, float] = desk.state("attempt", dict)
    if not attempt:
        if st.button("Show me the sum and start the clock", type="primary", wrap=True):
            attempt["began"] = school().clock()
            st.rerun()
        return

    def stop_the_clock(answer: int | None) -> None:
        if answer is None:
            raise Problem("Type your answer first. A guess will do.")
        attempt.update(answer=answer, seconds=school().clock() - attempt["began"])

    if "answer" not in attempt:
        with desk.form("sum") as form:
            answer = count_field(form, f"Add {first} to {second}")
            form.submit("Stop the clock", stop_the_clock, answer, type="primary")
        return
    verdict = "That is right." if attempt["answer"] == first + second else "Not quite."
    note(
        f"You said {attempt['answer']}, after {attempt['seconds']:.0f} seconds. "
        f"{verdict} The sum is {first + second}."
    )
    desk.finish()


def readings(desk: Desk) -> None:
    seen: set[str] = desk.state("seen", set)
    reading = st.radio("Count the judges who...", luck.EUGENE, key=desk.key("reading"))
    seen.add(reading)
    result = luck.EUGENE[reading]
    show("lessons/reading", result=result, mark=PASS_MARK, passes=luck.passes(result))
    desk.finish(len(seen) == len(luck.EUGENE))


def lucky_contests(desk: Desk) -> None:
    percent = st.slider("How often this bot really fools a judge", 5, 60, 25, 5, "%d%%")
    results: list[Share] = desk.state(f"results {percent}", list)
    with st.container(horizontal=True):
        for count, label in ((1, "Hold one contest"), (100, "Hold 100")):
            if st.button(label) and len(results) < MOST_CONTESTS:
                results += luck.contests(percent / 100, count, school().rng)
    if results:
        show(
            "lessons/contests",
            latest=results[-1],
            counts=Counter(result.count for result in results),
            passed=Share(sum(map(luck.passes, results)), len(results)),
            most_to_fail=round(PASS_MARK * luck.JUDGES),
        )
    desk.finish(len(results) >= 20)


def more_judges(desk: Desk) -> None:
    judges = st.select_slider("Judges", (30, 60, 150, 300, 600, 900, 1500, 3000))
    result = Share(judges // 3, judges)
    says = luck.against(result, PASS_MARK)
    show("lessons/interval", result=result, mark=PASS_MARK, says=says)
    desk.finish(says.startswith("clearly"))


def own_result(desk: Desk) -> None:
    played = class_result(visit.learner())
    if played:
        show("lessons/own_result", played=played, against=luck.against, mark=PASS_MARK)
    elif visit.identity().teacher:
        note("Use any numbers that you like, such as those from a game that you have played.")
    else:
        note("Your class has no result yet. It appears here after a round with a bot in it.")
    tested: list[Share] = desk.state("tested", list)

    def test(fooled: int | None, judges: int | None) -> None:
        if fooled is None or not judges or fooled > judges:
            raise Problem("Give both numbers. There cannot be more judges fooled than judges.")
        tested[:] = [Share(fooled, judges)]

    with desk.form("own") as form:
        st.write("Test any result, such as a show of hands:")
        with st.container(horizontal=True, vertical_alignment="bottom"):
            counts = [count_field(form, x, width=125) for x in ("Judges fooled", "Judges in all")]
            form.submit("Work it out", test, *counts, type="primary")
    for result in tested:
        says = f"{luck.against(result, PASS_MARK)}, and {luck.against(result, 0.5)}"
        show("lessons/interval", result=result, mark=PASS_MARK, says=says)
        desk.finish()
