import pytest

import startable
from startable.lab.spec import Run
from tests.lab.conftest import summary_of

BOOK = {
    "activation.drill": 1 / 2,
    "activation.ss": 1 / 2,
    "activation.as": 5 / 18,
    "activation.pds": 1 / 6,
    "activation.gm": 1 / 9,
    "activation.teleporter": 1 / 18,
    "dealt_discovery.standard": 49 / 74,
    "dealt_discovery.special": 25 / 74,
    "dealt_discovery.harm": 14 / 74,
    "dealt_discovery.gain": 11 / 74,
}


def test_random_play_gives_back_the_rulebooks_table():
    game = startable.load("void", players=4, round_limit=20)
    metrics = summary_of(Run(game, ("random",), games=1200, seed=1)).metrics
    for name, odds in BOOK.items():
        estimate = metrics[name]
        assert estimate.n > 2000
        assert estimate.mean == pytest.approx(odds, abs=3.5 * (odds * (1 - odds) / estimate.n) ** 0.5), name
