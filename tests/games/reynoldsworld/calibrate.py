"""A bot's solo score when it must launch in a given round.

python -m tests.games.reynoldsworld.calibrate MAP BOT GAMES ROUND...
"""

import sys
from statistics import fmean, stdev
from unittest import mock

from startable.engine import internal
from startable.engine.packs import content_of
from startable.engine.registry import assemble, find_title
from startable.games.reynoldsworld.judgement.greedy import ReynoldsworldJudgement
from tests.playing import play_out

FIRST_SEED = 5000
"""Nothing was tuned on the seeds from here on."""


def main(map_id, bot, games, *launch_rounds):
    title = find_title("reynoldsworld")
    seeds = range(FIRST_SEED, FIRST_SEED + int(games))
    for launch_round in launch_rounds:
        game = assemble(title, 1, {"map": map_id}, content_of(title, []))
        judgement = ReynoldsworldJudgement(internal.rules(game).box, int(launch_round))
        with mock.patch.object(title, "judgement", return_value=judgement):
            scores = [play_out(game.new(seed), [bot], seed).scores[0] for seed in seeds]
        print(f"Round {launch_round}: {fmean(scores):.1f} ± {1.96 * stdev(scores) / len(scores) ** 0.5:.1f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
