"""Plays a range of a run's games and adds up what happened. This is what a worker does."""

from collections import Counter
from dataclasses import dataclass, field
from statistics import fmean

from startable.bots.catalog import bot
from startable.engine.chance import derive_seed
from startable.engine.errors import StartableError
from startable.engine.game import Game
from startable.engine.result import Tally
from startable.engine.state import State
from startable.lab.estimates import Sums

Key = tuple[str, str, str]
"""Which sums: a group (seat, bot or metric), a member of it, and a figure."""

SECONDS_AN_ACTION = 2.0
"""On a real clock. Without it, bots would have all the time in the world."""

_LONGEST_GAME = 2
"""In multiples of `max_actions`, which holds only for default options."""


class EndlessGame(StartableError):
    pass


@dataclass(frozen=True)
class Run:
    game: Game
    bots: tuple[str, ...]
    games: int
    seed: int

    def lineup(self, index: int) -> list[str]:
        """The bots move round by one seat from each game to the next."""
        return [self.bots[(seat + index) % len(self.bots)] for seat in range(self.game.players)]


@dataclass
class Totals:
    games: int = 0
    actions: int = 0
    endings: Counter[str] = field(default_factory=Counter)
    sums: dict[Key, Sums] = field(default_factory=dict)

    def of(self, key: Key, is_share: bool) -> Sums:
        return self.sums.setdefault(key, Sums(is_share))

    def merge(self, other: "Totals") -> None:
        self.games += other.games
        self.actions += other.actions
        self.endings.update(other.endings)
        for key, sums in other.sums.items():
            self.of(key, sums.is_share).merge(sums)


def play_batch(run: Run, indexes: range) -> Totals:
    totals = Totals()
    for index in indexes:
        state, actions = _play(run, index)
        totals.games += 1
        totals.actions += actions
        _count(totals, run.game, state, run.lineup(index))
    return totals


def _play(run: Run, index: int) -> tuple[State, int]:
    seed = derive_seed(run.seed, f"game/{index}")
    state = run.game.new(seed)
    players = [bot(name, derive_seed(seed, f"bot/{seat}")) for seat, name in enumerate(run.lineup(index))]
    most = run.game.max_actions * _LONGEST_GAME
    for actions in range(most):
        if state.over:
            return state, actions
        seat, timed = state.to_act[0], state.deadline is not None
        state.apply(seat, players[seat].choose(state, seat))
        if timed:
            state.advance(SECONDS_AN_ACTION)
    raise EndlessGame(f"Game {index} was not over after {most:,} actions. Give these bots options that end a game.")


def _count(totals: Totals, game: Game, state: State, lineup: list[str]) -> None:
    world = state._world
    totals.endings[str(world.ending)] += 1
    scores = game._rules.scores(world)
    share = 1.0 if game._title.cooperative or not world.winners else 1 / len(world.winners)
    wins = [share if seat in world.winners else 0.0 for seat in range(game.players)]

    members = {("seat", str(seat)): [seat] for seat in range(game.players)}
    for seat, name in enumerate(lineup):
        members.setdefault(("bot", name), []).append(seat)
    for (group, member), seats in members.items():
        totals.of((group, member, "win_rate"), True).add(fmean(wins[seat] for seat in seats))
        totals.of((group, member, "score"), False).add(fmean(scores[seat] for seat in seats))

    tally = Tally()
    game._rules.measure(world, tally)
    for name, value in tally.values.items():
        totals.of(("metric", name, ""), name in tally.trials).add(value, tally.trials.get(name, 1))
