"""Two states that a seat cannot tell apart, and moves after which the rules still do not let it."""

import json
import random
from collections.abc import Iterator
from dataclasses import dataclass

import startable
from startable.engine import internal
from startable.engine.game import Game
from startable.engine.state import State

from .games import SECRETS

_TRIES = 12
_CANDIDATES = 6
_SECONDS_A_MOVE = 2


@dataclass(frozen=True)
class Move:
    seat: int
    actions: tuple[str, str]
    """One for each twin. They differ only where a rival chooses unseen."""
    stands: bool
    """It rolled or revealed something at either table."""


@dataclass(frozen=True)
class Pair:
    viewer: int
    states: tuple[State, State]
    moves: list[Move]
    decisions: set[str]
    """The kinds that the moves answer."""
    differences: set[str]
    """The places in the saved state at which the twins differ at some time, and the decisions whose options do."""

    @property
    def game(self) -> Game:
        return self.states[0].game

    @property
    def secret_moves(self) -> int:
        return sum(len(set(move.actions)) > 1 for move in self.moves)

    def differs_in(self, place: str) -> bool:
        return any(f"{found}.".startswith(f"{place}.") for found in self.differences)


def decision_of(state: State, seat: int) -> str:
    return type(internal.question(state, seat)).__name__


def moments(game_id: str, seed: int, bot: str = "random") -> dict[str, list[State]]:
    """By kind of decision, the states of a game in which it is asked. Poor and good play meet different kinds."""
    player = startable.bot(bot, seed=seed)
    secrets, chooser = SECRETS[game_id], random.Random(seed)
    state = startable.load(game_id, players=secrets.players, **secrets.options).new(seed=seed)
    found: dict[str, list[State]] = {}
    while not state.over:
        seat = chooser.choice(state.to_act)
        found.setdefault(decision_of(state, seat), []).append(state.copy())
        state.apply(seat, player.choose(state, seat))
        state.advance(_SECONDS_A_MOVE)
    return found


def richest_pair(among: list[State], seed: int, length: int, same_dice: bool) -> Pair:
    """Of some moments and viewers, the pair that gives a leak the most chances."""
    chooser, players = random.Random(seed), among[0].game.players
    tried = [(chooser.choice(among), number % players) for number in range(_CANDIDATES)]
    pairs = [pair_at(state, viewer, seed, length, same_dice) for state, viewer in tried]

    def richness(pair: Pair) -> int:
        can_undo = any(move.seat == pair.viewer and not move.stands for move in pair.moves)
        return pair.secret_moves + len(pair.differences) + len(pair.moves) + 2 * can_undo

    return max(pairs, key=richness)


def pair_at(state: State, viewer: int, seed: int, length: int, same_dice: bool) -> Pair:
    """With the same dice to come, twins stay alike through rolls. Without, they differ in the seed as well."""
    twin = state.resample(viewer, seed)
    if same_dice:
        internal.world(twin).chance = internal.world(state).chance.copy()
    pair = Pair(viewer, (state, twin), [], set(), set(_differences(state, twin)))
    chooser, now = random.Random(seed), pair.states
    while len(pair.moves) < length and (found := _next_move(now, viewer, len(pair.moves) % 2 == 1, chooser)):
        pair.decisions.add(decision_of(now[0], found[0].seat))
        pair.moves.append(found[0])
        now = found[1]
        pair.differences.update(_differences(*now))
    return pair


def _next_move(
    now: tuple[State, State], viewer: int, viewers_go: bool, chooser: random.Random
) -> tuple[Move, tuple[State, State]] | None:
    """Views are consulted only after a reveal. So a leak cannot pass for a reason to leave a move out."""
    in_turn = [seat for seat in now[0].to_act if (seat == viewer) == viewers_go] or now[0].to_act
    for attempt in range(_TRIES):
        seat = chooser.choice(in_turn if attempt < _TRIES / 2 else now[0].to_act)
        unseen = seat != viewer and SECRETS[now[0].game.id].chooses_unseen(now[0])
        first = chooser.choice(now[0].legal(seat))
        second = chooser.choice(now[1].legal(seat) or [first]) if unseen else first
        if second not in now[1].legal(seat):
            continue
        a, b = now[0].copy(), now[1].copy()
        one, other = internal.play(a, seat, first), internal.play(b, seat, second)
        if unseen and one.independent and other.independent:
            tells = a.to_act != b.to_act  # everyone sees who is done
        elif a.over or b.over or one.chance != other.chance:
            tells = True
        else:
            closes = internal.is_simultaneous(now[0]) and not (one.independent and other.independent)
            tells = (closes or (not unseen and (one.revealed or other.revealed))) and a.view(viewer) != b.view(viewer)
        if not tells:
            return Move(seat, (first, second), one.final or other.final), (a, b)
    return None


def _differences(a: State, b: State) -> Iterator[str]:
    def walk(one: object, other: object, place: str) -> Iterator[str]:
        if isinstance(one, dict) and isinstance(other, dict):
            for key in one.keys() | other.keys():
                yield from walk(one.get(key), other.get(key), f"{place}.{key}")
        elif isinstance(one, list) and isinstance(other, list) and len(one) == len(other):
            for items in zip(one, other, strict=True):
                yield from walk(*items, place)
        elif one != other:
            yield place.removeprefix(".").removeprefix("pieces.")

    yield from walk(json.loads(a.to_json()), json.loads(b.to_json()), "")
    for seat in a.to_act:
        if a.legal(seat) != b.legal(seat):
            yield f"options.{decision_of(a, seat)}"
