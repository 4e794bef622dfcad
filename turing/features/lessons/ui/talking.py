"""Activities in which the learner talks to a bot."""

import streamlit as st

from turing.bots.eliza import Script, parse_script
from turing.bots.reply import eliza_script
from turing.features.lessons.interview import MOST_EXCHANGES, ask, begin
from turing.features.lessons.progress import MAX_WORK
from turing.features.lessons.ui.desk import Desk
from turing.learning.unit.eliza_tasks import Exchange, breakages, converse, rule_goals
from turing.ui import visit
from turing.ui.lifespan import school
from turing.ui.widgets import polling, show, showing_problems

ENOUGH_LINES = 3


def interview(desk: Desk) -> None:
    chat = desk.state("chat", lambda: begin(school()))
    above = st.container()
    if text := desk.message("Your question"):
        with showing_problems():
            ask(visit.learner(), chat, text)
    if not visit.identity().teacher:
        st.caption("Your teacher can read this chat.")
    waiting = chat.is_waiting(school().clock())

    @polling(0.5 if waiting else None)
    def log() -> None:
        if waiting and not chat.is_waiting(school().clock()):
            st.rerun()
        show("lessons/interview", chat=chat, needed=ENOUGH_LINES)

    with above:
        log()
    desk.finish(len(chat.answers) >= ENOUGH_LINES)


def eliza_chat(desk: Desk, script: Script, trace: bool, suggest: bool = True) -> list[Exchange]:
    said: list[str] = desk.state("said", list)
    above = st.container()
    if text := desk.message("Your message", suggest=suggest):
        said[:] = [*said[-2 * MOST_EXCHANGES :], text]
    exchanges = converse(script, said)
    with above:
        show("lessons/eliza", greeting=script.greeting, exchanges=exchanges, trace=trace)
    return exchanges


def eliza_talk(desk: Desk) -> None:
    desk.finish(len(eliza_chat(desk, eliza_script(""), trace=False)) >= ENOUGH_LINES)


def eliza_break(desk: Desk) -> None:
    goals = breakages(eliza_chat(desk, eliza_script(""), trace=False))
    show("lessons/goals", goals=goals)
    desk.finish(sum(goals.values()) >= len(goals) - 1)


def eliza_trace(desk: Desk) -> None:
    desk.finish(len(eliza_chat(desk, eliza_script(""), trace=True)) >= 2)


def eliza_rules(desk: Desk) -> None:
    starter = "\n".join(desk.activity.lines)
    with st.form(desk.key("rules"), border=False), st.container(key="code"):
        text = st.text_area(
            "Your rules", desk.kept() or starter, 290, MAX_WORK, key=desk.key("script")
        )
        saved = st.form_submit_button("Save my rules")
    with showing_problems():
        if saved:
            desk.keep(text)
        script = parse_script(desk.kept() or starter)
        exchanges = eliza_chat(desk, script, trace=True, suggest=False)
        goals = rule_goals(script, parse_script(starter), exchanges)
        show("lessons/goals", goals=goals)
        desk.finish(all(goals.values()))
