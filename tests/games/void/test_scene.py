from startable.games.void.rules import grid
from startable.games.void.scene import choices
from startable.games.void.scene.outlook import Outlook
from tests.games.void.positions import explorer, play, position


def outlook(state):
    rules = state._game._rules
    return Outlook(rules.box, rules.view(state._world, 0), state.legal(0), ["Me", "Rival"])


def menu(state, cell):
    return tuple(choices.by_cell(outlook(state)).get(grid.cell_named(cell), ()))


def test_a_far_card_offers_the_whole_walk_with_its_cost_and_avoids_pits():
    state = position("b2", 9, up={"b3": "pit", "b4": "cross", "c2": "bend nw", "c3": "straight", "c4": "bend sw"})
    (walk,) = menu(state, "b4")
    assert (walk.note, walk.warning) == ("4 energy", "")
    assert explorer(play(state, *walk.actions)) == ("b4", 5)


def test_a_walk_takes_the_free_steps_first():
    state = position("b2", 0, up={"b3": "cross", "b4": "cross", "b5": "cross"}, artifact="boots", roll=(5, 5))
    assert menu(state, "b5")[0].actions == ("free advance b3", "free advance b4", "advance b5")


def test_an_unavailable_action_says_why():
    state = position("b2", 2, up={"b3": "straight ew"}, rivals=["c2"])
    reasons = [(c.label, c.note, c.actions) for c in (menu(state, cell)[0] for cell in ("b3", "c2", "a2"))]
    assert reasons == [
        ("Advance", "the paths do not meet", ()),
        ("Advance", "another pawn is there", ()),
        ("Discover", "needs 3 energy, and you have 2", ()),
    ]


def test_slips_carry_a_warning():
    assert "last energy" in menu(position("b2", 1, up={"b3": "cross"}), "b3")[0].warning
    assert "pit" in menu(position("b2", up={"b3": "pit"}), "b3")[0].warning
    assert "drain" in menu(play(position("b2", 11, hidden={"b3": "cloud"}), "survey b3"), "b3")[0].warning
    assert "win" in next(choices.buttons(outlook(position("d3", 1))))[0].warning


def test_no_warning_betrays_an_unknown_card_or_spoils_the_winning_step():
    assert menu(position("b2", 9, hidden={"b3": "pit"}), "b3")[0].warning == ""
    assert menu(position("d3", 1), "d4")[0].warning == ""
