"""Settings: what is set up once for this computer."""

from turing.classroom.play.alone import is_just_me
from turing.ui import visit
from turing.ui.teacher import games, model, network, records, shell, sign_ins

PARTS = {
    "Model": model.draw,
    "Network": network.draw,
    "Games": games.draw,
    "Records": records.draw,
    "Sign-ins": sign_ins.draw,
}
if is_just_me(visit.teacher()):
    PARTS = {"Model": model.draw, "Records": records.draw, "Teach others": shell.first_class}
shell.page("Settings", PARTS, classless=[part for part in PARTS if part != "Games"])
