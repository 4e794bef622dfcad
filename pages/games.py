"""Every game, the form for a new one, and students' proposals."""

import streamlit as st

from turing.classroom.play import proposals
from turing.game.dealing import SIZES
from turing.store.rooms import as_game
from turing.ui import teaching, visit
from turing.ui.widgets import button, note, show, showing_problems

school_class = teaching.chosen_class()
who = visit.teacher()
teaching.heading("Games", school_class)
made = proposals.made_games(who)

for row, student in made:
    if row.approved is None:
        with st.container(border=True):
            note(f"{student} proposes this game.", "warning")
            show("game", game=as_game(row))
            with st.container(horizontal=True):
                button(
                    "Approve",
                    proposals.decide,
                    who,
                    row.id,
                    True,
                    key=f"yes {row.id}",
                    type="primary",
                )
                button("Turn down", proposals.decide, who, row.id, False, key=f"no {row.id}")

with st.expander("Make a game"), st.form("new game", border=False):
    draft = proposals.Propose(
        name=st.text_input("Name of the game", autocomplete="off"),
        icon=st.text_input("One emoji for it", "🎲"),
        rules=st.text_input(
            "How to play", placeholder="Students and bots both read this", autocomplete="off"
        ),
        example=st.text_input("An example message", autocomplete="off"),
        most_seats=st.select_slider("Most players in a room", list(SIZES), max(SIZES)),
        takes_turns=st.checkbox("Players take turns"),
        creator=st.text_input("Made by", "Your teacher"),
    )
    if st.form_submit_button("Add the game", type="primary"):
        with showing_problems():
            proposals.add_game(who, draft)
            st.rerun()

search = st.text_input("Search by name or creator").casefold().strip()
ours = {as_game(row).key: (row.id, student or "") for row, student in made}
for key, game in reversed(proposals.playable(who).items()):
    row_id, student = ours.get(key, (None, ""))
    if search in f"{game.name} {game.creator} {student}".casefold():
        with st.container(border=True, horizontal=True, vertical_alignment="center"):
            show("game", game=game)
            if row_id:
                button("Withdraw", proposals.decide, who, row_id, False, key=f"withdraw {key}")
st.caption("Students can propose games from the open lobby. They appear here for you to approve.")
