"""The observation in positions that seeded games seldom reach, held against the view."""

import pytest

from startable.adapters.task import Task
from startable.engine import internal
from tests.adapters.references import Comparison
from tests.games.masseffect.positions import change, play, position, room
from tests.games.masseffect.test_cargo import DELIVER, LIFT, carrying, downed_with, things
from tests.games.masseffect.test_order import in_order


def checked(state):
    """The numbers that are not 0, once they are seen to be those of the view."""
    task = Task(state.game, None, 0)
    Comparison(task).check(state, 0)
    return task.values(state, 0)


def test_a_heavy_thing_shows_from_sealed_to_delivered():
    goal = in_order({"goal": "hack"}, DELIVER)
    state = carrying(room(g1="AC", g2="AT", f1="AD"), goal, {"heavy": True, "fragile": True}, shepard="g1")
    assert checked(state)["map", "sealed", "g1"] == 1
    play(state, "mission with standard", "target g2", *LIFT)
    seen = checked(state)
    assert seen["map", "heavy", "g1"] == seen["map", "fragile", "g1"] == seen["map", "accepts", "f1"] == 1
    assert ("map", "move2 reaches", "g3") not in seen  # the weight takes one of its two points
    play(state, "move with move3", "step f1")
    assert checked(state)["map", "delivered", "f1"] == 1


def test_a_destroyed_thing_leaves_the_map():
    mission = {"renegade": {"text": "", "tasks": [DELIVER]}, "cargo": {"core": {"name": "Core", "fragile": True}}}
    state, _ = downed_with(None, page=mission)
    assert things(state) == [("destroyed", "h2")]
    assert not [key for key in checked(state) if key[:2] == ("map", "cargo core")]


@pytest.mark.parametrize(("dashes", "damage"), [(["relocate", "barge"], 0), (["barge", "relocate"], 1)])
def test_of_two_dashes_to_one_hex_the_later_box_shows(dashes, damage):
    """Three hexes lead to c4 only through the inferno, and four lead round it."""
    state = position(room(c2="A*"), shepard="c1")
    table = internal.world(state)
    state = change(state, "shepard", abilities=table.box.top_row + [table.box.ability_named[key] for key in dashes])
    assert checked(state).get(("map", "dash damage", "c4"), 0) == damage
