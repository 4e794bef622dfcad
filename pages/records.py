"""Exports, backup and deletion."""

import streamlit as st

from turing.classroom.people.classes import list_classes
from turing.ui import records, teaching, visit
from turing.ui.widgets import note

st.html(f"<style>{records.CSS}</style>")
# A new computer has no class yet, and must still be able to restore one.
school_class = teaching.chosen_class() if list_classes(visit.teacher()) else None
if school_class:
    teaching.heading("Records", school_class)
else:
    st.title("Records")
    note("There are no classes yet. Make one on the Class page, or restore a backup here.")
records.show_outcome()

if school_class:
    st.subheader("Export")
    records.exports(school_class)

st.subheader("Backup and restore")
records.backups()

st.subheader("Delete")
if school_class:
    records.deletion_in(school_class)
records.deletion_for_all()
