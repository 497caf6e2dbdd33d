"""Plays training games, and describes their leaves. This is what a worker does."""

import math
import random
from array import array
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count, repeat

from msgspec import Struct

from startable.bots import guides, values
from startable.bots.players import Bot, GreedyBot
from startable.bots.search import SearchBot
from startable.bots.weights import Weights
from startable.engine import internal
from startable.engine.chance import derive_seed
from startable.engine.errors import StartableError
from startable.engine.features import Row
from startable.engine.game import Game
from startable.engine.hooks.value import Value
from startable.engine.state import State
from startable.lab.running.play import MAX_GAME_LENGTH, describe_error

_MAX_LEAVES = 100
"""Of one game. More are so alike that they only take room."""
_CARELESS_SHARE = 0.25
"""The share of a careless start's actions that are taken by lot. Greedy takes the others."""

Choose = Callable[[State, int], str]


class PlayedGame(Struct, array_like=True):
    set_up: int
    seed: str
    actions: list[str]
    """Each was taken by the lowest seat that was due."""
    outcomes: list[float] = []
    """For each seat that is described: one will do where all say the same. A leaf has a row for each, in order."""
    lengths: bytes = b""
    indices: bytes = b""
    amounts: bytes = b""
    """The rows end to end, as arrays of 32-bit counts, 16-bit indices and 32-bit floats."""
    error: str = ""
    careless: int = 0
    """So many of the first actions were careless, and their leaves have no rows."""

    @property
    def rows(self) -> int:
        return len(self.lengths) // array("i").itemsize

    @property
    def entries(self) -> int:
        return len(self.indices) // array("H").itemsize


@dataclass(frozen=True)
class SelfPlay:
    """A `Job`: one generation's games. Without weights, greedy plays them."""

    games: Sequence[Game]
    weights: Weights | None
    iterations: int
    seed: int

    @property
    def game_package(self) -> str:
        return internal.package(self.games[0])

    def play(self, deals: range) -> list[PlayedGame]:
        return [self._play(derive_seed(self.seed, f"game/{deal}")) for deal in deals]

    def _play(self, seed: int) -> PlayedGame:
        chooser = random.Random(derive_seed(seed, "exploration"))
        set_up = chooser.randrange(len(self.games))
        game = self.games[set_up]
        features = values.features_of(game)
        bots = [self._bot(derive_seed(seed, f"bot/{seat}")) for seat in range(game.players)]
        most = 0 if self.weights is None else features.careless_start
        careless = max(0, chooser.randint(-most, most)) if most else 0
        greedy, taken = GreedyBot(derive_seed(seed, "careless"), {}), count()

        def choose(state: State, seat: int) -> str:
            world, actions = internal.world(state), state.legal(seat)
            if next(taken) < careless:
                return chooser.choice(actions) if chooser.random() < _CARELESS_SHARE else greedy.choose(state, seat)
            action = features.explore(world, seat, actions, chooser)
            if action is None and self.weights is None:
                action = features.quick_action(world, seat, actions)
            return action or bots[seat].choose(state, seat)

        return _described(game, set_up, seed, careless, choose)

    def _bot(self, seed: int) -> Bot:
        if self.weights is None:
            return GreedyBot(seed, {})
        return SearchBot(seed, {}, self.iterations, None, guides.Trained(self.weights, "The learning bot"))


def described_again(games: Sequence[Game], played: PlayedGame) -> PlayedGame:
    """The same moves, with the game's features as they are now."""
    if played.error:
        return played
    game, actions = games[played.set_up], iter(played.actions)
    return _described(game, played.set_up, int(played.seed), played.careless, lambda state, seat: next(actions, ""))


def decisions(state: State, choose: Choose) -> Iterator[str]:
    """Plays until the outcome is decided. Yields each action before it is taken."""
    world, features = internal.world(state), values.features_of(state.game)
    most = state.game.max_actions * MAX_GAME_LENGTH
    # Drawn from the deal, so that kept moves meet the same clock again.
    delays = chain(features.delays(world, random.Random(world.chance.key)), repeat(internal.SECONDS_AN_ACTION))
    for _ in range(most + 1):
        if features.outcome(world, 0) is not None:
            return
        seat, timed = state.to_act[0], state.deadline is not None
        action = choose(state, seat)
        yield action
        state.apply(seat, action)
        if timed:
            state.advance(next(delays))
    raise StartableError(f"It was not over after {most:,} actions. Give options that end a game.")


def appraise(state: State, value: Value, seed: int) -> list[float]:
    """Each seat's value in any state, found by playing a copy on quickly to a leaf. It reads the state's secrets."""
    state, greedy, features = state.copy(), GreedyBot(seed, {}), value.features
    world = internal.world(state)

    def choose(state: State, seat: int) -> str:
        return features.quick_action(world, seat, state.legal(seat)) or greedy.choose(state, seat)

    for _ in decisions(state, choose):
        if features.is_leaf(world):
            break
    return value.of_seats(world)


def outcomes(state: State) -> list[float]:
    """Each seat's, once they are decided."""
    features = values.features_of(state.game)
    found = [features.outcome(internal.world(state), seat) or 0.0 for seat in range(state.game.players)]
    return values.as_shares(found) if values.shares_one_win(state.game, features) else found


def _described(game: Game, set_up: int, seed: int, careless: int, choose: Choose) -> PlayedGame:
    features = values.features_of(game)
    seats = [seed % game.players] if internal.title(game).cooperative or features.mirrored else range(game.players)
    actions: list[str] = []
    leaves: list[list[Row]] = []
    try:
        state = game.new(seed)
        world = internal.world(state)
        for action in decisions(state, choose):
            actions.append(action)
            if len(actions) > careless and features.is_leaf(world):
                leaves.append([Row() for _ in seats])
                for seat, row in zip(seats, leaves[-1], strict=True):
                    features.describe(world, seat, row)
        step = max(1, math.ceil(len(leaves) / _MAX_LEAVES))
        packed = _packed([row for leaf in leaves[seed // game.players % step :: step] for row in leaf], features.names)
    except Exception as error:
        return PlayedGame(set_up, str(seed), actions, error=describe_error(error))
    ended = outcomes(state)
    return PlayedGame(set_up, str(seed), actions, [ended[seat] for seat in seats], *packed, careless=careless)


def _packed(rows: list[Row], names: list[str]) -> tuple[bytes, bytes, bytes]:
    lengths, indices, amounts = array("i"), array("H"), array("f")
    for row in rows:
        lengths.append(len(row.indices))
        indices.fromlist(row.indices)
        amounts.fromlist(row.amounts)
    if indices and max(indices) >= len(names):
        raise StartableError(f"There is no feature with the index {max(indices)}.")
    if not math.isfinite(sum(amounts)):
        index = next(index for index, amount in zip(indices, amounts, strict=True) if not math.isfinite(amount))
        raise StartableError(f"The feature {names[index]!r} is not a finite number.")
    return lengths.tobytes(), indices.tobytes(), amounts.tobytes()
