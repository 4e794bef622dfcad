"""Settings: what is set up once for this computer."""

from turing.ui.teacher import games, model, network, records, shell, sign_ins

PARTS = {
    "Model": model.draw,
    "Network": network.draw,
    "Games": games.draw,
    "Records": records.draw,
    "Sign-ins": sign_ins.draw,
}
shell.page("Settings", PARTS, classless=[part for part in PARTS if part != "Games"])
