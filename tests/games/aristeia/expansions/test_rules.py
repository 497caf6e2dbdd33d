"""Each thing that an expansion can say, in a small position."""

import pytest

from startable.engine import internal
from startable.games.aristeia.rules import dome
from startable.games.aristeia.rules.scenario import OPEN
from tests.games.aristeia.expansions.wildcards import NO, charge, place_of, position, tokens, told
from tests.games.aristeia.positions import (
    arena,
    asked,
    decline,
    do,
    each_team,
    fighter,
    legal,
    name,
    nouns,
    roll,
    within,
)


def card(effects, more="", when="turn"):
    return f'tactics.x = {{ name = "X", when = "{when}", effects = [{effects}]{more} }}'


def thrown(state, side):
    return sorted(die["id"] for die in arena(state)["roll"][side]["dice"])


def damage(state, key):
    return fighter(state, key)["damage"]


# Auras


@pytest.mark.parametrize(("magpie", "extra"), [((-2, 8), ["black"]), ((-1, 8), ["black"]), ((0, 8), [])])
def test_an_aura_adds_to_the_rolls_of_allies_in_its_range(magpie, extra):
    state = position("mushashi", mushashi=(-4, 8), hexx3r=(-3, 8), magpie=magpie)
    lines = told(state, "attack hexx3r")
    assert thrown(state, "second") == sorted(["blue", "yellow", *extra])
    assert thrown(state, "first") == ["blue", "orange", "red"]
    assert any("Lookout gives 1 black die." in line for line in lines) == bool(extra)


def test_an_aura_that_begins_at_range_1_leaves_out_its_holder():
    state = do(position("mushashi", mushashi=(-4, 8), magpie=(-3, 8)), "attack magpie")
    assert thrown(state, "second") == ["green", "yellow"]


@pytest.mark.parametrize("who", ['who = "enemies", range = 1', 'who = "target"'])
def test_a_skill_takes_dice_from_an_enemy_as_far_as_it_has_them(who):
    effect = f'{{ do = "remove-dice", {who}, dice = "2 red" }}'
    text = f'characters.hexx3r.skills.glare = {{ name = "Glare", when = "before-roll", effects = [{effect}] }}'
    state = position("mushashi", text=text, mushashi=(-4, 8), hexx3r=(-3, 8))
    assert any("Glare takes away 1 red die." in line for line in told(state, "attack hexx3r"))
    assert thrown(state, "first") == ["blue", "orange"]


# The end of an activation


@pytest.mark.parametrize(("mushashi", "hurt"), [((-4, 8), 1), ((-5, 8), 0)])
def test_a_skill_strikes_an_enemy_that_ends_its_activation_in_range(mushashi, hurt):
    state = position("mushashi", mushashi=mushashi, magpie=(-3, 8))
    assert ("Peck hits Mushashi for 1." in told(state, "end")) == bool(hurt)
    assert damage(state, "mushashi") == hurt


def test_it_spares_allies_and_its_own_character():
    for active in ("magpie", "hexx3r"):
        state = do(position(active, magpie=(-3, 8), hexx3r=(-4, 8), mushashi=(-2, 8)), "end")
        assert [damage(state, key) for key in ("magpie", "hexx3r", "mushashi")] == [0, 0, 0]


def test_a_tactic_can_be_played_as_an_activation_ends():
    state = do(position(cinder=(-4, 8), hands=(("dig-in",), ()), turn=1, site="4"), "end")
    assert (asked(state), legal(state)) == (("window", 0), ["play dig-in", "skip"])


# States


def test_a_state_lends_its_skill_for_two_activations_and_forbids_healing():
    state = position("parvati", parvati=(-4, 8), marked={"parvati": "gashed"}, hands=(("first-aid",), ()), turn=1)
    assert "Gashed hits Parvati for 1." in told(state, "end")
    assert (damage(decline(state), "parvati"), fighter(state, "parvati")["blue_states"]) == (1, ["gashed"])
    hurt = {"parvati": (-4, 8), "damage": {"parvati": 1}, "hands": (("first-aid",), ())}
    assert "play first-aid" in legal(position("parvati", **hurt))
    assert "play first-aid" not in legal(position("parvati", marked={"parvati": "gashed"}, **hurt))


def test_a_states_damage_is_nobodys_deed_and_cannot_be_guarded():
    state = position("hexx3r", hexx3r=(-4, 8), maximus=(-3, 8), marked={"hexx3r": "gashed"}, turn=1)
    assert damage(do(state, "end"), "hexx3r") == 1


def test_a_state_for_one_activation_forbids_attacks_and_then_goes():
    state = position("mushashi", mushashi=(-4, 8), hexx3r=(-3, 8), marked={"mushashi": "jammed"}, turn=1)
    assert legal(state) == ["move", "end"]
    assert "Mushashi loses the State Jammed." in told(state, "end")


def test_a_state_that_stays_changes_figures_and_dice_until_it_is_cleansed():
    state = position("hexx3r", hexx3r=(-3, 8), marked={"hexx3r": "rattled"}, turn=1)
    assert fighter(do(state, "end"), "hexx3r")["states"] == ["rattled"]
    state = position("mushashi", mushashi=(-4, 8), hexx3r=(-3, 8), marked={"hexx3r": "rattled"})
    assert internal.world(state).fighters[7].initiative() == 5 - 1
    assert thrown(do(state, "attack hexx3r"), "second") == ["yellow"]


def test_a_state_changes_speed_and_energy_and_forbids_switches():
    text = 'states.slow = { name = "Slow", speed = -1, energy = 2, forbids = ["switches"] }'
    state = position("mushashi", text=text, mushashi=(-4, 8), hexx3r=(-3, 8), marked={"mushashi": "slow"})
    assert (arena(state)["action_points"], arena(do(state, "move"))["movement_points"]) == (5 + 2, [5 - 1])
    do(state, "attack hexx3r", dice="red -, orange B, blue B, blue -, yellow -")
    assert asked(state) == ("act", 0)


# Tokens


def test_an_action_is_aimed_at_a_hex_in_range_and_sight():
    state = position(cinder=(0, 0), lunah=(1, -1))
    assert told(state, "smoke") == ["Cinder uses Smoke pot, for 1 AP."]
    offered = nouns(state, "place")
    assert {name((0, 0)), name((1, -1)), name((-2, 2))} <= offered <= within((0, 0), 4)
    assert not {name((0, 2)), name((0, 3)), name((2, -2))} & offered  # a wall, behind it, and behind Lunah
    assert told(state, ("place", (-1, 1)))[-1] == f"Smoke pot puts Smoke on {name((-1, 1))}."
    assert tokens(state) == {name((-1, 1)): "smoke"}


@pytest.mark.parametrize(("smoke", "seen"), [((-4, 8), False), ((-6, 8), False), ((-2, 8), False), ((-4, 9), True)])
def test_smoke_blocks_sight_through_it_out_of_it_and_into_it(smoke, seen):
    state = position("lunah", lunah=(-6, 8), hexx3r=(-2, 8), lying=[("smoke", smoke, 1)])
    assert ("attack hexx3r" in legal(state)) == seen


def test_one_in_smoke_is_still_seen_from_beside_it_and_smoke_goes_with_the_round():
    state = position("mushashi", mushashi=(-4, 8), hexx3r=(-3, 8), lying=[("smoke", (-3, 8), 1), ("fire", (0, 0), 0)])
    assert "attack hexx3r" in legal(state)
    assert f"The Round ends, and Smoke goes from {name((-3, 8))}." in told(state, "end")
    assert [(token["id"], token["rounds"]) for token in arena(state)["tokens"]] == [("fire", 1)]


def test_a_mine_stops_and_hurts_an_enemy_once_and_lets_allies_by():
    mine = [("mine", (-4, 9), 0)]
    state = do(position("wild-bill", wild_bill=(-5, 9), lying=mine), "move")
    assert told(state.copy(), ("walk", (-3, 9))) == [f"Wild Bill walks 3 hexes to {name((-3, 9))}."]  # round it
    assert f"Wild Bill sets off Mine on {name((-4, 9))}." in told(state, ("walk", (-4, 9)))
    assert (damage(state, "wild-bill"), tokens(state)) == (2, {})
    state = do(position("lunah", lunah=(-5, 9), lying=mine), "move", ("walk", (-4, 9)))
    assert (damage(state, "lunah"), len(tokens(state))) == (0, 1)


def test_a_push_onto_a_mine_can_knock_out_and_goes_no_further():
    state = position(cinder=(-6, 8), hexx3r=(-4, 8), lying=[("mine", (-3, 8), 0)], damage={"hexx3r": 1})
    roll(state, "attack hexx3r", "switch kick", dice="orange -, orange -, yellow !, blue -, yellow -")
    assert (fighter(state, "hexx3r")["place"], each_team(state, "frags")) == ("infirmary", [1, 0])


def test_fire_covers_seven_hexes_and_burns_whoever_ends_an_activation_there():
    state = do(position(cinder=(0, 4), hands=(("firebomb",), ())), "play firebomb", ("place", (-1, 7)))
    assert set(tokens(state)) == within((-1, 7), 1)
    state = position("lunah", lunah=(-4, 8), lying=[("fire", (-4, 8), 0)], turn=1)
    assert damage(state, "lunah") == 0
    assert damage(do(state, "end"), "lunah") == 1


def test_a_barrier_shuts_its_hex_and_stays_out_of_zones():
    state = position(cinder=(-2, 8), lunah=(-3, 8), hands=(("dig-in",), ()), turn=1)
    offered = nouns(do(state, "end", "play dig-in"), "place")
    assert name((-2, 9)) in offered
    assert not offered & (within((0, 7), 1) | {name((-3, 8))})
    state = do(position("lunah", lunah=(-5, 9), lying=[("barrier", (-4, 9), 1)]), "move")
    assert name((-4, 9)) not in nouns(state, "walk")


def test_a_token_beyond_the_most_takes_the_place_of_the_teams_oldest():
    mines = [("mine", (0, 0), 1), ("mine", (1, 0), 0), ("mine", (0, 1), 0)]
    state = do(position(cinder=(-4, 8), lying=mines), "mine", ("place", (-3, 8)))
    assert list(tokens(state)) == [name((0, 0)), name((0, 1)), name((-3, 8))]


def test_a_token_can_go_under_a_character():
    state = position(text=card('{ do = "place", token = "smoke" }'), cinder=(-4, 8), hands=(("x",), ()))
    assert tokens(do(state, "play x")) == {name((-4, 8)): "smoke"}
    assert "play x" not in legal(state)


# Pushes and placing

PUSH = card('{ do = "push", who = "target", amount = 2 }', ', target = "enemy", sight = false')


@pytest.mark.parametrize(
    ("cinder", "hexx3r", "others", "ends"),
    [
        ((-6, 8), (-5, 8), {}, (-3, 8)),
        ((-6, 8), (-5, 8), {"lunah": (-3, 8)}, (-4, 8)),
        ((-4, 7), (-4, 8), {}, (-4, 9)),  # the edge of the board
        ((0, -1), (0, 0), {}, (0, 1)),  # a wall
    ],
)
def test_a_push_goes_straight_away_until_something_is_in_the_way(cinder, hexx3r, others, ends):
    state = position(text=PUSH, cinder=cinder, hexx3r=hexx3r, hands=(("x",), ()), **others)
    assert place_of(do(state, "play x"), "hexx3r") == ends


def test_the_player_picks_between_two_hexes_that_are_equally_straight():
    state = do(position(text=PUSH, cinder=(-1, -1), hexx3r=(0, 0), hands=(("x",), ())), "play x")
    assert (asked(state), nouns(state, "place")) == (("push", 0), {name((1, 0)), name((0, 1))})


def test_a_drag_stops_beside_the_user():
    state = position("magpie", magpie=(-6, 8), lunah=(-4, 8))
    roll(state, "attack lunah", "switch reel", dice="red -, yellow !, green -, blue -")
    assert place_of(state, "lunah") == (-5, 8)


def test_a_blast_pushes_away_from_its_hex_and_clears_tokens():
    state = position(
        cinder=(-4, 6), hexx3r=(-5, 8), lunah=(-3, 8), lying=[("smoke", (-4, 9), 1)], hands=(("concussion",), ())
    )
    do(state, "play concussion", ("place", (-4, 8)))
    assert (place_of(state, "hexx3r"), place_of(state, "lunah"), tokens(state)) == ((-6, 8), (-2, 8), {})


def test_of_two_in_a_row_the_one_in_front_is_pushed_first():
    text = card('{ do = "push", who = "enemies" }')
    state = do(position(text=text, cinder=(-6, 8), hexx3r=(-5, 8), magpie=(-4, 8), hands=(("x",), ())), "play x")
    assert (place_of(state, "hexx3r"), place_of(state, "magpie")) == ((-4, 8), (-3, 8))


def test_placing_needs_no_path_sight_or_roll():
    state = do(position("magpie", magpie=(0, 1), lunah=(0, 0), hands=((), ("flit",))), "play flit")
    floor = internal.world(state).scenario.floor
    free = {at for at in within((0, 1), 3) if floor[dome.CELL_NAMED[at]] == OPEN} - {name((0, 1)), name((0, 0))}
    assert nouns(state, "place") == free
    assert told(state, ("place", (0, 3))) == [f"Flit places Magpie on {name((0, 3))}."]


@pytest.mark.parametrize(
    "effect", ['"displace", who = "target"', '"push", who = "target"', '"impose", who = "target", state = "taunted"']
)
def test_an_effect_for_each_success_does_nothing_without_one(effect):
    text = f"characters.cinder.actions.attack.switches.kick.effects = [{{ do = {effect}, each = true }}]"
    state = position(text=text, cinder=(-6, 8), hexx3r=(-4, 8))
    lines = told(state, "attack hexx3r", "switch kick", dice="orange -, orange -, yellow !, blue -, yellow -")
    assert (lines[-1], asked(state)) == ("Cinder has 0 successes: no damage.", ("act", 0))


# Counters


def test_counters_start_pay_for_an_action_and_grow_to_their_most():
    state = position(cinder=(-4, 8), turn=1)
    assert charge(state) == 1
    assert "Lay mine costs Cinder 1 Charge, which leaves 0." in told(state, "mine", ("place", (-3, 8)))
    assert "mine" not in legal(state)
    assert charge(do(state, "end")) == 1
    assert charge(do(position(cinder=(-4, 8), charge=4, turn=1), "end")) == 4


@pytest.mark.parametrize("held", [0, 1])
def test_a_switch_needs_its_counter(held):
    state = position(cinder=(-6, 8), hexx3r=(-4, 8), charge=held)
    do(state, "attack hexx3r", dice="orange -, orange -, yellow !, blue -, yellow -")
    assert ("switch spark" in legal(state)) == bool(held)


def test_an_amount_counts_for_each_counter_and_the_infirmary_resets_them():
    state = position(cinder=(-4, 8), wild_bill=(-3, 8), charge=3, hands=(("overload",), ()))
    assert (damage(do(state, "play overload"), "wild-bill"), charge(state)) == (3, 0)
    assert "play overload" not in legal(
        position(cinder=(-4, 8), wild_bill=(-3, 8), charge=0, hands=(("overload",), ()))
    )
    state = position(cinder=(-4, 8), magpie=(-3, 8), charge=2, damage={"cinder": 3}, turn=1)
    assert "Cinder is back to 1 Charge, in the Infirmary." in told(state, "end")
    assert charge(state) == 1


# Forced discards and answers


def robbed(hand, play):
    return do(position("magpie", magpie=(-4, 8), hands=(hand, (play,))), f"play {play}")


def test_the_victim_picks_its_discards_and_is_asked_even_with_no_choice():
    state = robbed(("sprint", "brace", "shock"), "shakedown")
    assert (asked(state), nouns(state, "card")) == (("forced-discard", 0), {"sprint", "brace", "shock"})
    assert told(state, "card brace", "card shock")[0] == "Shakedown makes P1 discard Brace."
    assert (state.view(0)["own"]["hand"], asked(state)) == (["sprint"], ("act", 1))
    assert legal(robbed(("sprint",), "shakedown")) == ["card sprint"]
    assert "play shakedown" not in legal(position("magpie", magpie=(-4, 8), hands=((), ("shakedown",))))


def test_a_discard_by_lot_shows_only_the_card_that_goes():
    state = robbed(("sprint", "brace", "shock"), "light-fingers")
    [lost], kept = each_team(state, "discards")[0], state.view(0)["own"]["hand"]
    assert sorted([lost, *kept]) == ["brace", "shock", "sprint"]
    assert not any(each in str(state.view(1)) for each in kept)


def sprinting(hands, text=""):
    return do(position("lunah", text=text, lunah=(-4, 8), hands=hands), "play sprint")


def test_a_cancelled_tactic_is_spent_and_does_nothing():
    state = sprinting((("sprint",), ("objection",)))
    assert (asked(state), arena(state)["movement_points"]) == (("window", 1), [])
    assert arena(do(state.copy(), "skip"))["movement_points"]
    assert told(state, "play objection")[-1] == "Objection cancels Sprint, which does nothing."
    assert (asked(state), arena(state)["movement_points"]) == (("act", 0), [])
    assert each_team(state, "discards") == [["sprint"], ["objection"]]


def test_a_cancel_can_be_cancelled_and_the_first_card_answered_again():
    state = do(sprinting((("sprint", "no"), ("objection", "no")), NO), "play objection", "play no", "skip")
    assert (asked(state), legal(state)) == (("window", 1), ["play no", "skip"])
    assert arena(do(state.copy(), "skip"))["movement_points"]
    assert not arena(do(state, "play no"))["movement_points"]


@pytest.mark.parametrize(("answer", "dice"), [("skip", 3), ("play objection", 2)])
def test_a_tactic_in_a_roll_can_be_cancelled(answer, dice):
    state = position("wild-bill", wild_bill=(-4, 8), lunah=(-3, 8), hands=(("brace",), ("objection",)))
    do(state, "basic lunah")
    while "play brace" not in legal(state):
        do(state, "skip")
    assert len(thrown(decline(do(state, "play brace", answer)), "second")) == dice


def test_the_chance_to_answer_says_nothing_about_the_hand():
    holding, bluffing = (sprinting((("sprint",), (held,))) for held in ("objection", "flit"))
    assert (legal(holding), legal(bluffing)) == (["play objection", "skip"], ["skip"])
    assert holding.view(0) == bluffing.view(0)
    assert told(holding, "skip") == told(bluffing, "skip")


@pytest.mark.parametrize(("magpie", "offered"), [((-2, 8), True), ((0, 8), False), (dome.INFIRMARY, False)])
def test_an_answer_can_need_its_own_character_nearby(magpie, offered):
    text = 'tactics.objection.own = true\ntactics.objection.range = "1-2"'
    state = position(
        "lunah", text=text, lunah=(-4, 8), magpie=magpie, partner="hexx3r", hands=(("sprint",), ("objection",))
    )
    assert ("play objection" in legal(do(state, "play sprint"))) == offered
