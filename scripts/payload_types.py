"""Write the socket's types as TypeScript, for `npm run check`. No browser loads the result."""

import json
from dataclasses import is_dataclass
from pathlib import Path
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    NotRequired,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

from turing.classroom.screen import payload

TARGET = Path(__file__).resolve().parent.parent / "build" / "payload.d.ts"
PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null"}


def spelled(hint: Any) -> str:
    origin, parts = get_origin(hint), get_args(hint)
    if is_typeddict(hint):
        return str(hint.__name__)
    if is_dataclass(hint):
        return fields(hint)
    if origin in (Annotated, NotRequired):
        return spelled(parts[-1])
    if origin is Literal:
        return " | ".join(map(json.dumps, parts))
    if origin in (Union, UnionType):
        return " | ".join(map(spelled, parts))
    if origin is dict:
        return f"Record<{spelled(parts[0])}, {spelled(parts[1])}>"
    if origin is tuple and ... not in parts:
        return f"[{', '.join(map(spelled, parts))}]"
    return f"Array<{spelled(parts[0])}>" if origin else PLAIN[hint]


def fields(record: Any) -> str:
    hints = get_type_hints(record, include_extras=True)
    return "{ " + " ".join(f"{name}: {spelled(hint)};" for name, hint in hints.items()) + " }"


if __name__ == "__main__":
    records = filter(is_typeddict, vars(payload).values())
    TARGET.parent.mkdir(exist_ok=True)
    TARGET.write_text("".join(f"interface {each.__name__} {fields(each)}\n" for each in records))
