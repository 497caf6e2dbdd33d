"""All that changes during a game. Each game extends `World` with its own pieces."""

from typing import Any

from mypy_extensions import mypyc_attr

from startable.engine.chance import Chance
from startable.engine.events import TypedEvent
from startable.engine.journal import EVERYONE, Event, Journal
from startable.engine.steps import Step


@mypyc_attr(allow_interpreted_subclasses=True)
class World:
    """A game in progress, secrets and all. Rules change it; seats see it only through a view."""

    def __init__(self, players: int, chance: Chance) -> None:
        self.players = players
        self.chance = chance
        self.stack: list[Step[Any]] = []
        self.lanes: list[list[Step[Any]]] = []
        """During a simultaneous phase, a stack for each seat. The main stack waits until all are empty."""
        self.running = self.stack
        """The stack that the running step came from."""
        self.alarm: Step[Any] | None = None
        self.seconds_left = 0.0
        self.clock_stopped = False
        self.ending: str | None = None
        self.winners: tuple[int, ...] = ()
        self.journal: Journal | None = None

    def push(self, step: Step[Any]) -> None:
        """Makes `step` the next thing to happen, ahead of all that was pushed before."""
        self.running.append(step)

    def fork(self, step: Step[Any]) -> None:
        """Makes `step` the next thing that its seat does, at the same time as the other seats."""
        if not self.lanes:
            self.lanes = [[] for _ in range(self.players)]
        self.lanes[step.seat].append(step)

    def cancel_pending(self) -> None:
        """Drops every step and decision still to come. Push what happens instead."""
        self.lanes = []
        self.stack.clear()
        self.running = self.stack

    def set_alarm(self, seconds: float, step: Step[Any]) -> None:
        """Runs `step` when that much real time has passed, whatever is pending then."""
        self.alarm = step
        self.seconds_left = float(seconds)

    def finish(self, ending: str, winners: list[int]) -> None:
        self.cancel_pending()
        self.alarm = None
        self.ending = ending
        self.winners = tuple(winners)

    def tell(self, kind: str, seat: int, *numbers: int) -> None:
        """Reports to everyone something that `seat` did, or that happened to it."""
        if self.journal is not None:
            self.journal.events.append(Event(kind, seat, numbers, EVERYONE))

    def whisper(self, kind: str, seat: int, *numbers: int) -> None:
        """Reports something to `seat` alone."""
        if self.journal is not None:
            self.journal.events.append(Event(kind, seat, numbers, seat))

    def revealed(self) -> None:
        """Notes that somebody just learned a secret, so the move cannot be taken back."""
        if self.journal is not None:
            self.journal.revealed = True

    def copy_pieces(self, chance: Chance) -> "World":
        """A game provides this: a world with its own fields copied. The engine copies those above."""
        raise NotImplementedError


def emit(world: World, event: TypedEvent) -> None:
    """Reports an event to everyone: the typed form of `World.tell`."""
    if world.journal is not None:
        world.journal.events.append(Event(type(event).__name__, event.seat, (), EVERYONE, event))


def emit_privately(world: World, event: TypedEvent) -> None:
    """Reports an event to its seat alone: the typed form of `World.whisper`."""
    if world.journal is not None:
        world.journal.events.append(Event(type(event).__name__, event.seat, (), event.seat, event))
