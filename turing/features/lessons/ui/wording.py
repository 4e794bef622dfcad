"""Activities that count words: the n-gram bot, and the give-away first word."""

import streamlit as st

from turing.errors import Problem
from turing.features.lessons.ui.desk import Desk
from turing.learning import ngram, packs
from turing.learning.mirror import recorded_texts
from turing.learning.unit import swapping
from turing.ui.lifespan import school
from turing.ui.packs import offer
from turing.ui.widgets import note, show

FOLLOWERS_SHOWN, LINES_WRITTEN, OPENINGS_SHOWN = 8, 5, 6


def trained(desk: Desk, memory: int, label: str) -> ngram.NGramBot:
    own = desk.lines_from("count")
    practice = st.checkbox(label, True, disabled=not own) or not own
    return ngram.NGramBot([*own, *(ngram.practice_lines() if practice else ())], memory)


def ngram_count(desk: Desk) -> None:
    own = desk.own_lines("Your training lines", "Train the bot")
    bot = trained(desk, 1, "Also learn from the practice lines")
    with st.expander("See the practice lines"):
        show("lessons/lines", lines=ngram.practice_lines(), caption=ngram.PRACTICE_NOTE)
    typed = st.text_input("What comes after the word...", "like", 40, autocomplete="off")
    counts = bot.counts(typed)
    if counts:
        show("lessons/followers", counts=counts, most=FOLLOWERS_SHOWN, lines=len(bot.learned))
    else:
        note("The bot has never seen that word, so it is stuck. Teach it a line that has it.")
    desk.finish(len(own) >= 2)


def ngram_write(desk: Desk) -> None:
    written: dict[int, list[tuple[str, bool]]] = desk.state("written", dict)
    memory = st.slider("Memory, in words", 0, 4, 1)
    bot = trained(desk, memory, "Use the practice lines, which an AI model wrote, as well as mine")
    if st.button("Write five lines", type="primary"):
        lines = (bot.write(school().rng) for _ in range(LINES_WRITTEN))
        written[memory] = [(line, bot.is_copy(line)) for line in lines]
    show("lessons/written", written=written, memory=memory)
    desk.finish(len(written) >= 3)


def first_word(desk: Desk) -> None:
    by_model = list(recorded_texts().values())
    by_people, whose = [fable.text for fable in packs.fables()], "Aesop's fables"
    if not by_people:
        offer("aesop")
        label = "First, how would you begin a fable? Write an opening or two, one on each line."
        by_people, whose = desk.own_lines(label, "Use my openings"), "Your openings"
        if not by_people:
            return
    spread = by_model[:: max(1, len(by_model) // OPENINGS_SHOWN)][:OPENINGS_SHOWN]
    show("lessons/openings", by_model=spread, by_people=by_people[:OPENINGS_SHOWN], whose=whose)
    words: list[str] = desk.state("words", list)

    def test(typed: str) -> None:
        if not ngram.split(typed):
            raise Problem("Type a word first.")
        words[:] = ngram.split(typed)

    with (
        desk.form("word") as form,
        st.container(horizontal=True, vertical_alignment="bottom", wrap=False),
    ):
        form.submit("Test it", test, form.text("First word", max_chars=40), type="primary")
    if words:
        model, people = (swapping.starting_with(words[0], each) for each in (by_model, by_people))
        score = swapping.rule_score(model, people)
        best = model.count == max(swapping.first_words(by_model).values())
        show(
            "lessons/first_word",
            word=words[0],
            model=model,
            people=people,
            whose=whose,
            score=score,
            best=best,
        )
        desk.finish(best)
