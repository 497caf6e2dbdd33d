"""The example mission, which has objectives in order and things to carry: the shared checks, and its mistakes."""

import re
from functools import cache
from pathlib import Path

import pytest

import startable
from startable.engine import internal
from startable.games.masseffect.rules.table import DELIVERED, DESTROYED, LYING
from startable.games.masseffect.title import MassEffect
from startable.testing import Conformance
from tests.games.log_accounts import account_for_a_game
from tests.games.masseffect import test_log_accounts

PACK = Path(__file__).parents[3] / "examples" / "packs" / "masseffect-the-power-run.toml"


def edited(tmp_path, *changes):
    text = PACK.read_text()
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text
        text = text.replace(old, new, 1)
    (tmp_path / "pack.toml").write_text(text)
    return startable.load("masseffect", pack=tmp_path / "pack.toml", mission="power-run")


@cache
def power_run(players=1):
    return startable.load("masseffect", players, pack=PACK, mission="power-run")


@pytest.fixture(scope="module")
def in_hand(tmp_path_factory):
    """Random play seldom gets to the things, so here the squad starts with two, beside the drop-offs."""
    return edited(tmp_path_factory.mktemp("pack"), 'emblem = "sample",', 'emblem = "sample", issued = 2,')


class TestPowerRun(Conformance):
    title = MassEffect

    def pytest_generate_tests(self, metafunc):
        if "game" in metafunc.fixturenames:
            metafunc.parametrize("game", ["as written", "in hand"], indirect=True)

    @pytest.fixture
    def game(self, request, in_hand):
        return in_hand if request.param == "in hand" else power_run(2)

    @classmethod
    def _loaded(cls, players):
        return power_run(players)


def figures(state):
    """Besides the usual ones: each thing's carrier, or its hex and what became of it, and each objective's step."""
    table, found = internal.world(state), test_log_accounts.figures(state)
    for thing, (holder, cell) in zip(table.mission.things, table.cargo, strict=True):
        if (holder, cell) != (LYING, thing.home):
            fate = {LYING: "lying", DELIVERED: "delivered", DESTROYED: "destroyed"}.get(holder)
            found[thing.name, "place"] = (fate, table.land.names[cell]) if fate else table.mates[holder].sheet.name
        else:
            found[thing.name, "place"] = 0
    steps = zip(table.mission.objectives, table.stages, strict=True)
    return found | {(objective.role, "step"): stage[0] for objective, stage in steps}


def read(text, books):
    thing = "the (Reactor core|Vaccine)"
    if found := re.fullmatch(rf"(\w+) picks up {thing} at \w+\.", text):
        books[found[2], "place"] = found[1]
    elif found := re.fullmatch(rf"(\w+) hands {thing} to (\w+) at \w+\.", text):
        assert books[found[2], "place"] == found[1]
        books[found[2], "place"] = found[3]
    elif found := re.fullmatch(rf"(\w+) (drops|puts down|delivers) {thing} at (\w+)\.(.*destroyed\.)?", text):
        assert books[found[3], "place"] == found[1]
        fate = "destroyed" if found[5] else "delivered" if found[2] == "delivers" else "lying"
        books[found[3], "place"] = (fate, found[4])
    elif found := re.match(r"Step (\d) of \d of the (\w+) objective is done", text):
        test_log_accounts.add(books, (found[2].lower(), "step"), 1, found[1])
    else:
        test_log_accounts.read(text, books)


def test_the_log_accounts_for_the_things_and_the_steps():
    changed = set().union(*(account_for_a_game(power_run(), read, figures, seed) for seed in range(4)))
    assert {"place", "step", "health", "readiness"} <= {what for _, what in changed}


def test_each_hint_on_the_way_has_a_reason_and_those_about_things_name_them():
    game, bot, reasons = power_run(), startable.bot("greedy", seed=1), []
    state = game.new(seed=1)
    while not state.over:
        view, legal, action = internal.view(state, 0), state.legal(0), bot.choose(state, 0)
        reasons.append(internal.artist(game).hint_reason(view, legal, [action], ["Ann"]))
        state.apply(0, action)
    assert all(reasons)
    assert "Pick up the Reactor core at l5: the objective needs it." in reasons
    assert any(reason.endswith("it delivers the Reactor core.") for reason in reasons)


def test_built_in_missions_get_no_new_action_from_the_pack():
    packed, plain = startable.load("masseffect", pack=PACK), startable.load("masseffect")
    assert packed.actions == plain.actions
    assert {"hand over", "put down"} <= set(power_run().actions) - set(plain.actions)


@pytest.mark.parametrize(
    ("changes", "problem"),
    [
        (('cargo = "core", then', 'cargo = "cor", then'), "kind of cargo in this mission.*core"),
        (('cargo = "core", then', 'cargo = "core", count = 2, then'), "deliver 2, but the mission has 1 such"),
        (("AD AD", "A. A."), "no drop-off, D, or exit, X"),
        (('areas = "d", heavy', 'areas = "b", heavy'), "area B has no thing to carry"),
        (('areas = "c", pick_up', 'areas = "d", pick_up'), "are already Reactor core"),
        (('areas = "d", heavy', 'areas = "d", to = "b", heavy'), "those areas have no drop-off"),
        (('areas = "d", heavy', 'areas = "d", to = "q", heavy'), "no area Q"),
        (('areas = "d", heavy', 'areas = "d", one_each = true, heavy'), "only one of these"),
        (("heavy = true", "issued = 3", "fragile = true", "issued = 2"), "that makes 5 in hand"),
        (("secondary =", 'cargo.key = { name = "Key" }\nsecondary ='), "none of these. Give it `areas`"),
        (("B+ D+", "B. D.", "Dm", "D.", "Ds", "D."), "keep the squad from l5"),
        (('[{ goal = "hack", areas = "c" }', '[{ goal = "hack", then = true }'), "no task comes before"),
        (('[{ goal = "hack", areas = "c" }', '[{ goal = "hack", cargo = "core" }'), "only carry and deliver"),
        (('goal = "carry", cargo = "core"', 'goal = "carry", then = true'), "only an objective has steps"),
        (("count = 2 }", 'count = 1 }, { goal = "loot", then = true }'), "For 1 more, write 2"),
    ],
)
def test_a_mistake_is_refused_with_its_cause(tmp_path, changes, problem):
    with pytest.raises(startable.BadInput, match=problem):
        edited(tmp_path, *changes)
