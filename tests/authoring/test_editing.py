"""The workshop's previews, for a game in another package: without the optional part, and with the manual's."""

import re
from types import SimpleNamespace

import msgspec

from startable.engine.registry import find_title
from startable.server import previews
from tests.authoring import ENTRY_POINT, ROOT

GAME = ENTRY_POINT.name
TREE = {"rocks": [1] * 14, "die": [2, 6]}


def test_without_the_part_a_piece_s_values_are_listed():
    shown = previews.show(GAME, TREE, "die")
    assert ("2, 6" in shown.markup, shown.grid, previews.starter(GAME, TREE, "rocks")) == (True, None, None)


def test_the_manual_s_grid_is_painted(monkeypatch):
    (code,) = re.findall(r"```py\n(.*?)```", (ROOT / "docs/painting.md").read_text("utf-8"), re.S)
    part = {}
    exec(code, part)
    editing = SimpleNamespace(**part)
    monkeypatch.setattr(type(find_title(GAME)), "part", lambda _, name: editing if name == "editing" else None)
    cells = msgspec.json.decode(msgspec.json.encode(previews.show(GAME, TREE, "rocks")))["grid"]["cells"]
    assert cells[2] == {"place": [2, 0], "x": 140, "y": 0, "name": "Rock 3", "about": "1 ore"}
    painted = previews.paint(GAME, TREE, "rocks", previews.Stroke("9", ((2, 0),)))
    assert painted.changes == {"rocks": [1, 1, 9, *[1] * 11]}
