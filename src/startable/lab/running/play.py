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
from startable.lab.running.tracking import Tracker
from startable.lab.spec import Entrant, Run

MAX_GAME_LENGTH = 2
"""In multiples of `max_actions`, which holds only for default options."""
_MAX_ERROR_LENGTH = 500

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
    tracker: Tracker | None


@dataclass(frozen=True)
class Crash:
    index: int
    moves: list[Move]
    """The last may be the one that the rules failed on."""
    error: str


class _NoisyBot:
    def __init__(self, player: Bot, noise: float, seed: int) -> None:
        self._player = player
        self._noise = noise
        self._random = random.Random(seed)

    def choose(self, state: State, seat: int) -> str:
        if self._random.random() < self._noise:
            return self._random.choice(state.legal(seat))
        return self._player.choose(state, seat)


def _player(run: Run, entrant: Entrant, seed: int, seat: int) -> Bot:
    player = bot(run.name_to_play(entrant.bot), derive_seed(seed, f"bot/{seat}"))
    return _NoisyBot(player, entrant.noise, derive_seed(seed, f"slip/{seat}")) if entrant.noise else player


def play(run: Run, index: int, tracked: bool = False) -> Played | Crash:
    moves: list[Move] = []
    try:
        return _play(run, index, Tracker(run) if tracked else None, moves)
    except Exception as error:
        return Crash(index, moves, run.without_folders(describe_error(error))[:_MAX_ERROR_LENGTH])


def _play(run: Run, index: int, tracker: Tracker | None, moves: list[Move]) -> Played:
    game, seed = run.game, run.seed_of(index)
    state = game.new(seed) if tracker is None else tracker.deal(seed)
    players = [_player(run, entrant, seed, seat) for seat, entrant in enumerate(run.seating(index))]
    most = game.max_actions * MAX_GAME_LENGTH
    while not state.over:
        if len(moves) == most:
            raise StartableError(f"It was not over after {most:,} actions. Give these bots options that end a game.")
        seat, timed = state.to_act[0], state.deadline is not None
        handed = run.handout and run.handout.answer(state.legal(seat), seat, run.holder(index), seed)
        action = handed or players[seat].choose(state, seat)
        moves.append((seat, action))
        if tracker is None:
            state.apply(seat, action)
        else:
            tracker.apply(state, seat, action)
        if timed:
            state.advance(SECONDS_AN_ACTION)

    world, tally = internal.world(state), Tally()
    internal.rules(game).measure(world, tally)
    if tracker is not None:
        tracker.finish(world)
    share = 1.0 if internal.title(game).cooperative or not world.winners else 1 / len(world.winners)
    wins = [share if seat in world.winners else 0.0 for seat in range(game.players)]
    return Played(index, moves, str(world.ending), wins, internal.rules(game).scores(world), tally, tracker)


def describe_error(error: Exception) -> str:
    if isinstance(error, StartableError):
        return str(error)
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__} in {Path(frame.filename).name}, line {frame.lineno}: {error}"
