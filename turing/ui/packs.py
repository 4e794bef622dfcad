"""The offer of the data packs, for any page that lacks one."""

from functools import partial

import streamlit as st

from turing.classroom.school import Memory, School
from turing.learning.pack_getting import install_all
from turing.learning.packs import PACKS, installed
from turing.llm.download import Downloader
from turing.ui import visit
from turing.ui.lifespan import school
from turing.ui.widgets import note, polling, show


class PackDownloads(Downloader, Memory):
    def __init__(self, school: School) -> None:
        Downloader.__init__(self)

    def forget(self) -> None:
        """It holds nobody's text."""


def offer(*names: str, key: str = "") -> None:
    """Draws nothing if these packs are installed. With no names, it is about all of them.

    `key` tells apart two offers of the same packs on one page.
    """
    missing = [PACKS[name] for name in names or PACKS if not installed(name)]
    if not missing:
        return
    if not visit.identity().teacher:
        titles = " and ".join(f"“{pack.title}”" for pack in missing)
        note(f"There is more to do here once your teacher has downloaded {titles}.")
        return
    with st.container(border=True):
        show("pack_offer", packs=missing)
        download = school().memory(PackDownloads).latest
        if download and not download.done:
            watch_download()
            return
        if download and download.error:
            note(download.error, "problem")
        st.button(
            "Download the packs" if len(missing) > 1 else "Download the pack",
            key=f"packs {names} {key}",
            on_click=start_download,
            args=[pack.name for pack in missing],
        )


def start_download(*names: str) -> None:
    visit.teacher().school.memory(PackDownloads).start(partial(install_all, names))


@polling(0.5)
def watch_download() -> None:
    download = school().memory(PackDownloads).latest
    if not download or download.done:
        st.rerun()
    st.progress(download.fraction, download.status)
