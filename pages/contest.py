"""The teacher reads, tries and approves students' bots, and shows the leaderboard."""

import streamlit as st

from turing.features.lab import contest, leaderboard
from turing.features.lab.tables import Status
from turing.features.lab.ui import parts, reviewing
from turing.ui import teaching, visit
from turing.ui.widgets import show

school_class = teaching.chosen_class()
who = visit.teacher()
parts.lab_style()
teaching.heading("Contest", school_class)
entries = contest.class_entries(who)
view = parts.choice("view", ["Entries", "Leaderboard", "Shared bots"])

if view == "Entries":
    reviewing.entries_view(school_class, [e for e in entries if e.row.status is not Status.RETIRED])
elif view == "Leaderboard":
    show("lab/leaderboard", found=leaderboard.for_teacher(who), me=None)
else:
    reviewing.shared_view(school_class)


@st.fragment(run_every=3)
def watch_for_news(seen: object) -> None:
    if reviewing.news(school_class) != seen:
        st.rerun()


watch_for_news(reviewing.news(school_class))
