"""How Mass Effect's missions meet their aims, with 95% intervals: python benchmarks/masseffect_aims.py

Each mission is played on its own at normal difficulty, and its allowed squads take turns.
"""

import argparse
import statistics
from dataclasses import dataclass

import startable
from startable.bots import catalog
from startable.engine import internal
from startable.games.masseffect.rules import missions
from startable.games.masseffect.rules.box import Box
from startable.games.masseffect.rules.missions import PARAGON, VICTORIES, Mission
from startable.games.masseffect.title import MassEffectRules
from startable.lab.stats.estimates import Sums

GROUPS = {1: ("First missions", "65 to 85%"), 2: ("Second and loyalty", "55 to 75%"), 3: ("Finals", "35 to 55%")}
"""By stage: its name, and the aim for greedy's wins."""
SEEDS_A_MISSION = 100_000


@dataclass
class Sample:
    """The endings of one mission's games. Every bot plays the same seeds."""

    mission: Mission
    squads: int
    greedy: list[str]
    aiming: list[str]
    random: list[str]
    search: list[str]


def play(box: Box, mission: Mission, count: int, search: str, search_count: int, first_seed: int) -> Sample:
    squads = [squad.removeprefix("squad ") for squad in box.squads_for(mission)]
    games = [startable.load("masseffect", mission=mission.id, squad=squad) for squad in squads]

    def ending(name: str, number: int, wishes: dict[str, str]) -> str:
        seed = first_seed + mission.index * SEEDS_A_MISSION + number
        state, bot = games[number % len(games)].new(seed=seed), catalog.make(name, seed, wishes)
        while state.result is None:
            state.apply(0, bot.choose(state, 0))
        return state.result.ending

    return Sample(
        mission,
        len(squads),
        greedy=[ending("greedy", number, {}) for number in range(count)],
        aiming=[ending("greedy", number, {"aim": PARAGON}) for number in range(count if mission.paragon else 0)],
        random=[ending("random", number, {}) for number in range(count)],
        search=[ending(search, number, {}) for number in range(search_count)],
    )


def share(endings: list[str], wanted: list[str]) -> str:
    """The share of the games that ended in one of those ways, with its Wilson interval."""
    sums = Sums(is_share=True)
    for ending in endings:
        sums.add(ending in wanted)
    found = sums.estimate()
    return "" if found is None else f"{sums.mean:.0%} ({100 * found.low:.0f}–{100 * found.high:.0f})"


def wins_of_the_worst_squad(sample: Sample, endings: list[str], wanted: list[str]) -> int:
    by_squad = [endings[squad :: sample.squads] for squad in range(sample.squads)]
    return min(sum(ending in wanted for ending in played) for played in by_squad)


def print_row(name: str, samples: list[Sample]) -> None:
    cells = [
        share([ending for sample in samples for ending in sample.greedy], VICTORIES),
        share([ending for sample in samples for ending in sample.aiming], [PARAGON]),
        share([ending for sample in samples for ending in sample.random], VICTORIES),
        share([ending for sample in samples for ending in sample.search], VICTORIES),
    ]
    print(f"| {name} | {' | '.join(cells)} |", flush=True)


def print_defeats(samples: list[Sample]) -> None:
    timed = [sample.mission.id for sample in samples if any(goal.by_round for goal in sample.mission.objectives)]
    print(f"\nMissions with a deadline (at most 3): {', '.join(timed)}.")
    lost = [ending for sample in samples for ending in sample.greedy if ending not in VICTORIES]
    causes = ", ".join(f"{cause} {share(lost, [cause])}" for cause in sorted(set(lost)))
    print(f"Greedy's {len(lost)} defeats: {causes}.")
    print(f"The book's two together: {share(lost, [missions.SHEPARD_DOWN, missions.TIME])}.")


def print_squads(samples: list[Sample]) -> None:
    wins = min(wins_of_the_worst_squad(sample, sample.greedy, VICTORIES) for sample in samples)
    paragons = min(wins_of_the_worst_squad(sample, sample.aiming, [PARAGON]) for sample in samples if sample.aiming)
    print(f"Every squad won each of its missions at least {wins} times, and as Paragon at least {paragons} times.")


def print_lead_of_search(samples: list[Sample]) -> None:
    pairs = [pair for sample in samples for pair in zip(sample.search, sample.greedy, strict=False)]
    gains = [(search in VICTORIES) - (greedy in VICTORIES) for search, greedy in pairs]
    if gains:
        gain, margin = 100 * statistics.fmean(gains), 196 * statistics.stdev(gains) / len(gains) ** 0.5
        print(f"Search wins {gain:.0f} more in 100 ({gain - margin:.0f}–{gain + margin:.0f}), in {len(gains)} pairs.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=600, help="of each mission, for greedy and random")
    parser.add_argument("--search", default="search:weights=none", help="the bot of the last column")
    parser.add_argument("--search-games", type=int, default=36, help="of each mission, for search")
    parser.add_argument("--seed", type=int, default=9_000_000, help="the first")
    asked = parser.parse_args()
    rules = internal.rules(startable.load("masseffect"))
    assert isinstance(rules, MassEffectRules)
    box = rules.box
    print("| Mission | Greedy wins | Paragon, when aimed at | Random wins | Search wins |\n|---|--:|--:|--:|--:|")
    samples = []
    for stage, (name, aim) in GROUPS.items():
        group = []
        for mission in box.missions:
            if mission.stage == stage:
                group.append(play(box, mission, asked.games, asked.search, asked.search_games, asked.seed))
                print_row(mission.id, group[-1:])
        print_row(f"**{name}**, aim {aim}", group)
        samples += group
    print_defeats(samples)
    print_squads(samples)
    print_lead_of_search(samples)


if __name__ == "__main__":
    main()
