"""Activities in which the learner talks to a bot."""

from functools import partial

import streamlit as st

from turing.bots.eliza import Script, parse_script
from turing.bots.reply import eliza_script
from turing.features.lessons.interview import MOST_EXCHANGES, ask, begin
from turing.features.lessons.progress import MAX_WORK
from turing.features.lessons.ui.desk import Desk
from turing.learning.unit import eliza_builder
from turing.learning.unit.eliza_tasks import Exchange, breakages, converse, rule_goals
from turing.ui import visit
from turing.ui.lifespan import school
from turing.ui.widgets import button, polling, show, showing_problems

ENOUGH_LINES = 3


def interview(desk: Desk) -> None:
    chat = desk.state("chat", lambda: begin(school()))
    above = st.container()
    desk.message("Your question", partial(ask, visit.learner(), chat))
    desk.say_who_reads("this chat")
    waiting = chat.is_waiting(school().clock())

    @polling(0.5 if waiting else None)
    def log() -> None:
        if waiting and not chat.is_waiting(school().clock()):
            st.rerun()
        show("lessons/interview", chat=chat, needed=0 if desk.is_done else ENOUGH_LINES)

    with above:
        log()
    desk.finish(len(chat.answers) >= ENOUGH_LINES)


def eliza_chat(desk: Desk, script: Script, trace: bool, suggest: bool = True) -> list[Exchange]:
    said: list[str] = desk.state("said", list)
    above = st.container()

    def say(text: str) -> None:
        said[:] = [*said[-2 * MOST_EXCHANGES :], desk.line(text)]

    desk.message("Your message", say, suggest)
    exchanges = converse(script, said)
    with above:
        show("lessons/eliza", greeting=script.greeting, exchanges=exchanges, trace=trace)
    return exchanges


def tick_off(desk: Desk, goals: dict[str, bool], needed: int) -> None:
    """A chat is not stored, so after a reload the goals of a finished task would look unmet."""
    is_met = sum(goals.values()) >= needed
    if is_met or not desk.is_done:
        show("lessons/goals", goals=goals)
    desk.finish(is_met)


def eliza_talk(desk: Desk) -> None:
    desk.finish(len(eliza_chat(desk, eliza_script(""), trace=False)) >= ENOUGH_LINES)


def eliza_break(desk: Desk) -> None:
    goals = breakages(eliza_chat(desk, eliza_script(""), trace=False))
    tick_off(desk, goals, len(goals) - 1)


def eliza_trace(desk: Desk) -> None:
    desk.finish(len(eliza_chat(desk, eliza_script(""), trace=True)) >= 2)


def eliza_rules(desk: Desk) -> None:
    starter = "\n".join(desk.activity.lines)
    source = desk.kept() or starter
    rule_builder(desk, source)
    desk.say_who_reads("your rules")
    for keyword, entry in eliza_builder.built_entries(source).items():
        with st.container(horizontal=True, vertical_alignment="center"):
            show("lessons/rule", entry=entry, parts=eliza_builder.in_plain_words(entry))
            rest = eliza_builder.without_entry(source, keyword)
            button("Remove", desk.keep, rest, key=desk.key(keyword), type="tertiary")
    with showing_problems():
        script = parse_script(source)
        exchanges = eliza_chat(desk, script, trace=True, suggest=False)
        goals = rule_goals(script, parse_script(starter), exchanges)
        tick_off(desk, goals, len(goals))
    with st.expander("Type the whole script, the 1966 way"), desk.form("script") as form:
        with st.container(key="code"):
            text = form.area("Your rules", source, height=290, max_chars=MAX_WORK)
        form.submit("Save my rules", keep_script, desk, text, saved="Saved.")


def keep_script(desk: Desk, source: str) -> None:
    parse_script(source)
    desk.keep(source)


def rule_builder(desk: Desk, source: str) -> None:
    def add(*choices: str) -> None:
        desk.keep(eliza_builder.with_entry(source, eliza_builder.entry(*choices)))

    with desk.form("rule") as form:
        keyword = form.text("When a message has this keyword", max_chars=20, placeholder="play")
        start = form.text("ELIZA's reply starts with", max_chars=60, placeholder="is")
        echoes = list(eliza_builder.ECHOES)
        echo = st.radio("then repeats", echoes, key=desk.key("echo"))
        end = form.text("and ends with", max_chars=60, placeholder="fun?")
        form.submit("Add this rule", add, keyword, start, echo, end, type="primary")
