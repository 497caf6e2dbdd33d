"""Prints the manual's table of endings by mission and squad: python -m tests.games.masseffect.endings GAMES"""

import sys
from collections import Counter

import startable
from startable.engine import internal
from tests.playing import play_out

FIRST_SEED = 50_000


def row(box, mission, games):
    cells, total = [], Counter()
    for number, squad in enumerate(box.squads):
        if squad not in box.squads_for(mission):
            cells.append("")
            continue
        game = startable.load("masseffect", mission=mission.id, squad=squad.removeprefix("squad "))
        seeds = range(FIRST_SEED + number * games, FIRST_SEED + (number + 1) * games)
        endings = Counter(play_out(game.new(seed=seed), ["greedy"], seed).ending for seed in seeds)
        total += endings
        wins = "+".join(str(endings[victory.role]) for victory in mission.victories)
        cells.append(f"{wins} ({endings['shepard_down']}/{endings['time']}/{endings['objective_failed']})")
    won = sum(total[victory.role] for victory in mission.victories) / total.total()
    return [mission.id, *cells, f"{won:.0%}"]


if __name__ == "__main__":
    box = internal.rules(startable.load("masseffect")).box
    print("| Mission |", " | ".join(squad.removeprefix("squad ") for squad in box.squads), "| Won |")
    print("|---|" + "--:|" * (len(box.squads) + 1))
    for mission in box.missions:
        print("|", " | ".join(row(box, mission, int(sys.argv[1]))), "|", flush=True)
