"""The lesson pages: one step at a time, with its activity and its questions."""
