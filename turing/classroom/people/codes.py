"""Class codes and return codes."""

import secrets
import unicodedata

from sqlalchemy.orm import Mapped
from sqlmodel import Session, select

# No vowels, so no words; and no pairs that look alike on a projector, such as 5 and S.
ALPHABET = "CDFGHJKMNPQRTVWXY34679"
CLASS_CODE, RETURN_CODE = 6, 8


def unused_code(session: Session, column: Mapped[str], length: int) -> str:
    while True:
        code = "".join(secrets.choice(ALPHABET) for _ in range(length))
        if not session.exec(select(column).where(column == code)).first():
            return code


def as_stored(typed: str) -> str:
    """Letter case, spaces, dashes and full-width letters make no difference."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed[:100]).upper()))


def as_shown(code: str) -> str:
    half = len(code) // 2
    return f"{code[:half]} {code[half:]}"
