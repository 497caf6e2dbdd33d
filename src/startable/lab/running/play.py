"""Plays one game of a run, to its end or to its crash."""

import random
import traceback
from dataclasses import dataclass
from pathlib import Path

from startable.bots.catalog import bot
from startable.bots.players import Bot
from startable.engine import internal
from startable.engine.chance import derive_seed
from startable.engine.errors import StartableError
from startable.engine.internal import SECONDS_AN_ACTION
from startable.engine.result import Tally
from startable.engine.state import State
from startable.lab.running.tracking import Watch
from startable.lab.spec import Entrant, Run

_LONGEST_GAME = 2
"""In multiples of `max_actions`, which holds only for default options."""
_LONGEST_ERROR = 500

Move = tuple[int, str]


@dataclass(frozen=True)
class Played:
    index: int
    moves: list[Move]
    ending: str
    wins: list[float]
    """Each seat's share of the win."""
    scores: list[int]
    tally: Tally
    watch: Watch | None


@dataclass(frozen=True)
class Crash:
    index: int
    moves: list[Move]
    """The last may be the one that the rules failed on."""
    error: str


class _Slipping:
    def __init__(self, player: Bot, slip: float, seed: int) -> None:
        self._player = player
        self._slip = slip
        self._random = random.Random(seed)

    def choose(self, state: State, seat: int) -> str:
        if self._random.random() < self._slip:
            return self._random.choice(state.legal(seat))
        return self._player.choose(state, seat)


def _player(run: Run, entrant: Entrant, seed: int, seat: int) -> Bot:
    player = bot(run.full_name(entrant.bot), derive_seed(seed, f"bot/{seat}"))
    return _Slipping(player, entrant.slip, derive_seed(seed, f"slip/{seat}")) if entrant.slip else player


def play(run: Run, index: int, watched: bool = False) -> Played | Crash:
    moves: list[Move] = []
    try:
        return _play(run, index, Watch(run) if watched else None, moves)
    except Exception as error:
        return Crash(index, moves, run.without_folders(_account(error))[:_LONGEST_ERROR])


def _play(run: Run, index: int, watch: Watch | None, moves: list[Move]) -> Played:
    game, seed = run.game, run.seed_of(index)
    state = game.new(seed) if watch is None else watch.deal(seed)
    players = [_player(run, entrant, seed, seat) for seat, entrant in enumerate(run.seating(index))]
    most = game.max_actions * _LONGEST_GAME
    while not state.over:
        if len(moves) == most:
            raise StartableError(f"It was not over after {most:,} actions. Give these bots options that end a game.")
        seat, timed = state.to_act[0], state.deadline is not None
        action = players[seat].choose(state, seat)
        moves.append((seat, action))
        if watch is None:
            state.apply(seat, action)
        else:
            watch.apply(state, seat, action)
        if timed:
            state.advance(SECONDS_AN_ACTION)

    world, tally = internal.world(state), Tally()
    internal.rules(game).measure(world, tally)
    if watch is not None:
        watch.finish(world)
    share = 1.0 if internal.title(game).cooperative or not world.winners else 1 / len(world.winners)
    wins = [share if seat in world.winners else 0.0 for seat in range(game.players)]
    return Played(index, moves, str(world.ending), wins, internal.rules(game).scores(world), tally, watch)


def _account(error: Exception) -> str:
    if isinstance(error, StartableError):
        return str(error)
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__} in {Path(frame.filename).name}, line {frame.lineno}: {error}"
