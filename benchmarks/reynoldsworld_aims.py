"""Whether Reynoldsworld's stand-in maps, ship and bonus meet their aims, by solo games of bots.

python benchmarks/reynoldsworld_aims.py

Every row plays the same deals. The shields' worth is what a bot loses when a shield takes one impact, like any other
system, so that it has no reason to build one.
"""

import argparse
from collections.abc import Callable, Iterable
from functools import cache
from statistics import fmean
from typing import NamedTuple, cast

import startable
from startable.engine import internal
from startable.engine.chance import derive_seed
from startable.engine.packs import Pack, content_of
from startable.engine.registry import assemble
from startable.games.reynoldsworld.judgement.greedy import ReynoldsworldJudgement
from startable.games.reynoldsworld.judgement.search_routes import Route, routes_to
from startable.games.reynoldsworld.rules.box import Box
from startable.games.reynoldsworld.rules.space import DARK, EMPTY, LIGHT, NUMBERS
from startable.games.reynoldsworld.rules.table import NEVER, Table
from startable.games.reynoldsworld.title import Reynoldsworld, ReynoldsworldRules
from startable.lab.stats.estimates import Sums

MAPS = ("cakewalk", "standard", "maze", "sieve")
SEARCH = "search:weights=none"
"""It plays as `search` does. `FixedLaunch` has no folder in which to look for weights."""
NO_SHIELDS = Pack("no-shields", "No shields", Reynoldsworld.id, {"circles": {"shield": 1}})


class Player(NamedTuple):
    bot: str
    games: int
    seed: int


class Outcome(NamedTuple):
    score: int
    band: int
    launch_round: int
    planets: int
    """Those where something was delivered."""
    impacts: int
    """In nebula."""
    shields: int


class FixedLaunch(Reynoldsworld):
    """The game with bots that build for one round's launch, or for the best if that is NEVER."""

    def __init__(self, launch_round: int) -> None:
        self._launch_round = launch_round

    def judgement(self, rules: ReynoldsworldRules) -> ReynoldsworldJudgement:
        return ReynoldsworldJudgement(rules.box, self._launch_round)


@cache
def solo_game(map_id: str, launch_round: int = NEVER, shields: bool = True) -> startable.Game:
    content = content_of(Reynoldsworld(), [] if shields else [NO_SHIELDS])
    return assemble(FixedLaunch(launch_round), 1, {"map": map_id}, content)


def box_of(map_id: str) -> Box:
    return cast(ReynoldsworldRules, internal.rules(solo_game(map_id))).box


def play(game: startable.Game, name: str, seed: int) -> Outcome:
    state, bot = game.new(seed), startable.bot(name, derive_seed(seed, "bot"))
    table = cast(Table, internal.world(state))
    box, sheet, impacts = table.box, table.sheets[0], 0
    while not state.over:
        action = bot.choose(state, 0)
        if action in box.hex_of:
            terrain = box.space.terrain[box.hex_of[action]]
            impacts += terrain == DARK or (terrain == LIGHT and not sheet.met_light)
        state.apply(0, action)
    score, planets = table.score(sheet), sum(visit.colonists + visit.supplies > 0 for visit in sheet.visits)
    return Outcome(score, box.band(score), sheet.launch_round, planets, impacts, sheet.ship.shields.bit_count())


@cache
def outcomes(player: Player, game: startable.Game) -> list[Outcome]:
    return [play(game, player.bot, derive_seed(player.seed, f"deal/{deal}")) for deal in range(player.games)]


def interval(numbers: Iterable[float], digits: int = 1, *, is_share: bool = False) -> str:
    sums = Sums(is_share)
    for number in numbers:
        sums.add(number)
    estimate, scale = sums.estimate(), 100 if is_share else 1
    assert estimate is not None
    mean, low, high = (f"{scale * value:.{digits}f}" for value in (estimate.mean, estimate.low, estimate.high))
    return f"{mean} ({low} to {high})"


def percentage(parts: list[Outcome], wholes: list[Outcome]) -> str:
    """One mean score as a percentage of another, paired by deal. The interval is the delta method's."""
    pairs = [(part.score, whole.score) for part, whole in zip(parts, wholes, strict=False)]
    mean_part, mean_whole = map(fmean, zip(*pairs, strict=True))
    ratio = mean_part / mean_whole
    return interval(100 * (ratio + (part - ratio * whole) / mean_whole) for part, whole in pairs)


def print_table(title: str, heads: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    names = list(heads)
    print(f"\n{title}\n\n| {' | '.join(names)} |\n|{'---|' * len(names)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)


def launches(player: Player) -> None:
    free = outcomes(player, solo_game("standard"))

    def row(launch_round: int) -> list[object]:
        fixed = outcomes(player, solo_game("standard", launch_round))
        chosen = interval((outcome.launch_round == launch_round for outcome in free), 0, is_share=True)
        score, planets = interval(o.score for o in fixed), interval(o.planets for o in fixed)
        return [launch_round, score, percentage(fixed, free), planets, chosen]

    heads = ["Launch round", "Score", "% of a free launch's", "Planets", "% of free launches"]
    rounds = range(1, box_of("standard").last_launch + 1)
    print_table(f"A fixed launch on standard: {player.bot}, {player.games} games", heads, map(row, rounds))


def way(route: Route) -> str:
    return f"{route.steps}{'*' * route.dark}{'~' * (route.light > 0)}"


def terrain(map_id: str) -> list[object]:
    space = box_of(map_id).space
    routes = [routes_to(space, planet)[space.home] for planet in space.planets]
    ways = [", ".join(dict.fromkeys(map(way, each))) for each in routes]
    return [map_id, *(space.terrain.count(kind) for kind in (DARK, LIGHT, EMPTY)), *ways]


def summary(player: Player, map_id: str) -> list[object]:
    played, unshielded = (outcomes(player, game) for game in (solo_game(map_id), solo_game(map_id, shields=False)))
    fields = ("score", "launch_round", "planets", "impacts", "shields")
    means = [interval(getattr(outcome, field) for outcome in played) for field in fields]
    return [*means, interval(a.score - b.score for a, b in zip(played, unshielded, strict=True))]


def bands(player: Player, map_id: str) -> list[object]:
    earned = [outcome.band for outcome in outcomes(player, solo_game(map_id))]
    every = range(1, len(box_of(map_id).bands) + 1)
    return [interval((each == band for each in earned), 0, is_share=True) for band in every]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--greedy", type=int, default=400, help="games for each of greedy's rows")
    parser.add_argument("--search", type=int, default=80, help="games for each of search's rows")
    parser.add_argument("--seed", type=int, default=9001)
    asked = parser.parse_args()
    if min(asked.greedy, asked.search) < 2:
        parser.error("an interval needs at least 2 games")
    greedy, search = Player("greedy", asked.greedy, asked.seed), Player(SEARCH, asked.search, asked.seed)

    def by_map(cells: Callable[[Player, str], list[object]]) -> Iterable[list[object]]:
        return ([map_id, player.bot, *cells(player, map_id)] for player in (greedy, search) for map_id in MAPS)

    title = "Hexes, and the ways from R to each planet: the length, * for each dark hex and ~ for any light ones"
    print_table(title, ["Map", "Dark", "Light", "Empty", *NUMBERS], map(terrain, MAPS))
    heads = ["Map", "Bot", "Score", "Launch round", "Planets", "Nebula impacts", "Shields built", "Their worth"]
    print_table("A free launch, with 95% intervals", heads, by_map(summary))
    heads = ["Map", "Bot", *(f"From {least}" for least in box_of("standard").bands)]
    print_table("Per cent of games in each solo band", heads, by_map(bands))
    launches(search)
    leads = ([map_id, percentage(*(outcomes(each, solo_game(map_id)) for each in (search, greedy)))] for map_id in MAPS)
    print_table("Search's score, on the deals that both played", ["Map", "% of greedy's"], leads)


if __name__ == "__main__":
    main()
