"""Start-up and shut-down. Streamlit's caches can be cleared, so the school is held here."""

import os
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager

import streamlit as st

from turing.classroom.hosting import network
from turing.classroom.hosting.greeting import Listening, greet, sign_in_link
from turing.classroom.hosting.opening import open_school
from turing.classroom.school import School
from turing.classroom.screen.switchboard import Switchboard
from turing.errors import Problem
from turing.folders import data_folder
from turing.ui.streamlit_races import keep_pages_whole

CHECK_THE_DISK = "Make room on this computer's disk, then start the app again."

running: list[School] = []


def school() -> School:
    return running[0]


def switchboard() -> Switchboard:
    return school().memory(Switchboard)


def listening() -> Listening:
    return Listening(st.get_option("server.address"), st.get_option("server.port"))


def join_addresses() -> list[str]:
    return network.join_addresses(*listening())


@asynccontextmanager
async def lifespan(_: st.App) -> AsyncIterator[None]:
    keep_pages_whole()
    with ExitStack() as stack:
        try:
            running.append(stack.enter_context(open_school(data_folder())))
            listening().save(data_folder())
            print(greet(school(), listening()), flush=True)
        except (Problem, OSError) as problem:
            # Raising would bury the message in the web server's traceback.
            advice = "" if isinstance(problem, Problem) else f". {CHECK_THE_DISK}"
            print(f"Error: {problem}{advice}", file=sys.stderr, flush=True)
            os._exit(1)
        stack.callback(running.clear)
        if not os.environ.get("TURING_NO_BROWSER"):
            link = sign_in_link(school(), listening())
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
        yield
