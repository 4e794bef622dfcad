"""A bot's line, with the record of why it was said."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Cause:
    source: str
    """What wrote the line: model, own rule, fact, skill, probe, script or eliza."""
    stand_in: bool = False
    """A model was wanted, but rules answered."""
    model: str = ""
    system: str = ""
    prompt: str = ""
    seed: int = 0
    raw: str = ""
    """The line as it was first written, before any trick."""
    changes: tuple[str, ...] = ()
    """What each trick did, or ELIZA's trace."""
    prompted_at: float | None = None
    """When the bot began to read."""
    planned_at: float | None = None
    """When it meant to post, decided before the line was written."""


@dataclass(frozen=True)
class Utterance:
    text: str
    cause: Cause

    def changed(self, trick: str, text: str) -> "Utterance":
        """The same line with new text, and a note of the trick if it made a difference."""
        if text == self.text:
            return self
        note = f"{trick}: {self.text} → {text}"
        return Utterance(text, replace(self.cause, changes=(*self.cause.changes, note)))

    def because(self, *notes: str) -> "Utterance":
        """The same line with notes on what happened before it was written."""
        return replace(self, cause=replace(self.cause, changes=(*notes, *self.cause.changes)))
