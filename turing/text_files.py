"""Users' text files are UTF-8. Any other is refused, since a guess would garble it silently."""

import io
import sys
from collections.abc import Iterator
from typing import BinaryIO

from turing.errors import Problem

MAX_LINE_BYTES = 1_000_000


def as_text(content: bytes, name: str = "This", save_as: str = "UTF-8") -> str:
    """The same text whichever line ends it was saved with, and with no byte-order mark."""
    try:
        return io.TextIOWrapper(io.BytesIO(content), encoding="utf-8-sig").read()
    except UnicodeDecodeError as error:
        raise Problem(f"{name} is not UTF-8 text. Save it again as {save_as}.") from error


def read_text(file: BinaryIO, characters: int, name: str = "This") -> str:
    """Refuses a file that is far too long without reading it all. A letter is up to 4 bytes."""
    content = file.read(4 * characters + 4)
    if file.read(1) or len(text := as_text(content, name)) > characters:
        raise Problem(f"{name} is too long. It can have at most {characters:,} characters.")
    return text


def input_lines() -> Iterator[str]:
    """Each is read only when the last has been dealt with, so that a program can converse."""
    for number, line in enumerate(
        iter(lambda: sys.stdin.buffer.readline(MAX_LINE_BYTES + 1), b""), 1
    ):
        if len(line) > MAX_LINE_BYTES:
            raise Problem(f"Line {number} is longer than {MAX_LINE_BYTES:,} bytes.")
        yield from as_text(line, f"Line {number}").removesuffix("\n").split("\n")
