"""Each game's encoder, which reads the world, writes what its reference works out from the view."""

import pkgutil
from pathlib import Path

import pytest

from startable.adapters.task_set import load_tasks
from tests.adapters import references

ROOT = Path(__file__).parents[2]
GAMES = [module.name for module in pkgutil.iter_modules(references.__path__)]
CASES = [(game_id, setting) for game_id in GAMES for setting in references.module_of(game_id).SETTINGS]


@pytest.mark.parametrize(("game_id", "setting"), CASES, ids=str)
def test_the_encoder_equals_the_reference_at_every_step(game_id, setting):
    """Beside options, a setting may hold `players`, `pack`, `across`, and `seed`, `greedy_share` and `steps`."""
    options = dict(setting)
    players, pack, across = (options.pop(name, None) for name in ("players", "pack", "across"))
    play = {"seed": 1} | {name: options.pop(name) for name in ("seed", "greedy_share", "steps") if name in options}
    task = load_tasks(game_id, players, pack and ROOT / pack, options, across, None, 1.0).first
    added = [("choice" if "choice" in task.segments else across, task.game.options[across])] if across else []
    references.Comparison(task).check_game(**play, added=added)
