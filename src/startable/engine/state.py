"""A game in progress as programs see it, and the loop that runs its steps until a seat must decide."""

import operator
from typing import TYPE_CHECKING, Any, Final

import msgspec

from startable.engine import serialization
from startable.engine.chance import Chance, seeded
from startable.engine.errors import BadInput, IllegalAction, quote, some_of
from startable.engine.result import Result, Tally
from startable.engine.steps import Decision, Step
from startable.engine.world import World

if TYPE_CHECKING:  # The public interface needs this cycle: a game makes states, and `state.game` leads back.
    from startable.engine.game import Game

_NO_OPTIONS: Final[list[str]] = []
_MAX_SECONDS: Final = 1e15
_MAX_STEPS: Final = 200_000
"""The limit between two decisions. Content that loops then fails one move, instead of hanging the process."""


class State:
    """Made by `Game.new` and `Game.from_json`."""

    def __init__(self, game: "Game", world: World, offers: list[list[str]] | None = None) -> None:
        self._game = game
        self._world = world
        # Each seat's legal actions. These lists are replaced and never changed, so copies share them.
        self._offers = offers if offers is not None else self._run_to_decision()

    @property
    def game(self) -> "Game":
        """The game that this state belongs to."""
        return self._game

    @property
    def to_act(self) -> list[int]:
        """The seats that have a decision now. Empty only when the game is over."""
        offers = self._offers
        return [seat for seat in range(len(offers)) if offers[seat]]

    def legal(self, seat: object) -> list[str]:
        """What `seat` may do now. Empty unless it is due."""
        return [] if seat is None else self._offers[self._seat(seat)].copy()

    def apply(self, seat: object, action: object) -> None:
        """Takes an action, in place. An illegal one raises IllegalAction and changes nothing."""
        try:
            index = self._seat(seat)
        except BadInput as error:
            raise IllegalAction(str(error)) from None
        if not isinstance(action, str) or action not in self._offers[index]:
            raise IllegalAction(self._explain_illegal(index, action))
        world = self._world
        world.running = world.lanes[index] if world.lanes else world.stack
        decision = world.running.pop()
        assert isinstance(decision, Decision)
        decision.choose(world, action)
        self._offers = self._run_to_decision()

    def view(self, seat: object) -> dict[str, Any]:
        """All that `seat` may know, ready for JSON. Seat None is a spectator."""
        known = self._game._rules.view(self._world, self._viewer(seat))
        view: dict[str, Any] = msgspec.to_builtins(known, str_keys=True)
        return view

    def copy(self) -> "State":
        """An independent state that continues exactly as this one would."""
        return State(self._game, self._copy_world(self._world.chance.copy()), self._offers)

    def resample(self, seat: object, seed: object) -> "State":
        """A copy with all that `seat` cannot know, future chance too, dealt afresh from `seed`."""
        return State(self._game, self._resampled_world(self._viewer(seat), whole_number("seed", seed)))

    @property
    def deadline(self) -> float | None:
        """On a running real clock, the seconds until the next timed event. Otherwise None."""
        world = self._world
        return None if world.alarm is None or world.clock_stopped else world.seconds_left

    def advance(self, seconds: object) -> None:
        """Lets real time pass, and every timed event in it happen."""
        if not isinstance(seconds, int | float) or not 0 <= seconds <= _MAX_SECONDS:
            raise BadInput(f"Time passes by a number of seconds from 0 up, not {quote(seconds)}.")
        world = self._world
        left = float(seconds)
        while world.alarm is not None and not world.clock_stopped:
            if left < world.seconds_left:
                world.seconds_left -= left
                return
            left -= world.seconds_left
            alarm = world.alarm
            world.alarm = None
            world.seconds_left = 0.0
            world.running = world.stack
            alarm.run(world)
            self._offers = self._run_to_decision()

    @property
    def over(self) -> bool:
        return self._world.ending is not None

    @property
    def result(self) -> Result | None:
        """How the game came out. None before the end."""
        world = self._world
        if world.ending is None:
            return None
        tally = Tally()
        self._game._rules.measure(world, tally)
        return Result(world.ending, list(world.winners), self._game._rules.scores(world), tally.values)

    def to_json(self) -> str:
        """The whole state, for `Game.from_json`. It holds the secrets, so never send it to a seat."""
        game, world = self._game, self._world
        return serialization.write(world, game._rules, game.id, game.options, game._content_digest, game._layout_digest)

    def __copy__(self) -> "State":
        return self.copy()

    def __deepcopy__(self, memo: object) -> "State":
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return self._game.from_json, (self.to_json(),)

    def __repr__(self) -> str:
        return f"<State of {self._game!r}: " + ("over>" if self.over else f"seats {self.to_act} to act>")

    def _seat(self, seat: object) -> int:
        index = seat if isinstance(seat, int) else whole_number("seat", seat)
        if not 0 <= index < len(self._offers):
            raise BadInput(f"There is no seat {quote(index)}: the seats are 0 to {len(self._offers) - 1}.")
        return index

    def _viewer(self, seat: object) -> int | None:
        return None if seat is None else self._seat(seat)

    def _explain_illegal(self, seat: int, action: object) -> str:
        if self.over:
            return "The game is over."
        if not self._offers[seat]:
            return f"Seat {seat} has no decision now."
        return f"Seat {seat} cannot play {quote(action)} now. It can play: {some_of(self._offers[seat])}."

    def _resample_for_mover(self, seat: object, seed: int) -> "State":
        index = self._seat(seat)
        world = self._resampled_world(index, seed)
        # A seat knows its own options, so they still stand. Any other seat's may depend on what was dealt afresh.
        alone = not world.lanes and bool(self._offers[index])
        return State(self._game, world, self._offers if alone else None)

    def _resampled_world(self, viewer: int | None, seed: int) -> World:
        world = self._copy_world(seeded(seed, "resample"))
        self._game._rules.redeal(world, viewer)
        return world

    def _copy_world(self, chance: Chance) -> World:
        world = self._world
        other = world.copy_pieces(chance)
        other.stack.extend(world.stack)
        if world.lanes:
            other.lanes = [lane.copy() for lane in world.lanes]
        other.alarm = world.alarm
        other.seconds_left = world.seconds_left
        other.clock_stopped = world.clock_stopped
        other.ending = world.ending
        other.winners = world.winners
        return other

    def _run_to_decision(self) -> list[list[str]]:
        """Runs steps until a seat must decide or the game ends, and returns each seat's legal actions."""
        world = self._world
        offers = [_NO_OPTIONS] * world.players
        steps = 0
        while world.ending is None:
            steps += 1
            if steps > _MAX_STEPS:
                raise RuntimeError(f"The rules ran {_MAX_STEPS} steps without reaching a decision.")
            if world.lanes:
                if _run_lanes(world, offers):
                    break
            elif not world.stack:
                raise RuntimeError("The rules ran out of steps before the game ended.")
            elif _offer_or_run(world, world.stack, offers):
                break
        return offers


def world_of(state: State) -> World:
    """All of the state, secrets included."""
    return state._world


def offers_of(state: State) -> list[list[str]]:
    """Each seat's legal actions, without the copy that `legal` makes. Nobody may change them."""
    return state._offers


def _offer_or_run(world: World, stack: list[Step[Any]], offers: list[list[str]]) -> bool:
    """If the top of `stack` needs an answer, offers its options and returns True. Otherwise runs it."""
    step = stack[-1]
    world.running = stack
    if not isinstance(step, Decision):
        stack.pop()
        step.run(world)
        return False
    options = step.options(world)
    if len(options) > 1 or (options and step.always_asks()):
        offers[step.seat] = options
        return True
    stack.pop()
    if options:
        step.choose(world, options[0])
    return False


def _run_lanes(world: World, offers: list[list[str]]) -> bool:
    """Makes one pass over a simultaneous phase. Returns True if it now waits for seats; if not, `offers` is empty."""
    waiting = False
    for lane in world.lanes:
        if not lane:
            continue
        if not _offer_or_run(world, lane, offers):
            # What just ran may have changed the options of the seats before this one.
            for seat in range(len(offers)):
                offers[seat] = _NO_OPTIONS
            return False
        waiting = True
    if not waiting:
        world.lanes = []
    return waiting


def whole_number(what: str, value: Any) -> int:
    """Converts any integer, NumPy's too, to an int. Raises BadInput, which calls it `what`, for anything else."""
    try:
        return operator.index(value)
    except TypeError:
        raise BadInput(f"A {what} is a whole number, not {quote(value)}.") from None
