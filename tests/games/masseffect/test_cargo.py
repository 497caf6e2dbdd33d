"""Things to carry."""

import json

import pytest

import startable
from startable.adapters.task import Task
from startable.engine import internal
from tests.games.masseffect.positions import change, finish_turn, mate, page, play, position, room, targets
from tests.games.masseffect.test_order import in_order, renegade, told
from tests.games.masseffect.test_scene import drawn, label

DICE = ("move2", "move3", "standard", "standard", "enhanced")
YARD = room(g1="AC", d1="AD")
"""Shepard starts at h1, beside the thing. The drop-off is three hexes beyond it."""
DELIVER = {"goal": "deliver"}
LIFT = ("mission with standard", "target g1")


def carrying(ground=YARD, goal=None, kind=None, **keys):
    mission = {
        "renegade": goal or {"text": "", "tasks": [DELIVER]},
        "cargo": {"core": {"name": "Core", **(kind or {})}},
    }
    return position(ground, **{"pool": DICE, "page": mission} | keys)


def things(state):
    return [(thing["status"], thing["cell"]) for thing in page(state)["cargo"]]


def test_the_mission_action_picks_up_a_thing_and_crossing_a_drop_off_delivers_it():
    state = carrying(shepard="f1")
    assert not {"hand over", "put down"} & set(state.legal(0))
    events = play(state, *LIFT)
    assert (things(state), mate(state)["carrying"]) == ([("carried", None)], 0)
    events += play(state, "move with move3", "step e1", "step d1", "step c1")
    assert (things(state), mate(state)["carrying"]) == ([("delivered", "d1")], None)
    assert told(state, events)[:2] == ["Shepard picks up the Core at g1.", "Shepard delivers the Core at d1."]
    assert state.legal(0) == ["take victory", "play on"]


def test_a_bare_mark_is_a_plain_case_and_an_exit_stands_in_for_a_drop_off():
    state = position(room(g1="AC", f1="AX"), pool=DICE, page={"renegade": {"text": "", "tasks": [DELIVER]}})
    events = play(state, *LIFT, "move with move2", "step g1", "step f1")
    assert "Shepard delivers the Case at f1." in told(state, events)


@pytest.mark.parametrize(("how", "status"), [("step", "carried"), ("action", "lying")])
def test_only_some_things_are_picked_up_by_stepping_on_them(how, status):
    state = carrying(kind={"pick_up": how})
    play(state, "move with move2", "step g1", "step f1")
    assert things(state)[0][0] == status


def test_a_squadmate_carries_one_thing_and_may_put_it_down_for_another():
    state = carrying(room(g1="AC", g2="AC", d1="AD"))
    play(state, *LIFT)
    assert not targets(state, "mission with standard")
    play(state, "put down", "target h1")
    assert targets(state, "mission with standard") == {"h1", "g2"}
    assert (things(state), page(state)["whites_to_place"]) == ([("lying", "h1"), ("lying", "g2")], 2)


def test_it_is_handed_without_a_die_to_a_standing_neighbour_with_free_hands():
    state = carrying(kind={"issued": 2}, ground=room(d1="AD"), liara="g1", tali="g2")
    assert [each["carrying"] for each in page(state)["squad"]] == [0, 1, None, None]
    assert targets(state, "hand over") == {"g1", "g2"}  # Garrus, at h2, has one
    assert targets(change(state, "tali", health=0), "hand over") == {"g1"}
    play(state, "hand over", "target g1")
    assert (mate(state, "liara")["carrying"], mate(state)["carrying"], page(state)["whites_to_place"]) == (0, None, 3)


def test_handing_it_to_someone_on_the_drop_off_delivers_it():
    state = carrying(kind={"issued": 1}, ground=room(g1="AD"), liara="g1")
    play(state, "hand over", "target g1")
    assert things(state) == [("delivered", "g1")]


def test_a_heavy_thing_takes_a_hex_off_each_move_and_the_offers_say_so():
    state = carrying(kind={"issued": 1, "heavy": True}, ground=room(a1="AD"))
    offers = state.view(0)["offers"]
    assert [max(len(way["path"]) for way in offers[die]["routes"]) for die in ("move2", "move3")] == [1, 2]
    play(state, "move with move3", "step g1", "step f1")
    assert state.view(0)["phase"] == "act"


def downed_with(kind, **keys):
    """Garrus has the thing and 1 health, and a minion hits him."""
    state = carrying(room(g3="AC", d1="AD"), kind=kind, who="garrus", card="plain", foes={"g2": "plain"}, **keys)
    state = change(state, "garrus", shields=0, health=1)
    play(state, "mission with standard", "target g3")
    return state, finish_turn(state)


def test_a_downed_carrier_drops_it_and_a_neighbour_picks_it_up():
    state, events = downed_with({})
    assert things(state) == [("lying", "h2")]
    assert "Garrus drops the Core at h2." in told(state, events)
    play(state, "keep none", dice=[2] * sum(page(state)["pool"].values()))
    play(state, "mission with standard", "target h2")
    assert mate(state, "liara")["carrying"] == 0


def test_a_fragile_thing_is_destroyed_and_with_it_the_objective():
    goal = {"text": "", "tasks": [DELIVER]}
    mission = {"renegade": goal, "paragon": goal, "cargo": {"core": {"name": "Core", "fragile": True}}}
    state, _ = downed_with(None, page=mission)
    assert (things(state), state.result.ending) == ([("destroyed", "h2")], "objective_failed")
    assert (
        "With the Core destroyed, the Renegade objective went out of reach in round 1. "
        "The squad still had to deliver the Core."
    ) in internal.artist(state.game).verdict(internal.view(state, None), ["Ann"])


def test_a_fragile_thing_survives_being_put_down():
    state = carrying(kind={"fragile": True})
    play(state, *LIFT, "put down", "target h1")
    assert things(state) == [("lying", "h1")]


@pytest.mark.parametrize(("one_each", "second"), [(True, "carried"), (False, "delivered")])
def test_a_drop_off_may_take_only_one(one_each, second):
    goal = {"text": "", "tasks": [DELIVER | {"count": 2}]}
    state = carrying(room(g1="AD", f1="AC", g2="AC", a1="AD"), goal, {"one_each": one_each}, shepard="g1")
    play(state, "mission with standard", "target f1", "mission with standard", "target g2")
    assert [status for status, _ in things(state)] == ["delivered", second]


def test_each_kind_lies_and_is_delivered_in_its_own_areas():
    ground = room(a="B", b="B", b4="B+", c4="A+", a1="BC", a2="BD", g1="AC", f1="AD")
    kinds = {"out": {"name": "Out", "areas": "a", "to": "b"}, "in": {"name": "In", "areas": "b", "to": "a"}}
    state = position(ground, pool=DICE, page={"cargo": kinds})
    play(state, *LIFT, "move with move2", "step g1", "step f1")
    assert page(state)["cargo"] == [
        {"kind": "in", "status": "lying", "cell": "a1", "destinations": []},
        {"kind": "out", "status": "carried", "cell": None, "destinations": ["a2"]},
    ]


def test_a_thing_is_sealed_until_its_step():
    state = carrying(room(g1="AC", g2="AT", d1="AD"), in_order({"goal": "hack"}, DELIVER), {"pick_up": "step"})
    assert (things(state), targets(state, "mission with standard")) == ([("sealed", "g1")], {"g2"})
    play(state, "move with move2", "step g1", "stop", "mission with standard", "target g2")
    assert (things(state), targets(state, "mission with standard")) == ([("lying", "g1")], {"g1"})


def test_a_delivery_waits_for_its_step_and_is_then_made_at_once():
    goal = in_order({"goal": "carry"}, {"goal": "hack"}, DELIVER)
    state = carrying(room(g1="AC", f1="AD", f2="AT"), goal, shepard="f1")
    play(state, *LIFT)
    assert (things(state), renegade(state)["step"]) == ([("carried", None)], 1)
    play(state, "mission with standard", "target f2")
    assert (things(state), state.legal(0)) == ([("delivered", "f1")], ["take victory", "play on"])


@pytest.mark.parametrize(
    ("key", "value"),
    [("cargo", []), ("cargo", [[-1, 999]]), ("cargo", [[4, -1]]), ("stages", []), ("stages", [[0, 0, 0], [2, 0, 0]])],
)
def test_a_saved_state_that_does_not_fit_its_mission_is_refused(key, value):
    game = carrying(goal=in_order({"goal": "carry"}, DELIVER)).game
    saved = json.loads(game.new(seed=1).to_json())
    game.from_json(json.dumps(saved))
    saved["pieces"][key] = value
    with pytest.raises(startable.BadInput):
        game.from_json(json.dumps(saved))


def test_the_map_offers_to_pick_up_and_hand_over_and_pins_where_to_go():
    state = carrying(shepard="g2")
    assert "Pick up the Core" in drawn(state).menus["g1"]
    assert ["objective needs this" in label(state, cell) for cell in ("g1", "d1")] == [True, False]
    play(state, *LIFT)
    assert "carrying the Core" in label(state, "g2")
    assert "Garrus takes the Core" in label(state, "h2")
    assert ["objective needs this" in label(state, cell) for cell in ("g1", "d1")] == [False, True]
    assert "Goal 50% done" in drawn(state).panels["clock"]


def test_the_observation_says_where_the_thing_is():
    state = carrying()
    task = Task(state.game, None, 0)
    before = task.observe(state, 0)
    play(state, *LIFT)
    seen = [task.segments["cargo"].of(each).tolist() for each in (before, task.observe(state, 0))]
    assert seen == [[[0, 1, 0, 0, 0]], [[0, 0, 1, 0, 0]]]  # sealed, lying, carried, delivered, destroyed
