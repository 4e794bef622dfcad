"""The bot lab: edit a bot, try it, replay games with it and enter it in the contest."""

from turing.classroom.experiments.session import LabSession
from turing.features.lab.ui import choosing, editing, entering, parts, replaying, trying, versions
from turing.ui import visit
from turing.ui.widgets import note


def draw() -> None:
    parts.lab_style()
    bot, view = choosing.header()

    if view == "Replay":
        replaying.replay_view(bot)
    elif view == "Contest":
        entering.contest_view(bot)
    elif not bot:
        choosing.new_bot_view()
    elif view == "Edit":
        editing.edit_view(bot)
    elif view == "Versions":
        versions.versions_view(bot)
    elif persona := parts.working_persona(bot):
        trying.try_view(LabSession(visit.learner()), str(bot.id), persona)
    else:
        note("Fix it under Edit, then try it here.")
