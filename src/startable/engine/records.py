"""A whole game as one JSON document, and playing one again through today's rules."""

from typing import Any, Literal

import msgspec

from startable.engine import packs, referee
from startable.engine.errors import BadInput
from startable.engine.journal import EVERYONE
from startable.engine.registry import assemble, find_title
from startable.engine.result import Result
from startable.engine.scene import Words
from startable.engine.state import State

FORMAT = 1

StepKind = Literal["deal", "action", "command", "tick"]


class Line(msgspec.Struct, omit_defaults=True):
    """One line of the log. It is stored in words, so it outlives the code that wrote it."""

    words: Words
    audience: int = EVERYONE
    said: bool = False
    """A player's own words, rather than the table's."""
    spot: str | None = None
    """The name of the space that a player points at."""


class RecordedStep(msgspec.Struct, omit_defaults=True):
    kind: StepKind
    seat: int | None = None
    text: str = ""
    """The action or the command."""
    seconds: float = 0.0
    """The time that passed on the real clock since the step before. A tick is that and nothing more."""
    chance: list[int] = []
    lines: list[Line] = []
    state: msgspec.Raw = msgspec.Raw()
    """The whole state after the step."""


class Record(msgspec.Struct, omit_defaults=True):
    format: int
    game: str
    options: dict[str, Any]
    content: dict[str, Any]
    seed: str
    """In decimal. As a JSON number, 128 bits would not survive most readers."""
    names: list[str]
    result: Result | None
    """None if the game crashed in the lab."""
    steps: list[RecordedStep]
    note: str = ""
    """Why the lab kept it."""


def replay(record: Record) -> State:
    """Runs the recorded actions with the recorded chance, to check a record against the rules.

    Looking at an old game never needs this, because each step holds its state.
    """
    title = find_title(record.game)
    content = packs.content_from(title, record.content, "The record")
    game = assemble(title, len(record.names), record.options, content)
    state, journal = referee.deal(game, int(record.seed), list(record.steps[0].chance))
    for number, step in enumerate(record.steps):
        if step.kind == "command":
            state = game.from_json(bytes(step.state))
            continue
        if step.kind == "tick":
            journal = referee.let_pass(state, step.seconds, step.chance)
        elif step.kind == "action" and step.seat is not None:
            state.advance(step.seconds)
            journal = referee.play(state, step.seat, step.text, step.chance)
        if journal.chance != step.chance:
            raise BadInput(f"Step {number} of the record drew other chance than the rules draw now.")
    return state
