"""For each scenario, from the book: homes, deployment, the Bench, and choosing what scores."""

import pytest

from startable.engine import internal
from startable.games.aristeia.rules import dome
from startable.games.aristeia.rules.dome import BENCH
from startable.games.aristeia.rules.scenario import OPEN
from tests.games.aristeia.positions import (
    TEAMS,
    ZONES,
    arena,
    asked,
    do,
    each_team,
    fighter,
    game_of,
    legal,
    name,
    nouns,
    position,
    within,
    ziggurat,
)

ANY = ["1", "2", "3", "4", "5", "6"]
SETS = ["2+4+6", "1+3+5"]
INSIDE, BESIDE = 1, 2
MOVING_ZONES = ["assault", "scorched-earth", "carnage", "blitz"]
MOVING_ZIGGURATS = ["witch-land", "broken-land", "gates-of-fire"]
SEVEN = dict(zip([key.replace("-", "_") for key in TEAMS[0] + TEAMS[1]], ZONES.values(), strict=False))


def hexes(scenario, zones, radius):
    """The open hexes of zones written as digits, with c for the centre."""
    floor = internal.rules(game_of(scenario)).box.scenario.floor
    cells = set().union(*(within(ZONES["centre" if zone == "c" else zone], radius) for zone in zones))
    return {cell for cell in cells if floor[dome.CELL_NAMED[cell]] == OPEN}


def after_decks(scenario):
    """Seat 1, with Initiative 19 against 22, is the Underdog."""
    state = game_of(scenario).new(seed=0)
    while asked(state)[0] == "keep":
        do(state, legal(state)[0])
    return state


@pytest.mark.parametrize(
    ("scenario", "homes", "choices", "underdog", "rival", "radius", "site"),
    [
        ("assault", ANY, ["home 2"], "2", "5", BESIDE, "centre"),
        ("conquest", ["3", "6"], ["home 6"], "6", "3", BESIDE, None),
        ("king-of-the-hill", ["1+2+6", "3+4+5"], ["home 1+2+6"], "126", "345", BESIDE, "centre"),
        ("scorched-earth", ANY, ["home 4"], "4", "1", BESIDE, "centre"),
        ("blitz", ANY, ["home 3"], "3", "6", INSIDE, "centre"),
        ("carnage", ANY, ["home 5"], "5", "2", INSIDE, "centre"),
        ("capture-the-flag", ANY, ["home 1"], "12356", "23456", INSIDE, None),
        ("human-target", ANY, ["home 1", ("place", (1, 0))], "23456", "12356", INSIDE, None),
        ("hunter-and-prey", ["1+4", "2+5", "3+6"], ["home 1+4", "home 3+6"], "14", "36", BESIDE, "centre"),
        ("witch-land", SETS, ["home 2+4+6", "ziggurat c"], "246", "135", INSIDE, "c"),
        ("frenzied-dance", [], [], "c123456", "c123456", INSIDE, None),
        ("broken-land", SETS, ["home 1+3+5", "ziggurat a"], "135", "246", INSIDE, "a"),
        ("gates-of-fire", SETS, ["home 2+4+6", "ziggurat f"], "246", "135", INSIDE, "f"),
    ],
)
def test_deployment(scenario, homes, choices, underdog, rival, radius, site):
    state = after_decks(scenario)
    assert (state.to_act, nouns(state, "home")) == ([1], set(homes))
    do(state, *choices)
    assert asked(state) == ("deployer", 1)
    assert do(state.copy(), "first").to_act == [1]
    assert nouns(do(state.copy(), "first", "deploy maximus"), "place") == hexes(scenario, underdog, radius)
    assert nouns(do(state, "second", "deploy gata"), "place") == hexes(scenario, rival, radius)
    order = []
    while asked(state)[0] in ("deploy", "enter"):
        order += state.to_act if asked(state)[0] == "enter" else []
        do(state, legal(state)[0])
    assert order == [0, 1] * 4
    assert (asked(state)[0], arena(state)["site"]) == ("plan", site)


def test_markers_are_placed_with_the_homes():
    assert sorted(arena(do(after_decks("scorched-earth"), "home 2"))["scorched"]) == ["2", "5"]
    assert each_team(do(after_decks("capture-the-flag"), "home 2"), "flag") == ["5", "2"]
    state = do(after_decks("human-target"), "home 2")
    assert (asked(state), nouns(state, "place")) == (("counter", 1), within((0, 0), 1))


def test_in_hunter_and_prey_the_rival_picks_another_pair_and_a_zone_takes_two():
    state = do(after_decks("hunter-and-prey"), "home 1+4")
    assert state.legal(0) == ["home 2+5", "home 3+6"]
    do(state, "home 3+6", "first", "deploy maximus", ("place", (0, 7)), "deploy gata", ("place", (7, 0)))
    do(state, "deploy hexx3r", ("place", (0, 9)), "deploy lunah", ("place", (-7, 0)), "deploy wild-bill")
    assert nouns(state, "place") == hexes("hunter-and-prey", "4", BESIDE)


@pytest.mark.parametrize(
    ("scenario", "homes", "site", "zones", "radius"),
    [
        ("assault", ([1], [4]), "2", "c13456", INSIDE),
        ("conquest", ([3], [6]), None, "36", BESIDE),
        ("king-of-the-hill", ([1, 2, 6], [3, 4, 5]), "centre", "123456", INSIDE),
        ("scorched-earth", ([1], [4]), "3", "c12456", INSIDE),
        ("blitz", ([1], [4]), "1", "c23456", INSIDE),
        ("carnage", ([1], [4]), "centre", "123456", INSIDE),
        ("capture-the-flag", ([1], [4]), None, "c12356", INSIDE),
        ("human-target", ([1], [4]), None, "23456", INSIDE),
        ("hunter-and-prey", ([1, 4], [2, 5]), "centre", "123456", INSIDE),
        ("witch-land", ([2, 4, 6], [1, 3, 5]), "a", "246", INSIDE),
        ("frenzied-dance", ([], []), None, "c123456", INSIDE),
        ("broken-land", ([2, 4, 6], [1, 3, 5]), "a", "c123456", INSIDE),
        ("gates-of-fire", ([1, 3, 5], [2, 4, 6]), "a", "135", INSIDE),
    ],
)
def test_the_bench(scenario, homes, site, zones, radius):
    state = position(scenario, mushashi=BENCH, homes=homes, site=site)
    assert nouns(state, "place") == hexes(scenario, zones, radius)


def end_with_a_new_site_due(scenario, **places):
    """Blitz chooses between Turns, and the others between Rounds."""
    return do(position(scenario, turn=2 if scenario == "blitz" else 4, **places), "end")


@pytest.mark.parametrize("scenario", MOVING_ZONES)
def test_after_points_the_underdog_picks_an_empty_zone(scenario):
    state = end_with_a_new_site_due(scenario, mushashi=(0, 0), hexx3r=(7, 0), gata=(0, 9), underdog=0)
    assert (asked(state), nouns(state, "zone")) == (("site", 1), {"1", "2", "3", "4", "5"})
    assert arena(do(state, "zone 3"))["site"] == "3"


@pytest.mark.parametrize("scenario", [*MOVING_ZONES, "witch-land", "gates-of-fire"])
def test_without_points_the_site_stays(scenario):
    state = end_with_a_new_site_due(scenario, mushashi=(0, 7), lunah=(0, 8))
    assert asked(state)[0] != "site"
    assert arena(state)["site"] == ("centre" if scenario in MOVING_ZONES else "a")


@pytest.mark.parametrize("scenario", ["king-of-the-hill", "hunter-and-prey"])
def test_the_hill_never_moves(scenario):
    state = do(position(scenario, mushashi=(0, 0)), "end")
    assert (asked(state)[0], arena(state)["site"]) == ("plan", "centre")


@pytest.mark.parametrize("scenario", MOVING_ZONES)
def test_with_every_zone_occupied_the_underdog_clears_one(scenario):
    state = end_with_a_new_site_due(scenario, partner="maximus", **SEVEN)
    assert nouns(state, "zone") == set(ZONES) - ({"centre"} if scenario == "scorched-earth" else set())
    do(state, "zone 1")
    assert asked(state) == ("evict", 1)
    assert nouns(state, "place") == hexes(scenario, "1", BESIDE) - within((0, 7), 1)
    assert fighter(do(state, ("place", (0, 9))), "gata")["place"] == name((0, 9))


def test_a_scorched_zone_is_never_chosen_and_an_empty_one_is_not_scorched():
    def scorch(table, index):
        table.scorched = [1, 4, 0]

    places = {"mushashi": (-7, 7), "gata": (-7, 0), "lunah": (7, -7), "parvati": (7, 0)}
    state = do(position("scorched-earth", site="2", arrange=scorch, **places), "end")
    assert nouns(state, "zone") == {"3", "5", "6"}
    assert arena(do(position("scorched-earth", mushashi=(0, 7)), "end"))["scorched"] == []


def test_in_carnage_a_frag_alone_moves_the_zone():
    state = position("carnage", mushashi=(0, 7), marked={"mushashi": ["poisoned"] * 4})
    assert nouns(do(state, "end"), "zone") == set(ZONES)


def test_blitz_picks_the_first_zone_of_a_round_after_planning():
    state = do(position("blitz", mushashi=(0, 0)), "end")
    while asked(state)[0] == "plan":
        do(state, legal(state)[0])
    assert (asked(state), each_team(state, "revealed")) == (("site", 1), [[], []])


@pytest.mark.parametrize("scenario", MOVING_ZIGGURATS)
def test_after_points_the_underdog_picks_an_empty_ziggurat_or_clears_one_into_the_centre(scenario):
    state = do(position(scenario, mushashi=ziggurat("a")[0], hexx3r=ziggurat("d")[2]), "end")
    assert (asked(state), nouns(state, "ziggurat")) == (("site", 1), set("bcef"))
    everywhere = {key: ziggurat(letter)[0] for key, letter in zip(SEVEN, "abcdef", strict=False)}
    state = do(position(scenario, hexx3r=(0, 0), **everywhere), "end")
    assert nouns(state, "ziggurat") == set("bcdef" if scenario == "gates-of-fire" else "abcdef")
    assert nouns(do(state, "ziggurat b"), "place") == within((0, 0), 1) - {name((0, 0))}


def test_broken_land_always_moves_and_gates_of_fire_scorches_even_an_empty_ziggurat():
    assert nouns(do(position("broken-land", mushashi=(0, 0)), "end"), "ziggurat") == set("abcdef")
    assert arena(do(position("gates-of-fire", mushashi=(0, 0)), "end"))["scorched"] == ["a"]


def test_a_ziggurat_blocks_neither_walking_nor_sight_and_gives_no_cover():
    state = position("witch-land", mushashi=(3, 1), eight_ball=(2, 4))
    assert name((3, 2)) in nouns(do(state, "move"), "walk")
    assert not arena(do(state, "basic eight-ball"))["roll"]["covered"]
