"""How often bots reach ETHER3D6 Takedown's outcome 1 on the same deals, with and without the checks' luck.

python benchmarks/ether3d6_search.py --clock real --deals 100

On the real clock the bots take as long as people might, by the model in the game's `judgement/pace.py`. In the lab and
on the yardstick an action takes one second, and bots then always win.

The luck of a stability check is what it was worth to pass, times how far its result lay from its exact chance. That has
a mean of zero however poorly the worth is judged, so taking it off narrows the intervals and favours no bot.
"""

import argparse
import time
from statistics import fmean
from typing import NamedTuple, cast

from versus.referee import Budget

import startable
from startable.bots import values
from startable.bots.guides import plain_guide
from startable.engine import internal
from startable.engine.chance import derive_seed
from startable.games.ether3d6.judgement import odds
from startable.games.ether3d6.judgement.learned_value import LearnedSheetValue
from startable.games.ether3d6.judgement.sheet_value import SheetValue
from startable.games.ether3d6.rules.box import PRODUCTION
from startable.games.ether3d6.rules.table import Table
from startable.lab.stats.estimates import Contrast, Estimate, Sums
from startable.training import selfplay

_SEARCH = "search"
_PLAIN = "search:weights=none"
"""It gets the iterations that make its CPU time equal to that of `search`."""


class Played(NamedTuple):
    won: float
    less_luck: float
    seconds: float
    """Of CPU time, for the bot's thinking alone."""


def table_of(state: startable.State) -> Table:
    return cast(Table, internal.world(state))


def luck_of_step(before: Table, after: Table, value: SheetValue) -> float:
    if after.checks == before.checks or after.recap is None:
        return 0.0
    sheet, housing, time_left = before.sheet, after.recap.housing, value.time_left(before)
    left = sum(1 << each for each in sheet.unproduced())
    worth = value.production(sheet, left ^ 1 << housing, time_left) - value.production(sheet, left, time_left)
    passed = housing not in after.sheet.unproduced()
    return worth * (passed - odds.check_chance(sheet.stability_value(), sheet.rerolls()))


def play(game: startable.Game, name: str, seed: int) -> Played:
    state, bot = game.new(seed), startable.bot(name, derive_seed(seed, "bot"))
    seconds: list[float] = []

    def choose(state: startable.State, seat: int) -> str:
        began = time.process_time()
        action = bot.choose(state, seat)
        seconds.append(time.process_time() - began)
        return action

    table = table_of(state)
    steps = [table_of(state.copy()) for _ in selfplay.decisions(state, choose) if table.stage == PRODUCTION]
    learned = values.learned_value(game)
    value = LearnedSheetValue(learned) if learned else SheetValue()
    luck = sum(luck_of_step(before, after, value) for before, after in zip(steps, [*steps[1:], table], strict=False))
    won = selfplay.outcomes(state)[0]
    return Played(won, won - luck, sum(seconds))


def in_percent(estimate: Estimate | None) -> str:
    return f"{100 * estimate.mean:.1f} ({100 * estimate.low:.1f} to {100 * estimate.high:.1f})" if estimate else ""


def cells(ours: list[float], theirs: list[float], is_share: bool) -> str:
    """Their level, and our lead over it."""
    level, lead = Sums(is_share), Contrast.empty(is_share)
    for our, their in zip(ours, theirs, strict=True):
        level.add(their)
        lead.add(their, 1, our, 1)
    return f"{in_percent(level.estimate())} | {'' if ours is theirs else in_percent(lead.estimate())}"


def report(played: dict[str, list[Played]]) -> None:
    won = {name: [game.won for game in games] for name, games in played.items()}
    less_luck = {name: [game.less_luck for game in games] for name, games in played.items()}
    print("| Bot | Outcome 1, % | Lead of search | Less luck | Lead of search | CPU seconds a game |")
    print("|---|--:|--:|--:|--:|--:|")
    for name, games in played.items():
        figures = cells(won[_SEARCH], won[name], True), cells(less_luck[_SEARCH], less_luck[name], False)
        print(f"| {name} | {' | '.join(figures)} | {fmean(game.seconds for game in games):.3f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--against", nargs="+", default=[_PLAIN, "greedy"], help="what `search` is compared with")
    parser.add_argument("--clock", default="paced")
    parser.add_argument("--players", type=int, nargs="+", default=[3], help="several take turns")
    parser.add_argument("--deals", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()

    games = [startable.load("ether3d6", players, clock=asked.clock) for players in asked.players]
    budget, iterations = Budget(plain_guide(games[0]).iterations), []
    played: dict[str, list[Played]] = {name: [] for name in (_SEARCH, *asked.against)}
    for deal in range(asked.deals):
        game, seed = games[deal % len(games)], derive_seed(asked.seed, f"deal/{deal}")
        for name, results in played.items():
            results.append(play(game, f"{name}:iterations={budget.iterations}" if name == _PLAIN else name, seed))
        if _PLAIN in played:
            iterations.append(budget.iterations)
            budget.record(played[_PLAIN][-1].seconds, played[_SEARCH][-1].seconds)
    report(played)
    if iterations:
        print(f"{_PLAIN} had {fmean(iterations):.0f} iterations on average.")


if __name__ == "__main__":
    main()
