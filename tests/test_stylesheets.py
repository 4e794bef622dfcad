import re
from pathlib import Path

import pytest

import turing
from turing.ui.stylesheets import flattened

PACKAGE = Path(turing.__file__).parent


@pytest.mark.parametrize(
    ("nested", "flat"),
    [
        ("a { top: 0; b { top: 1px !important } }", "a {top: 0}\na b {top: 1px !important}"),
        ("a, b { :is(c, d), > e { top: 0 } }", "a :is(c, d), a > e, b :is(c, d), b > e {top: 0}"),
        ("a { &::after { top: 0 } b:hover { top: 0 } }", "a::after {top: 0}\na b:hover {top: 0}"),
        ("a { @media print { top: 0; b { top: 0 } } }", "@media print {a {top: 0}\na b {top: 0}}"),
        ("@keyframes k { to { top: 0 } }", "@keyframes k { to { top: 0 } }"),
    ],
)
def test_nested_rules_are_written_out(nested, flat):
    assert re.sub(r" +(?=[}!])", "", flattened(nested)) == re.sub(r" +(?=[}!])", "", flat)


@pytest.mark.parametrize("sheet", sorted(PACKAGE.rglob("*.css")), ids=lambda path: path.name)
def test_flattening_loses_no_declaration(sheet):
    text = re.sub(r"(?s)/\*.*?\*/", "", sheet.read_text(encoding="utf-8"))
    declarations = re.compile(r"[\w-]+: ")
    assert declarations.findall(flattened(text)) == declarations.findall(text)


def test_only_two_files_name_streamlits_own_elements():
    sources = (
        each for each in PACKAGE.rglob("*") if each.suffix in (".py", ".js", ".css", ".html")
    )
    inside = re.compile("data-testid|data-stale|data-baseweb|react-aria|st-emotion")
    found = {each.name for each in sources if inside.search(each.read_text(encoding="utf-8"))}
    assert found == {"streamlit.js", "streamlit.css"}
