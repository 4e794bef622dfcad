"""Exports, backup and deletion."""

import streamlit as st

from turing.classroom.people.classes import list_classes
from turing.ui import records, teaching
from turing.ui.lifespan import school
from turing.ui.visit import device
from turing.ui.widgets import note

st.html(f"<style>{records.CSS}</style>")
# A new computer has no class yet, and must still be able to restore one.
taught = teaching.chosen_class() if list_classes(school(), device()) else None
if taught:
    teaching.heading("Records", taught)
else:
    st.title("Records")
    note("There are no classes yet. Make one on the Class page, or restore a backup here.")
records.show_outcome()

if taught:
    st.subheader("Export")
    records.exports(taught)

st.subheader("Backup and restore")
records.backups()

st.subheader("Delete")
if taught:
    records.deletion_in(taught)
records.deletion_for_all()
