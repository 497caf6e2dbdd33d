"""Greedy's solo score when it must launch in each round: python -m tests.games.reynoldsworld.calibrate MAP GAMES"""

import sys
from statistics import fmean, stdev

import startable
from startable.games.reynoldsworld.judgement.advice import Captain
from tests.playing import play_out


def main(map_id, games):
    game = startable.load("reynoldsworld", players=1, map=map_id)
    box = game._rules.box
    for launch_round in range(1, box.last_launch + 1):
        game._judgement = Captain(box, launch_round)
        scores = [play_out(game.new(seed), ["greedy"], seed).scores[0] for seed in range(int(games))]
        print(f"Round {launch_round}: {fmean(scores):.1f} ± {1.96 * stdev(scores) / len(scores) ** 0.5:.1f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
