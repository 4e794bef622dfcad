"""The Turing Mirror: can an AI spot an AI? Can you?"""

import streamlit as st

from turing.features.mirror.ui.learner import choose_source, judge, results, tell_of_removals, write
from turing.features.mirror.ui.teacher import run
from turing.ui import visit
from turing.ui.widgets import choice, styles

styles("debrief.css", "judging.css")
st.title("🪞 The Mirror")
learner = visit.learner()
tell_of_removals(learner)
match choice("view", ["Write", *["Run"] * learner.is_alone, "Judge", "Results"]):
    case "Write":
        write()
    case "Run":
        run(visit.teacher().of(learner.class_id), choose_source(learner))
    case "Judge":
        judge(choose_source(learner))
    case "Results":
        results(learner, choose_source(learner))
