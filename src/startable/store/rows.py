"""What the store keeps, as its callers hand it over."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

import sqlalchemy as sa

from startable.engine.errors import StartableError
from startable.engine.records import Line, StepKind

T = TypeVar("T")

Query = Callable[[sa.Connection], T]


class StoreError(StartableError):
    """The database cannot be opened, read or written. Unless it is Unconfirmed, a failed write stored nothing."""


class Unconfirmed(StoreError):
    """The database stopped answering during a write, which is either wholly stored or not at all."""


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
    pictures: Mapping[str, bytes] = field(default_factory=dict, compare=False, repr=False)
    """Those that the content shows, by id, to be stored with it. A row that is read back has none."""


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


class Latest(NamedTuple):
    """A table's last steps, in order."""

    steps: list[StepRow]
    age: float
    """The seconds since the last of them."""
    keeper: int | None
    """The number of the server that runs the table's bots and clock."""
    sign_outs: int
    """How often any device has been signed out. It comes with this read so that a move needs no other."""


class News(NamedTuple):
    """What one server tells the others about a table."""

    table: str
    """Its id, or else a topic of `Store.listen`."""
    step: int | None = None
    """The step that it has reached. None if it has been deleted."""
    fault: str | None = None
    """What to tell its players, because the rules failed at that step."""
