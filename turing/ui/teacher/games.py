"""Every game, the form for a new one, and students' proposals."""

import streamlit as st

from turing.classroom.people.teacher import Teacher
from turing.classroom.play import proposals
from turing.game.dealing import SIZES
from turing.store.rooms import as_game
from turing.ui.forms import Form
from turing.ui.widgets import button, note, show, watch


def draw(teacher: Teacher) -> None:
    made = watch(3, lambda: proposals.made_games(teacher))

    for row, student in made:
        if row.approved is None:
            with st.container(border=True):
                note(f"{student} proposes this game.", "warning")
                show("game", game=as_game(row))
                with st.container(horizontal=True):
                    button(
                        "Approve",
                        proposals.decide,
                        teacher,
                        row.id,
                        True,
                        type="primary",
                    )
                    button("Turn down", proposals.decide, teacher, row.id, False)

    with st.expander("Make a game"), Form("new game") as form:
        draft = proposals.Propose(
            name=form.text("Name of the game"),
            icon=form.text("One emoji for it", "🎲"),
            rules=form.text("How to play", placeholder="Students and bots both read this"),
            example=form.text("An example message"),
            most_seats=form.field(
                st.select_slider, "Most players in a room", max(SIZES), options=list(SIZES)
            ),
            takes_turns=form.field(st.checkbox, "Players take turns", False),
            creator=form.text("Made by", "Your teacher"),
        )
        form.submit(
            "Add the game", proposals.add_game, teacher, draft, saved="Added.", type="primary"
        )

    search = st.text_input("Search by name or creator").casefold().strip()
    ours = {as_game(row).key: (row.id, student or "") for row, student in made}
    for key, game in reversed(proposals.playable(teacher).items()):
        row_id, student = ours.get(key, (None, ""))
        if search in f"{game.name} {game.creator} {student}".casefold():
            with st.container(border=True, horizontal=True, vertical_alignment="center"):
                show("game", game=game)
                if row_id:
                    button("Withdraw", proposals.decide, teacher, row_id, False)
    st.caption(
        "Students can propose games from the open lobby. They appear here for you to approve."
    )
