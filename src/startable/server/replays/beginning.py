"""How a table starts from another game's state."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from startable.engine.game import Game
from startable.engine.records import Line, StepKind
from startable.server.ledger import Ledger, Rival
from startable.server.position import Change


@dataclass(frozen=True)
class Beginning:
    """A stored state that a table starts from, in place of a deal of its own."""

    state: bytes
    lines: list[Line]
    chance: list[int] = field(default_factory=list)
    played_on: bool = False
    rival: Rival | None = None

    def begin(self, game: Game, _seed: int, ledger: Ledger) -> Change:
        """A clock that is running waits for the players to be ready."""
        state = game.from_json(self.state)
        paused = self.played_on and state.deadline is not None and not all(seat.bot for seat in ledger.seats)
        ledger = replace(ledger, paused=paused, played_on=self.played_on, rival=self.rival)
        # Checking a record against the rules takes a command's state as given, and deals a deal again.
        kind: StepKind = "command" if self.played_on else "deal"
        return Change(kind, None, "play-on" * self.played_on, state, ledger, self.lines, self.chance)
