"""The installed models that a command was asked to use."""

from collections.abc import Sequence

from turing.errors import Problem
from turing.folders import data_folder
from turing.llm.choosing import choose
from turing.llm.client import Client
from turing.llm.settings import DEFAULT_MODEL, load_settings


def installed(client: Client, wanted: Sequence[str]) -> list[str]:
    sizes = client.chat_models({})
    names = []
    for each in [*wanted] or [load_settings(data_folder()).model or ""]:
        if not (name := choose(each, sizes)):
            raise Problem(
                f"{each or DEFAULT_MODEL} is not installed. Installed: {', '.join(sizes) or 'none'}"
                f". Get it with: turing model pull {each or DEFAULT_MODEL}"
            )
        names.append(name)
    return list(dict.fromkeys(names))
