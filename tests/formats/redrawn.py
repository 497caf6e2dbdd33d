"""A later version of startable, whose built-in content has other numbers and has its pieces in another order."""

import copy
import shutil
from pathlib import Path
from unittest.mock import Mock

import tomlkit

from startable.engine import registry
from startable.engine.packs.layers import built_in_tree


def _reverse(tree, *sections):
    for section in sections:
        tree[section] = dict(reversed(tree[section].items()))


def _aristeia(tree):
    _reverse(tree, "characters", "tactics", "dice")
    tree["core"]["move_cost"] += 1


def _ether3d6(tree):
    _reverse(tree, "shapes")
    tree["replication"]["boxes"] += 2
    tree["stability"]["rows"].pop()


def _masseffect(tree):
    _reverse(tree, "abilities", "missions", "loot")
    tree["squadmates"]["shepard"]["health"] += 1


def _reynoldsworld(tree):
    maps = tree["maps"]
    maps["standard"], maps["maze"] = maps["maze"], maps["standard"]


def _void(tree):
    _reverse(tree, "cards", "artifacts")
    tree["costs"]["survey"] += 1


_CHANGES = {change.__name__[1:]: change for change in (_aristeia, _ether3d6, _masseffect, _reynoldsworld, _void)}


def redraw(monkeypatch, folder, game_id, change=None):
    """From now on the game loads with changed content files. Its kept versions stay as they are."""
    today, points = registry.find_title(game_id), registry.installed()
    tree = copy.deepcopy(built_in_tree(today))
    (change or _CHANGES[game_id])(tree)
    shutil.copytree(Path(today.folder, "content", "versions"), folder / "content" / "versions")
    (folder / "content" / "all.toml").write_text(tomlkit.dumps(tree), encoding="utf-8")
    later, usual = type(today)(), today.folder
    monkeypatch.setattr(type(today), "folder", property(lambda title: folder if title is later else usual))
    point = Mock(value=points[game_id].value, load=lambda: lambda: later)
    monkeypatch.setattr(registry, "installed", lambda: points | {game_id: point})
