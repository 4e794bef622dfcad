"""Taking the lab's work out of the store when its student or class goes."""

from collections.abc import Collection
from contextlib import suppress
from typing import Any

import tomlkit
from sqlmodel import Session, col, delete, select
from tomlkit.exceptions import TOMLKitError

from turing.bots.persona import read_toml
from turing.classroom.experiments.wording import built_in_lines
from turing.errors import Problem
from turing.features.lab.tables import ContestPauseRow, EntryRow, OwnBotRow, VersionRow
from turing.safety.names import mask_names
from turing.store.tables import PersonaRow, SeatRow, StudentRow

FORMER = "A former student's bot"
EMPTIED = f'title = "{FORMER}"\nabout = "It has been deleted."\nkind = "scripted"\n'


def entered_by(session: Session, student_ids: Collection[int]) -> list[PersonaRow]:
    theirs = select(PersonaRow).join(EntryRow).where(col(EntryRow.student_id).in_(student_ids))
    return list(session.exec(theirs))


def seats_of_bots(session: Session, student_id: int) -> list[int]:
    """Where the student's contest bots sat. What those said was largely the student's writing."""
    personas = [persona.id for persona in entered_by(session, [student_id])]
    return list(session.exec(select(SeatRow.id).where(col(SeatRow.persona_id).in_(personas))))


def erase_bots(session: Session, student_ids: Collection[int]) -> None:
    personas = entered_by(session, student_ids)
    bots = select(OwnBotRow.id).where(col(OwnBotRow.student_id).in_(student_ids))
    session.exec(delete(EntryRow).where(col(EntryRow.student_id).in_(student_ids)))
    session.exec(delete(VersionRow).where(col(VersionRow.bot_id).in_(bots)))
    session.exec(delete(OwnBotRow).where(col(OwnBotRow.student_id).in_(student_ids)))
    for persona in personas:
        if session.exec(select(SeatRow.id).filter_by(persona_id=persona.id)).first():
            # The seat must stay a bot's, or its room's verdicts would turn wrong.
            persona.title, persona.about, persona.source = FORMER, "It has been deleted.", EMPTIED
        else:
            session.delete(persona)
    session.flush()


def erase_contest(session: Session, class_id: int) -> None:
    session.exec(delete(ContestPauseRow).filter_by(class_id=class_id))


def mask_in_bots(session: Session, student: StudentRow) -> None:
    """Mask a student's name in their classmates' bots, which are private and so never masked."""
    classmates = session.exec(select(StudentRow.id).filter_by(class_id=student.class_id)).all()
    theirs = col(OwnBotRow.student_id).in_(classmates)
    names = (student.name,)
    for bot in session.exec(select(OwnBotRow).where(theirs)).all():
        bot.title, bot.draft = masked(bot.title, names), masked_file(bot.draft, names)
    versions = session.exec(select(VersionRow).join(OwnBotRow).where(theirs)).all()
    saved: list[VersionRow | PersonaRow] = [*versions, *entered_by(session, classmates)]
    for row in saved:
        row.title, row.source = masked(row.title, names), masked_file(row.source, names)
        if isinstance(row, PersonaRow):
            row.about = masked(row.about, names)
    for entry in session.exec(select(EntryRow).where(col(EntryRow.student_id).in_(classmates))):
        entry.reply = masked(entry.reply, names)


def masked(text: str, names: tuple[str, ...]) -> str:
    lines = text.split("\n")
    return "\n".join(x if x.strip() in built_in_lines() else mask_names(x, names) for x in lines)


def masked_file(source: str, names: tuple[str, ...]) -> str:
    """Only its own words, so that a student called Eliza does not break `kind = "eliza"`."""

    def inside(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: inside(inner) for key, inner in value.items()}
        if isinstance(value, list):
            return [inside(inner) for inner in value]
        return masked(value, names) if isinstance(value, str) else value

    if mask_names(source, names) == source:
        return source
    with suppress(Problem, ValueError, TOMLKitError):
        written = read_toml(source)
        changed = inside(written)
        if isinstance(facts := changed.get("facts"), dict):
            changed["facts"] = {masked(name, names): fact for name, fact in facts.items()}
        comments = "\n".join(line.partition("#")[2] for line in source.split("\n"))
        untouched = changed == written and masked(comments, names) == comments
        return source if untouched else tomlkit.dumps(changed)
    return mask_names(source, names)
