"""Person or bot?: the ladder, the two tests, and a learner's own bot."""

from collections.abc import Callable, Mapping
from functools import partial

import streamlit as st

from turing.bots.levels import LEVELS
from turing.bots.persona import Persona
from turing.classroom.experiments.session import LabSession
from turing.classroom.people.learner import Learner
from turing.features.spot import attempts, own_bot
from turing.features.spot.attempts import TO_CLIMB, Series, Spot
from turing.features.spot.spot_results import Marks
from turing.learning.pairs import CREDIT, WRITER, Pair
from turing.learning.spot import GUESSING, TEST_ITEMS
from turing.ui.experiments import progress
from turing.ui.forms import pick
from turing.ui.widgets import MAIN_BUTTON, button, note, show, start_at_the_top


def ask(pair: Pair, answer: Callable[[str], None]) -> None:
    show("spot/pair", pair=pair, writer=WRITER, right=None)
    with st.container(horizontal=True, key="answers"):
        for side in pair.choices:
            button(f"{side} is the bot", answer, side, key=f"{pair.key} {side}", width="stretch")
    show("aside", text=CREDIT)
    start_at_the_top(pair.key)


def tell(pair: Pair, right: bool) -> None:
    show("spot/pair", pair=pair, writer=WRITER, right=right, level=LEVELS.get(pair.level or 0))


def practise(learner: Learner) -> None:
    def answer(pair: Pair, side: str) -> None:
        learner.play(Spot(Series.PRACTICE, pair.key, side))
        st.session_state["pair feedback"] = True

    ladder = attempts.ladder_of(learner.school, learner.student)
    last = attempts.answered_pairs(learner, Series.PRACTICE)[-1:]
    told = last and st.session_state.get("pair feedback")
    show("spot/ladder", ladder=ladder, levels=LEVELS, to_climb=TO_CLIMB)
    if told and (seen := attempts.with_feedback(learner, last[0])):
        tell(seen, last[0].right)
        label = "Next" if seen.level == ladder.level else f"Up to level {ladder.level}!"
        button(label, st.session_state.pop, "pair feedback", None, key=seen.key, **MAIN_BUTTON)
    elif pair := attempts.next_pair(learner, Series.PRACTICE):
        ask(pair, partial(answer, pair))
    else:
        note("You have judged every pair! See Results, or build a bot that does better.", "good")


def take_test(learner: Learner, marks: Marks, due: Series | None) -> None:
    done = len(attempts.answered_pairs(learner, due)) if due else 0
    is_on = due and (done or st.session_state.get("spot test") == due)
    if due and is_on and (pair := attempts.next_pair(learner, due)):
        st.progress(done / TEST_ITEMS, f"Chat {done + 1} of {TEST_ITEMS}")
        ask(pair, lambda side: learner.play(Spot(due, pair.key, side)))
        return
    show("spot/test_marks", marks=marks, items=TEST_ITEMS, GUESSING=GUESSING)
    start_at_the_top(f"marks {due}")
    lessons_first = learner.is_alone and due is Series.AFTER
    if lessons_first and st.button("Go on to the lessons", **MAIN_BUTTON):
        st.switch_page("pages/lessons.py")
    review(learner, Series.AFTER if marks.after.total else Series.BEFORE)
    if due is Series.AFTER:
        if not marks.before.total and attempts.answered_pairs(learner, Series.BEFORE):
            note("Your teacher has closed the before test. Only a finished one gets a score.")
        st.write("The second test is for **after** the lessons. Its chats are new.")
    elif marks.before.total and not marks.after.total:
        note("Now practise. Your teacher opens the after test at the end of the unit.")
    if due:
        label = "Start the test" if due is Series.BEFORE else "Start the after test"
        style = {} if lessons_first else MAIN_BUTTON
        button(label, st.session_state.update, {"spot test": due}, **style)


def review(learner: Learner, test: Series) -> None:
    rows = attempts.answered_pairs(learner, test)
    if seen := [(pair, row) for row in rows if (pair := attempts.with_feedback(learner, row))]:
        with st.expander("See the answers"):
            for pair, row in seen:
                tell(pair, row.right)


def try_own_bot(learner: Learner, bots: Mapping[int, Persona]) -> None:
    if not bots:
        note("Make a bot in the lab. Then it can write the other line here.")
        st.page_link("pages/lab.py", label="Open the bot lab", icon="🧪")
        return
    written = progress(LabSession(learner), own_bot.NAME)
    if written and written.running:
        return
    if written and written.results:
        if st.session_state.get("own pairs", (None,))[0] is not written:
            st.session_state["own pairs"] = written, {}
        picks = st.session_state["own pairs"][1]
        if judge_own(written.results, picks):
            return
        fooled = sum(not right for right in picks.values())
        note(f"Your bot fooled you in {fooled} of {len(picks)} chats.", "good")
    st.write("Your bot answers five real chats. Can you, or a friend, tell it from the people?")
    if not learner.school.lab.has_model:
        note("No AI model is ready, so your bot's rules will write its lines.", "warning")
    titles = {key: persona.title for key, persona in bots.items()}
    if chosen := pick("Your bot", titles, first=next(iter(bots))):
        button("Put my bot in", own_bot.put_in, learner, bots[chosen], **MAIN_BUTTON)


def judge_own(written: list[Pair], picks: dict[str, bool]) -> bool:
    """Whether there was a pair to show."""

    def answer(pair: Pair, side: str) -> None:
        picks.setdefault(pair.key, side == pair.bot)
        st.session_state["own feedback"] = pair.key

    for pair in written:
        if pair.key not in picks:
            ask(pair, partial(answer, pair))
            return True
        if st.session_state.get("own feedback") == pair.key:
            tell(pair, picks[pair.key])
            button("Next", st.session_state.pop, "own feedback", None, key=pair.key, **MAIN_BUTTON)
            return True
    return False
