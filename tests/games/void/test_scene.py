import re

from startable.engine import internal
from startable.engine.scene import Company
from startable.games.void.rules import grid
from startable.games.void.scene import choices, prompts
from startable.games.void.scene.context import SceneContext
from startable.kit.drawing.phrases import CLICK, CLICK_CAPITAL
from tests.games.void.positions import explorer, pass_turn, play, position


def context_of(state):
    rules = internal.rules(state.game)
    return SceneContext(rules.box, rules.view(internal.world(state), 0), state.legal(0))


def scene(state):
    game = state.game
    return internal.artist(game).scene(internal.view(state, 0), state.legal(0), Company(["Me", "Rival"]))


def end_button(state):
    """Its warning, and whether it stands out."""
    *_, (choice, likely) = prompts.buttons(context_of(state))
    return choice.warning, likely


def menu(state, cell):
    ctx = context_of(state)
    return choices.nearby_choices(ctx, choices.distant_state(ctx))[grid.cell_named(cell)]


def test_a_far_card_offers_the_whole_walk_with_its_cost_and_avoids_pits():
    state = position("b2", 9, up={"b3": "pit", "b4": "cross", "c2": "bend nw", "c3": "straight", "c4": "bend sw"})
    (walk,) = menu(state, "b4")
    assert (walk.note, walk.warning) == ("4 energy", "")
    assert explorer(play(state, *walk.actions)) == ("b4", 5)


def test_a_walk_takes_the_free_steps_first():
    state = position("b2", 0, up={"b3": "cross", "b4": "cross", "b5": "cross"}, artifact="boots", roll=(5, 5))
    assert menu(state, "b5")[0].actions == ("free advance b3", "free advance b4", "advance b5")


def test_an_unavailable_action_says_why():
    state = position("b2", 2, up={"b3": "straight ew", "f6": "cross"}, rivals=["c2"])
    reasons = [(c.label, c.note, c.actions) for c in (menu(state, cell)[0] for cell in ("b3", "c2", "a2"))]
    assert reasons == [
        ("Advance", "the paths do not meet", ()),
        ("Advance", "another pawn is there", ()),
        ("Discover", "needs 3 energy, and you have 2", ()),
    ]
    drawn = scene(state)
    assert "Advance: no open path leads there." in drawn.board["f6"]
    assert "f6" not in drawn.menus


def test_slips_carry_a_warning():
    assert "last energy" in menu(position("b2", 1, up={"b3": "cross"}), "b3")[0].warning
    assert "pit" in menu(position("b2", up={"b3": "pit"}), "b3")[0].warning
    assert "drain" in menu(play(position("b2", 11, hidden={"b3": "cloud"}), "survey b3"), "b3")[0].warning
    assert "no path to it" in menu(position("b2", up={"b2": "straight ew"}), "b3")[0].warning
    assert "win" in end_button(position("d3", 1))[0]
    assert "waste" in end_button(position("b2", 14))[0]


def test_no_warning_betrays_an_unknown_card_or_spoils_the_winning_step():
    assert menu(position("b2", 9, hidden={"b3": "pit"}), "b3")[0].warning == ""
    assert menu(position("d3", 1), "d4")[0].warning == ""


def test_a_blind_discovery_shows_the_odds_from_the_cards_that_the_player_has_not_seen():
    # Of 74 cards, 3 are in the hand and 1 is under the pawn. Of the other 70, 5 are pits, 3 clouds and 6 mists.
    notes = [menu(position("b2", energy), "b3")[0].note for energy in (10, 9, 6)]
    assert notes == [f"3 energy; {risk}% risk of going outside, by the unseen cards" for risk in (7, 11, 20)]
    assert "4% risk" in menu(position("b2", 10, hand=("pit", "pit", "tee")), "b3")[0].note
    assert menu(position("outside", 10), "a1")[0].note == "3 energy"


def test_a_card_that_a_rival_laid_has_no_odds():
    state = pass_turn(pass_turn(position("b2", 10)), "b3")
    assert menu(state, "b3")[0].note == "3 energy; a rival laid it"


def test_ending_the_actions_stands_out_only_when_the_pawn_cannot_go_on():
    assert [end_button(position("b2", energy)) for energy in (4, 3)] == [("", False), ("", True)]
    assert end_button(position("outside", 3)) == ("", False)


def test_the_headline_names_the_next_step():
    def nudge(*where, **more):
        return scene(position(*where, **more)).headline.partition(". ")[2]

    assert nudge("outside").startswith("To start for the centre, discover a1 for 3")
    assert nudge("outside", up={"a1": "bend ne"}).startswith("Bore a1")
    assert nudge("outside", up={"a1": "bend sw"}).endswith(f"{CLICK} a1 to walk in.")
    assert nudge("outside", up={"a1": "pit"}).startswith("A pit at a1 keeps you out.")
    assert nudge("b2", 3).endswith("end your actions.")
    assert nudge("a1", 9).endswith("a2 or b1 to discover it, for 3.")
    assert nudge("a1", 9, up={"a1": "straight ns"}).endswith(f"{CLICK_CAPITAL} a2 to discover it, for 3.")
    assert nudge("a1", 9, up={"a2": "cross"}).endswith("a lit square to walk or discover.")
    assert nudge("d3", 1).endswith("win!")
    assert "you are outside" in scene(play(position("b2", 1, up={"b3": "cross"}), "advance b3")).headline


def test_a_card_shows_the_cost_of_a_click_and_marks_a_catch():
    board = scene(position("b2", 9, up={"b3": "cross", "b4": "cross", "a2": "pit"})).board
    tags = {cell: re.findall(r">([^<]+)</text>", board[cell]) for cell in ("b4", "c2", "a2", "g1")}
    assert tags == {"b4": ["2"], "c2": ["3"], "a2": ["1!"], "g1": []}


def test_a_known_trap_is_marked_even_if_it_can_be_survived_and_a_card_behind_a_wall_is_not_lit():
    state = play(position("b2", 15, up={"b2": "straight ns"}, hidden={"b3": "cloud"}), "survey b3")
    assert menu(state, "b3")[0].warning == "This will drain 6 more energy."
    drawn = scene(state)
    assert [re.findall(r">([^<]+)</text>", drawn.board[cell]) for cell in ("b3", "c2")] == [["3!"], []]
    assert "discover c2" in drawn.menus["c2"]


def test_a_face_up_card_looks_dangerous_only_if_it_still_is():
    board = scene(position("b2", up={"b3": "cloud", "c2": "pit"})).board
    assert "#void-card-cloud-spent" in board["picture-b3"]
    assert "#void-card-pit-nesw" in board["picture-c2"]


def test_the_verdict_says_how_close_it_was():
    state = play(position("d3", 1, rivals=["f5"]), "advance d4")
    verdict = internal.artist(state.game).verdict(internal.view(state, None), ["Me", "Rival"])
    assert verdict.startswith("Me was first to the centre, in round 1. Rival was 3 steps away.")
