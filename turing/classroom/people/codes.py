"""Class codes, return codes and secret pictures."""

import secrets
import unicodedata
from hashlib import sha256

from sqlalchemy.orm import Mapped
from sqlmodel import Session, select

# No vowels, so no words; and no pairs that look alike on a projector, such as 5 and S.
ALPHABET = "CDFGHJKMNPQRTVWXY34679"
CLASS_CODE, RETURN_CODE = 6, 8
PICTURES = {
    "cat": "🐱",
    "frog": "🐸",
    "octopus": "🐙",
    "bee": "🐝",
    "pizza": "🍕",
    "apple": "🍎",
    "cactus": "🌵",
    "star": "⭐",
    "rocket": "🚀",
    "guitar": "🎸",
    "ball": "⚽",
    "crown": "👑",
}
SECRET_PICTURES = 3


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


def pictures_of(return_code: str) -> list[str]:
    """A student's secret pictures, in order. Cards are printed with them, so never change this."""
    number, left, chosen = int(sha256(return_code.encode()).hexdigest(), 16), list(PICTURES), []
    for _ in range(SECRET_PICTURES):
        number, place = divmod(number, len(left))
        chosen.append(left.pop(place))
    return chosen


def shown_pictures(return_code: str) -> list[tuple[str, str]]:
    return [(word, PICTURES[word]) for word in pictures_of(return_code)]
