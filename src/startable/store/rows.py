"""What the store keeps, as its callers hand it over."""

from dataclasses import dataclass

from startable.engine.errors import StartableError
from startable.engine.records import Line, StepKind


class StoreError(StartableError):
    """The database cannot be opened, read or written. A write that raises this stored nothing."""


class StepTaken(StoreError):
    """Another process has already stored this step of this table."""


@dataclass(frozen=True)
class TableRow:
    """All that is fixed when a table is made."""

    id: str
    game: str
    players: int
    options: str
    content: bytes
    """The table's own copy of its content, as JSON."""
    pack: str
    """The names of the packs in that content, or nothing."""
    seed: int
    seed_chosen: bool
    changes: tuple[str, ...] = ()
    """What those packs changed, in words, so that it stays true when the built-in content changes."""


@dataclass(frozen=True)
class StepRow:
    """One change to a table, with all that is needed to go on from it."""

    step: int
    kind: StepKind
    seat: int | None
    text: str
    prompt: str | None
    """The prompt that an action answered."""
    seconds: float
    chance: list[int]
    lines: list[Line]
    ledger: bytes
    """The server's own JSON: seats, prompts and what can be undone."""
    state: bytes
