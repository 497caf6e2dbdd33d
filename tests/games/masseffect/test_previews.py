"""Every path, toll and blow that the page shows, against what the rules then do."""

import json
import re
from collections import Counter
from itertools import islice

import pytest

import startable
from startable.engine import internal
from startable.engine.journal import Journal
from startable.games.masseffect.events import Attacked, EnemyMoved
from startable.games.masseffect.rules.table import SHOT
from startable.games.masseffect.scene.floor import floor_of
from tests.games.masseffect.positions import change, opportunity_attacks, position, room
from tests.games.previews import clickable, drawn, elements, played

MISSIONS = [mission.id for mission in internal.rules(startable.load("masseffect")).box.missions]


def take(state, actions):
    run = state.copy()
    internal.world(run).journal = Journal()
    for action in actions:
        run.apply(run.to_act[0], action)
    return internal.world(run), internal.world(run).journal.events


def check_walk(state, name, text, actions, line):
    before, (table, events) = internal.world(state), take(state, actions)
    place = before.stack[-1].place if actions[0].startswith("step") else before.turn
    was, now = before.mates[place], table.mates[place]
    hexes, damage = map(int, re.search(r"(\d+) hex(?:es)?(?:, (\d+) damage)?\.", text).groups(0))
    assert was.shields + was.health - now.shields - now.health == min(damage, was.shields + was.health), text
    assert ("would be downed" in text) == (not now.health)
    steps = [before.land.cells[action[5:]] for action in actions if action.startswith("step")]
    assert (len(steps), line) == (hexes, floor_of(before.mission).points([was.cell, *steps]))
    if now.health:
        assert before.land.names[now.cell] == name
        assert table.outcome or type(table.stack[-1]).__name__ != "Walk"
        attackers = [before.box.kinds[hit.enemy] for hit in opportunity_attacks(events)]
        named = re.search(r"Opportunity attack: (.*?)\.", text)
        assert sorted(named[1].split(", ") if named else []) == sorted(kind.name for kind in attackers)
        assert ("Pinned there" in text) == any(kind.pins for kind in attackers)
        assert ("drops to low ground" in text) == (before.land.low[now.cell] > before.land.low[was.cell])
    return damage


def check_blow(state, name, text, actions):
    before, (table, events) = internal.world(state), take(state, actions)
    was = before.enemy_at[before.land.cells[name]]
    (damage,) = [event.details.damage for event in events if isinstance(event.details, Attacked)]
    now = next((enemy for enemy in table.enemies if enemy.number == was.number), None)
    burnt = any(isinstance(event.details, EnemyMoved) for event in events) and "*" in before.land.marks
    if short := re.search(r"(\d+) of the (\d+) damage needed", text):
        assert (int(short[1]), int(short[2])) == (damage, was.damage_needed())
        assert burnt or (now.broken, now.damage) == (was.broken, was.damage + damage)
    else:
        assert f" {damage} damage: " in f" {text}"
        assert now is None if "defeats it" in text else now.broken == was.broken + 1
    if now is not None:
        assert (now.stunned, now.biotic) == (was.stunned or "stuns" in text, was.biotic or "biotic" in text), text
    beside = [damage for kind, _, cell, damage in table.deeds if kind == SHOT and cell != was.cell]
    splash = re.search(r"(\d+) splash on (\d+)", text)
    assert beside == ([int(splash[1])] * int(splash[2]) if splash else []), text


def check_aid(state, name, text, actions):
    before, (table, _) = internal.world(state), take(state, actions)
    cell = before.land.cells[name]
    if work := re.search(r"finishes it|1 of the (\d+) actions", text):
        assert (before.tokens[cell], table.tokens[cell]) == (int(work[1] or 1), int(work[1] or 1) - 1)
        return "work"
    if aid := re.search(r"(heal|restore)s? (\d+)", text):
        was, now = before.mate_at(cell), table.mate_at(cell)
        assert int(aid[2]) == (now.health - was.health if aid[1] == "heal" else now.shields - was.shields), text
        return "aid"
    return "other"


def check_scene(state, seen, every=1):
    scene = drawn(state)
    for number, (key, part) in enumerate(scene.board.items()):
        if not key.startswith("hex-") or ("data-act" not in part and "data-menu" not in part):
            continue
        name, spot, tolls = key[4:], elements(part)[0], []
        if number % every and not spot.text and name not in scene.menus:
            continue
        for choice in clickable(scene.menus.get(name, part)):
            text = choice.words.splitlines()[-1]
            if re.search(r"\d hex(es)?[.,]", text):
                tolls.append(check_walk(state, name, text, choice.actions, choice["data-path"]))
                for actions in json.loads(choice.get("data-uses", "{}")).values():
                    check_walk(state, name, text, actions.split("|"), choice["data-path"])
                seen["harmful walk" if tolls[-1] else "walk"] += 1
            elif "Take one step" in text:
                assert "not shown" in text
                seen["single step"] += 1
            elif re.search("damage needed|damage: ", text):
                check_blow(state, name, text, choice.actions)
                seen["blow"] += 1
            elif choice.actions[-1].startswith("target"):
                seen[check_aid(state, name, text, choice.actions)] += 1
        assert spot.text == (f"−{min(tolls)} damage" if tolls and min(tolls) else "")


def check_rewards(state, seen):
    for button in clickable("".join(drawn(state).panels.values())):
        if "play on" not in button.actions[0] and (promised := re.search(r"([+-]\d+) War Readiness", button.text)):
            gained = take(state, button.actions)[0].progress.readiness - internal.world(state).progress.readiness
            assert gained == int(promised[1]), button.text
            seen["reward"] += 1


@pytest.mark.parametrize("mission", MISSIONS)
def test_in_play_each_walk_and_blow_is_what_it_says(mission):
    seen, game = Counter(), startable.load("masseffect", mission=mission)
    for number, state in enumerate(islice(played(game, MISSIONS.index(mission)), 400)):
        phase = type(internal.world(state).stack[-1]).__name__
        if phase in ("Act", "Walk", "Aim"):
            if number % 5 == 0:
                check_scene(state, seen, every=4)
        elif phase not in ("Keep", "Activate", "Strike"):
            check_rewards(state, seen)
    assert seen["walk"] and seen["blow"]


@pytest.mark.parametrize("health", [1, 7])
@pytest.mark.parametrize(
    "foes", [{"c3": "plain"}, {"c3": "pin", "d4": "plain"}, {"c3": "boss", "b3": "plain.extreme", "d3": "pin"}], ids=str
)
def test_walks_past_enemies_and_through_fire_with_each_die_in_hand(foes, health):
    pool = ("move2", "move3", "either")
    state = position(room(c5="A*", b5="A*", d6="a."), pool=pool, foes=foes, shepard="c4", garrus="b4")
    seen = Counter()
    check_scene(change(state, "shepard", health=health), seen)
    assert seen["harmful walk"]


def test_a_short_die_in_hand_does_not_take_a_harmful_way_to_a_hex_shown_as_safe():
    state = position(room(a2="A*"), pool=("move2", "move3", "standard"), shepard="a1")
    assert "3 hexes." in elements(drawn(state).board["hex-a3"])[0].words
    check_scene(state, Counter())


def test_a_single_step_says_that_its_damage_is_not_shown():
    state = position(room(a2="A*"), pool=("move3",) * 3, shepard="b2", garrus="a2")
    state.apply(0, next(action for action in state.legal(0) if action.startswith("move")))
    seen = Counter()
    check_scene(state, seen)
    assert seen["single step"]


SHEETS = internal.rules(startable.load("masseffect")).box.sheets


@pytest.mark.parametrize("charge", [0, 3])
@pytest.mark.parametrize("sheet", SHEETS, ids=lambda sheet: sheet.id)
def test_every_box_of_every_sheet_does_what_its_target_says(sheet, charge):
    friend = "garrus" if sheet.id == "shepard" else "shepard"
    state = position(
        pool=("enhanced",) * 3,
        foes={"c3": "boss", "c2": "plain", "d3": "react.medium", "c5": "plain.extreme"},
        who=sheet.id,
        unlocked=[ability.id for ability in sheet.abilities if ability.box != "start"],
        **{sheet.id: "c4", friend: "b4"},
    )
    state = change(change(state, sheet.id, charge=charge), friend, health=6, shields=2)
    seen = Counter()
    check_scene(change(state, inventory=[1] * len(internal.world(state).inventory)), seen, every=100)
    assert seen["blow"] and seen["aid"]


def test_a_boost_counts_only_the_track_that_is_left_after_the_cost(tmp_path):
    pack = tmp_path / "dear.toml"
    pack.write_text('game = "masseffect"\nformat = 1\n[abilities.carbine]\ncost = 1\n')
    game, seen = startable.load("masseffect", pack=pack, mission="1a", squad="garrus,liara,tali"), Counter()
    states = (state for state in played(game, 0) if "carbine with" in " ".join(state.legal(state.to_act[0])))
    for state in islice(states, 3):
        check_scene(state, seen, every=100)
    assert seen["blow"]


def test_the_coolant_warning_names_the_damage():
    state = position(room(a1="A~"), shepard="a1")
    (button,) = clickable(drawn(state).buttons["End turn"])
    shepard = take(state, button.actions)[0].mates[0]
    assert f"will deal {3 + 7 - shepard.shields - shepard.health} damage" in button.words
