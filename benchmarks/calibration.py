"""Whether a game's learned value is calibrated: of the positions that it rates 70%, are about 70% won?

python benchmarks/calibration.py void --games 1000

Bots play fresh games of the set-ups that the game is trained on. Decisions are drawn from all through each game, and
rated for each rival or for the team, secrets and all. A game is one observation, since its positions share its outcome.
"""

import argparse
import random
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import startable
from startable.bots import values, weights
from startable.engine import packs
from startable.engine.chance import derive_seed
from startable.engine.hooks.value import CHANCE, Value
from startable.engine.registry import find_title
from startable.lab import phrases
from startable.lab.setups import pair
from startable.training import calibration, selfplay
from startable.training.plan import pooled_games


def ratings(game: startable.Game, value: Value, bot: str, seed: int, every: int) -> Iterator[tuple[float, float]]:
    """Some positions' ratings in one game, each with the outcome."""
    chooser, state = random.Random(seed), game.new(seed)
    bots = [startable.bot(bot, derive_seed(seed, f"bot/{seat}")) for seat in range(game.players)]
    positions = [state.copy() for _ in selfplay.decisions(state, lambda state, seat: bots[seat].choose(state, seat))]
    rivals, outcomes = values.shares_one_win(game, value.features), selfplay.outcomes(state)
    seat = chooser.randrange(game.players)
    # A fixed number from each game would thin long games out, and a game's length tells of its outcome.
    for position in positions[chooser.randrange(every) :: every]:
        rated = list(zip(selfplay.appraise(position, value, seed), outcomes, strict=True))
        yield from rated if rivals else [rated[seat]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("game")
    parser.add_argument("--weights", type=Path, help="a trained file, in place of the shipped weights")
    parser.add_argument("--bot", default="search", help="who plays the games")
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--every", type=int, default=10, help="rate one decision in so many")
    parser.add_argument("--players", type=int)
    parser.add_argument("--option", action="append", default=[], metavar="KEY=VALUE")
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()

    title, options = find_title(asked.game), dict(pair("--option", text) for text in asked.option)
    games = pooled_games(title, packs.content_of(title), asked.players, options)
    rows = []
    for number in range(asked.games):
        game = games[number % len(games)]
        value = (
            values.value_with(game, weights.read_file(asked.weights)) if asked.weights else values.learned_value(game)
        )
        if value is None:
            sys.exit(f"No weights fit {game.players} players with {game.options}.")
        seed = derive_seed(asked.seed, f"calibration/{number}")
        rows += [(*rating, number) for rating in ratings(game, value, asked.bot, seed, asked.every)]

    predicts = values.features_of(games[0]).predicts
    print(f"{'Rated':>7} {'Came out':>9}  {'95% interval':16} {'Games':>6} {'Positions':>10}")
    for band in calibration.bands(predicts, *np.array(rows).T):
        rated = f"{band.rated:.1%}" if predicts == CHANCE else f"{band.rated:.1f}"
        level, span = phrases.level_and_span(band.outcome, predicts == CHANCE)
        print(f"{rated:>7} {level:>9}  {span:16} {band.games:6,} {band.outcome.n:10,}")


if __name__ == "__main__":
    main()
