"""Whoever knows one game's folder can find their way in the others."""

import pkgutil
from importlib import import_module
from pathlib import Path

import pytest

import startable
from startable.engine import internal
from startable.engine.registry import find_title

PARTS = {
    "title": [],
    "schema": ["Options", "Content"],
    "view": ["View"],
    "events": [],
    "saved": ["save", "restore"],
    "metrics": ["measure"],
    "validation": ["mistakes"],
    "analysis": ["analysis"],
    "observation": ["observer"],
    "hindsight": ["hindsight"],
    "teaching": ["FIRST_GAME", "lessons"],
    "editing": ["preview"],
    "rules": [],
    "rules.box": ["Box"],
    "rules.table": ["Table"],
    "rules.knowledge": ["view", "redeal"],
    "judgement": [],
    "judgement.greedy": [],
    "judgement.search": ["ITERATIONS"],
    "scene": [],
    "scene.art": [],
    "scene.artist": [],
    "scene.context": [],
    "scene.words": [],
    "scene.readback": ["lines"],
    "scene.printing": ["print_set"],
}
"""Each is a module, or a package of the same name once it outgrows one file."""

pytestmark = pytest.mark.parametrize("game_id", startable.game_ids())


def test_a_game_has_every_part_and_nothing_beside_them(game_id):
    folder = Path(str(find_title(game_id).folder))
    found = {module.name for module in pkgutil.iter_modules([folder])}
    assert found - {"value"} == {part for part in PARTS if "." not in part}
    for part, names in PARTS.items():
        module = import_module(f"startable.games.{game_id}.{part}")
        assert [name for name in names if not hasattr(module, name)] == [], part
    assert all((folder / name).exists() for name in ("content", "guide.md", "rulings.md", "scene/scene.css"))


def test_each_job_is_done_by_the_part_that_is_named_for_it(game_id):
    rules, title = internal.rules(startable.load(game_id)), find_title(game_id)
    knowledge, saved = title.part("rules.knowledge"), title.part("saved")
    assert (rules.view, rules.redeal) == (knowledge.view, knowledge.redeal)
    assert (rules.save, rules.restore) == (saved.save, saved.restore)
    assert (rules.measure, rules.census) == (title.part("metrics").measure, title.part("rules.table").Table.census)
    assert (title.options_type, title.content_type) == (title.part("schema").Options, title.part("schema").Content)
    assert type(rules.box) is title.part("rules.box").Box
