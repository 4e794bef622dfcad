"""The one change that the app makes to Streamlit's server.

A page's run hands its output to the event loop bit by bit. If a fragment's poll arrives after the
run has ended but before the loop has caught up, Streamlit 1.69 starts a new run and drops the rest
of that output. On a busy computer, the page then lacks its buttons until it is reloaded.
"""

from streamlit.runtime.app_session import AppSession
from streamlit.runtime.scriptrunner_utils.script_requests import RerunData

RETRY_SECONDS = 0.01
start_run = AppSession._create_scriptrunner


def start_run_in_turn(self: AppSession, initial_rerun_data: RerunData) -> None:
    """A fragment waits until the last run's output has gone."""
    last = self._scriptrunner
    if not last or not initial_rerun_data.fragment_id:
        start_run(self, initial_rerun_data)
    elif not last.request_rerun(initial_rerun_data):
        self._event_loop.call_later(RETRY_SECONDS, start_run_in_turn, self, initial_rerun_data)


def keep_pages_whole() -> None:
    AppSession._create_scriptrunner = start_run_in_turn  # type: ignore[method-assign]
