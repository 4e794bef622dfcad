"""HTML from templates. Users' text goes through here, escaped, and never through Markdown."""

from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Any

import segno
from jinja2 import ChoiceLoader, Environment, FileSystemLoader, PrefixLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup

from turing.analysis.passing import HUMAN_OR_NOT_RIGHT
from turing.analysis.standings import FIELD_2014, PASS_MARK
from turing.analysis.tells import TELLS
from turing.classroom.people import codes
from turing.folders import feature_folders
from turing.game.aliases import creature_of
from turing.game.moves import CONFIDENCES, REASONS
from turing.game.scoring import is_right
from turing.ui.stylesheets import flattened

HERE = Path(__file__).parent
STATIC_FOLDERS = [folder / "static" for folder in (HERE, *feature_folders())]
# A feature's templates go by its name, as in "lab/talk".
LOADER = ChoiceLoader(
    [
        FileSystemLoader(HERE / "templates"),
        PrefixLoader(
            {each.name: FileSystemLoader(each / "templates") for each in feature_folders()}
        ),
    ]
)
MARKDOWN = MarkdownIt(options_update={"html": False})
TEMPLATES = Environment(
    loader=LOADER, autoescape=True, undefined=StrictUndefined, auto_reload=False
)
TEMPLATES.globals |= {
    "CONFIDENCES": CONFIDENCES,
    "FIELD_2014": FIELD_2014,
    "HUMAN_OR_NOT_RIGHT": HUMAN_OR_NOT_RIGHT,
    "PASS_MARK": PASS_MARK,
    "REASONS": REASONS,
    "TELLS": TELLS,
    "is_right": is_right,
}
TEMPLATES.filters |= {
    "code": codes.as_shown,
    "countdown": lambda seconds: "{}:{:02}".format(*divmod(max(0, round(seconds)), 60)),
    "creature": creature_of,
    "moment": lambda at: datetime.fromtimestamp(at).strftime("%d %b, %H:%M"),
    "pictures": codes.shown_pictures,
    "percent": lambda share: f"{share:.0%}",
    # For the lessons' own text, and never for what a user typed.
    "prose": lambda text: Markup(MARKDOWN.render(text)),
    "qr": lambda link: segno.make_qr(link).svg_data_uri(border=2, light="#fff", omitsize=True),
}


def render(template: str, **values: Any) -> str:
    return TEMPLATES.get_template(f"{template}.html").render(values)


@cache
def static(name: str) -> str:
    """A style sheet or a script, to put inside a page."""
    [path] = (folder / name for folder in STATIC_FOLDERS if (folder / name).exists())
    text = path.read_text(encoding="utf-8")
    return flattened(text) if path.suffix == ".css" else text
