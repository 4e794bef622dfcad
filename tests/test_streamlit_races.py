"""A poll that overtakes a page's output must not cost the page its last elements."""

import asyncio
from unittest.mock import MagicMock

import pytest
from streamlit.proto.ClientState_pb2 import ClientState
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.runtime import Runtime
from streamlit.runtime.script_data import ScriptData
from streamlit.runtime.scriptrunner.script_cache import ScriptCache

from turing.ui import streamlit_races

PAGE = """
import streamlit as st
st.fragment(run_every=1)(lambda: None)()
st.text("the last element")
"""


async def overtaken_page(path):
    session = AppSession(
        ScriptData(str(path)), MemoryUploadedFileManager("/up"), ScriptCache(), None, {}
    )
    session.request_rerun(None)
    # The event loop is busy until the run is over, and then takes the poll first.
    session._scriptrunner._script_thread.join(60)
    [fragment] = session._fragment_storage._fragments
    session.request_rerun(ClientState(fragment_id=fragment, is_auto_rerun=True))
    while session._scriptrunner:
        await asyncio.sleep(0.05)
    return str(session.flush_browser_queue())


@pytest.mark.parametrize("mended", [False, True])
def test_the_page_arrives_whole_only_with_our_change(tmp_path, monkeypatch, mended):
    monkeypatch.setattr(Runtime, "_instance", MagicMock())
    start = streamlit_races.start_run_in_turn if mended else streamlit_races.start_run
    monkeypatch.setattr(AppSession, "_create_scriptrunner", start)
    (path := tmp_path / "page.py").write_text(PAGE)
    assert ("the last element" in asyncio.run(overtaken_page(path))) == mended
