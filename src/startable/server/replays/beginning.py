"""How a table starts from another game's state."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from startable.engine.game import Game
from startable.engine.records import Line, StepKind
from startable.server.ledger import Ledger, Pace, Rival, Seat
from startable.server.position import Change, Position
from startable.store.rows import StepRow


@dataclass(frozen=True)
class Beginning:
    """A stored state that a table starts from, in place of a deal of its own."""

    state: bytes
    lines: list[Line]
    chance: list[int] = field(default_factory=list)
    played_on: bool = False
    rival: Rival | None = None

    def opening(self, game: Game, seats: Sequence[Seat], pace: Pace, now: float) -> tuple[Position, StepRow]:
        """A clock that is running waits for the players to be ready."""
        state = game.from_json(self.state)
        paused = self.played_on and state.deadline is not None and not all(seat.bot for seat in seats)
        prompts = (None,) * len(seats)
        ledger = Ledger(tuple(seats), prompts, False, pace, paused=paused, played_on=self.played_on, rival=self.rival)
        # Checking a record against the rules takes a command's state as given, and deals a deal again.
        kind: StepKind = "command" if self.played_on else "deal"
        change = Change(kind, None, "play-on" * self.played_on, state, ledger, self.lines, self.chance)
        return Position(-1, state, ledger, now).after(change)
