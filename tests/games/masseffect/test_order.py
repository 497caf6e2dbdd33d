"""Objectives in order."""

import pytest

from startable.engine import internal
from startable.engine.narration import lines_of
from startable.games.masseffect.scene import task_words
from tests.games.masseffect.positions import NEVER, change, finish_round, page, play, position, room, targets

TWO_ROOMS = room(a="B", b="B", b4="B+", c4="A+", a1="BT", g1="AT")
"""Shepard starts at h1, beside the terminal of area A."""
HACK_A, HACK_B = {"goal": "hack", "areas": "a"}, {"goal": "hack", "areas": "b"}


def in_order(*tasks, **keys):
    return {"text": "", "tasks": [tasks[0], *(task | {"then": True} for task in tasks[1:])], **keys}


def renegade(state):
    return next(objective for objective in page(state)["objectives"] if objective["role"] == "renegade")


def told(state, events):
    lines = lines_of(internal.artist(state.game), events)
    return ["".join(map(str, line.words)) for line in lines]


def test_a_token_is_sealed_until_its_step_is_due():
    state = position(TWO_ROOMS, page={"renegade": in_order(HACK_B, HACK_A)}, garrus="a2", who="garrus", tali="g2")
    assert page(state)["sealed"] == ["g1"]
    assert not targets(position(TWO_ROOMS, page={"renegade": in_order(HACK_B, HACK_A)}), "mission with standard")
    events = play(state, "mission with standard", "target a1")
    assert (page(state)["sealed"], renegade(state)["step"], renegade(state)["progress"]) == ([], 1, [1, 0])
    assert told(state, events)[-1] == "Step 1 of 2 of the Renegade objective is done. Next: hack 1 terminal in area A."


def test_the_drone_cannot_hack_a_sealed_token():
    for first, second, expected in ((HACK_A, HACK_B, {"g1"}), (HACK_B, HACK_A, set())):
        state = position(TWO_ROOMS, page={"renegade": in_order(first, second)}, who="tali", tali="g2")
        hack = next(each for each in internal.world(state).current().abilities if each.name == "Drone: Hack")
        assert targets(change(state, "tali", charge=3), hack.use) == expected


def test_a_token_that_another_objective_wants_now_is_not_sealed_and_counts_when_its_step_comes():
    mission = {"renegade": in_order(HACK_B, HACK_A, *NEVER["tasks"]), "secondary": {"text": "", "tasks": [HACK_A]}}
    state = position(TWO_ROOMS, page=mission, garrus="a2")
    play(state, "mission with standard", "target g1")
    assert renegade(state)["progress"] == [0, 0, 0]
    play(state, "discard standard", "discard standard", "end turn")
    play(state, "keep none", dice=[2] * 9)
    play(state, "mission with standard", "target a1")
    assert (renegade(state)["step"], renegade(state)["progress"]) == (2, [1, 1, 1])


def test_standing_on_the_exit_too_early_does_not_count_and_a_finished_step_stays_finished():
    drawn, dice = room(f1="AX", e1="A.", c1="AT"), ("move2", "move2", "standard")
    there = ("move with move2", "step g1", "step f1")
    early = position(drawn, pool=dice, page={"renegade": in_order({"goal": "hack"}, {"goal": "reach"})})
    play(early, *there)
    assert renegade(early)["progress"] == [0, 0]
    state = position(drawn, pool=dice, page={"renegade": in_order({"goal": "reach"}, {"goal": "hack"})})
    play(state, *there, "move with move2", "step e1", "step d1")
    assert renegade(state)["progress"] == [1, 0]
    play(state, "mission with standard", "target c1")
    assert state.legal(0) == ["take victory", "play on"]


def test_tasks_without_then_share_a_step():
    tasks = [HACK_A, HACK_B, {"goal": "round", "count": 9, "then": True}]
    state = position(TWO_ROOMS, page={"renegade": {"text": "", "tasks": tasks}})
    assert page(state)["sealed"] == []
    play(state, "mission with standard", "target g1")
    assert (renegade(state)["step"], renegade(state)["progress"]) == (0, [1, 0, 0])


def test_minions_count_from_the_start_of_their_step():
    mission = {"renegade": in_order({"goal": "hack"}, {"goal": "kill", "count": 2})}
    state = change(position(room(g1="AT", a7="As"), page=mission), kills=3)
    play(state, "mission with standard", "target g1")
    assert renegade(state)["progress"] == [1, 0]
    assert renegade(change(state, kills=4))["progress"] == [1, 1]


def test_a_zone_is_not_held_before_its_step():
    mission = {"renegade": in_order({"goal": "hack"}, {"goal": "hold", "count": 2})}
    waiting, due = (position(room(g1="AT", g4="AZ"), page=mission, garrus="g4") for _ in range(2))
    play(due, "mission with standard", "target g1")
    finish_round(waiting), finish_round(due)
    assert (internal.world(waiting).held, renegade(due)["progress"]) == (0, [1, 1])


def test_a_victory_in_order_begins_when_the_preliminary_objective_is_met():
    mission = {"preliminary": {"text": "", "tasks": [HACK_A]}, "renegade": in_order(HACK_B, *NEVER["tasks"])}
    state = position(TWO_ROOMS, page=mission)
    assert (renegade(state)["step"], page(state)["sealed"]) == (-1, ["a1"])
    play(state, "mission with standard", "target g1")
    assert (renegade(state)["step"], page(state)["sealed"]) == (0, [])


@pytest.mark.parametrize(("deadline", "status"), [(3, "forfeited"), (4, "open")])
def test_a_deadline_leaves_time_for_each_hold_in_turn(deadline, status):
    holds = in_order({"goal": "hold", "count": 2}, {"goal": "hack"}, {"goal": "hold"}, by_round=deadline)
    state = position(room(a1="AT", a4="AZ"), page={"renegade": holds})
    finish_round(state)  # nobody holds it, and rounds 2, 3 and 4 are needed
    assert renegade(state)["status"] == status


def test_an_objective_without_text_is_worded_from_its_tasks():
    mission = {"renegade": in_order(HACK_B, {"goal": "enter", "areas": "a", "count": 2}, by_round=5, nobody_down=True)}
    state = position(TWO_ROOMS, page=mission | {"areas": {"a": "the Yard", "b": "the Hut"}})
    assert task_words.text(internal.world(state).mission.renegade) == (
        "Hack 1 terminal in the Hut, then bring 2 squadmates into the Yard, by the end of round 5, with nobody downed."
    )
