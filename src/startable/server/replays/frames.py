"""Looking back at a game's stored states: drawing one, charting many, and making one ready to play on.

No move is played again. For a record that someone brought, all of this runs in a worker.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeVar

from startable.engine import internal
from startable.engine.errors import BadInput
from startable.engine.hindsight import Chart, Hindsight, Secret, Turn, hindsight_of
from startable.engine.records import Line, StepKind
from startable.engine.result import RESIGNED, Result
from startable.engine.scene import Company, Scene
from startable.engine.state import State
from startable.server.tables import endings
from startable.server.workers.setups import Setup, game_of

T = TypeVar("T")

Viewer = int | Literal["all"] | None
"""A seat, all seats at once, or a spectator."""


@dataclass
class ReplayFrame:
    """One step, as one viewer sees it."""

    scene: Scene
    result: Result | None
    heading: str = ""
    """Of the ending, if the game is over."""
    verdict: str = ""
    secrets: Sequence[Secret] = ()
    own_panels: Sequence[list[str]] = ()
    """For a game with no all-revealed view: by seat, the panels that a spectator does not have."""


@dataclass
class Outline:
    """A game's course. Turns and readings are listed by the step at which they change."""

    chart: Chart = field(default_factory=Chart)
    turns: list[tuple[int, Turn]] = field(default_factory=list)
    readings: list[tuple[int, tuple[int, ...]]] = field(default_factory=list)
    idle: list[int] = field(default_factory=list)
    """Steps that show nothing new, such as a clock's ticks."""
    steps: int = 0

    def add(self, hindsight: Hindsight, state: State, eventful: bool) -> None:
        world = internal.world(state)
        if not state.over:
            self._note(self.turns, self.steps, hindsight.turn(world))
        self._note(self.readings, self.steps, tuple(hindsight.readings(world)))
        if not eventful:
            self.idle.append(self.steps)
        self.steps += 1

    def extend(self, later: "Outline") -> None:
        for step, turn in later.turns:
            self._note(self.turns, self.steps + step, turn)
        for step, reading in later.readings:
            self._note(self.readings, self.steps + step, reading)
        self.idle += [self.steps + step for step in later.idle]
        self.chart, self.steps = later.chart, self.steps + later.steps

    @staticmethod
    def _note(changes: list[tuple[int, T]], step: int, value: T) -> None:
        if not changes or changes[-1][1] != value:
            changes.append((step, value))


def is_eventful(kind: StepKind, lines: Sequence[Line]) -> bool:
    return kind in ("deal", "action") or bool(lines)


def outline(setup: Setup, steps: Sequence[tuple[bytes, bool]]) -> Outline:
    """Outlines some steps in a row, each given as its state and whether anything happened in it."""
    game = game_of(setup)
    hindsight = hindsight_of(game)
    course = Outline(hindsight.chart())
    for state, eventful in steps:
        course.add(hindsight, game.from_json(state), eventful)
    return course


def frame_at(setup: Setup, saved: bytes, viewer: Viewer, names: Sequence[str], choices: bool = False) -> ReplayFrame:
    """With `choices`, a seat's scene has the controls that it had at the table."""
    game = game_of(setup)
    state, hindsight = game.from_json(saved), hindsight_of(game)
    world, result = internal.world(state), state.result

    def scene(seat: int | None, view: object = None) -> Scene:
        legal = state.legal(seat) if choices and seat == viewer else []
        return internal.artist(game).scene(view or internal.rules(game).view(world, seat), legal, Company(names))

    if not isinstance(viewer, str):
        shown = ReplayFrame(scene(viewer), result)
    elif unveiled := hindsight.unveiled(world):
        shown = ReplayFrame(scene(None, unveiled), result, secrets=hindsight.secrets(world))
    else:
        shown = ReplayFrame(scene(None), result, secrets=hindsight.secrets(world))
        shown.own_panels = [
            [markup for key, markup in scene(seat).panels.items() if markup != shown.scene.panels.get(key)]
            for seat in range(game.players)
        ]
    if result is not None:
        ending = endings.ending_of(state, names)
        shown.heading = ending.heading
        if result.ending != RESIGNED:
            shown.verdict = ending.text or internal.artist(game).verdict(internal.rules(game).view(world, None), names)
    return shown


def branch(setup: Setup, saved: bytes, seed: int | None, knower: int | None) -> State:
    """A state to play on from. With a seed, the dice to come and all that `knower` cannot know are dealt afresh."""
    state = game_of(setup).from_json(saved)
    if state.over:
        raise BadInput("The game is over at this step. Go back to play on.")
    return state if seed is None else state.resample(knower, seed)
