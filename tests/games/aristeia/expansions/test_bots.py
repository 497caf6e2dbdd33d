"""Greedy and search use an expansion's pieces where they plainly pay, and not where they plainly do not."""

import pytest

import startable
from tests.games.aristeia.expansions.wildcards import NO, place_of, position, tokens
from tests.games.aristeia.positions import arena, do, each_team, fighter, legal, name, within

pytestmark = pytest.mark.parametrize("bot", ["greedy", "search:iterations=32"])
ROOTED = "characters.cinder.speed = 0\ncharacters.magpie.speed = 0\n"
CENTRE = within((0, 0), 1)


def choice(bot, state):
    return startable.bot(bot, seed=1).choose(state, state.to_act[0])


def activation(bot, state):
    """Plays until the activation is over, and returns the actions."""
    active, player, taken = arena(state)["active"], startable.bot(bot, seed=1), []
    while arena(state)["active"] == active:
        taken.append(player.choose(state, state.to_act[0]))
        do(state, taken[-1])
    return taken


def test_it_stands_in_the_zone_but_not_beside_the_one_who_pecks(bot):
    text = "characters.lunah.energy = 2"
    state = position("lunah", text=text, lunah=(-2, 2), magpie=(0, -1), turn=1)
    activation(bot, state)
    assert fighter(state, "lunah")["place"] in CENTRE - within((0, -1), 1)


@pytest.mark.parametrize("token", ["mine", "fire"])
def test_it_takes_the_one_hex_of_the_zone_that_does_no_harm(bot, token):
    harmful = [(token, at, 1) for at in [(0, 0), (1, -1), (-1, 1), (0, 1), (-1, 0), (0, -1)]]
    state = position("lunah", lunah=(2, 0), lying=harmful, turn=1)
    activation(bot, state)
    assert (place_of(state, "lunah"), fighter(state, "lunah")["damage"]) == ((1, 0), 0)


def test_it_ends_within_its_allys_aura_when_a_fight_is_near(bot):
    text = "characters.hexx3r.energy = 2\ncharacters.magpie.skills.lookout.effects.0.dice = '3 black'"
    state = position("hexx3r", text=text, hexx3r=(-2, 2), magpie=(3, -3), lunah=(-5, 3), turn=1)
    activation(bot, state)
    assert place_of(state, "hexx3r") == (1, -1)


def test_it_hides_an_ally_from_a_sniper_with_smoke_but_never_blinds_its_own(bot):
    places = {"cinder": (-5, 6), "charge": 0, "turn": 1, "site": "4", "text": ROOTED + "characters.cinder.energy = 1"}
    state = position(parvati=(-6, 8), wild_bill=(-1, 8), damage={"parvati": 2}, marked={"parvati": "jammed"}, **places)
    activation(bot, state)
    assert set(tokens(state)) & {name((q, 8)) for q in range(-6, 0)}
    state = position(lunah=(-6, 8), maximus=(-1, 8), damage={"maximus": 6}, **places)
    assert "smoke" not in activation(bot, state)


def test_it_throws_fire_on_enemies_and_not_on_allies(bot):
    hand = {
        "text": ROOTED + "characters.cinder.actions.smoke.cost = 9",
        "hands": (("firebomb",), ()),
        "turn": 1,
        "charge": 0,
    }
    state = position(cinder=(-4, 6), maximus=(-5, 8), wild_bill=(-6, 9), lunah=(-2, 8), site="4", **hand)
    activation(bot, state)
    burning = {at for at, token in tokens(state).items() if token == "fire"}
    assert {name((-5, 8)), name((-6, 9))} <= burning
    assert name((-2, 8)) not in burning


def test_it_lays_a_mine_where_the_enemy_must_go(bot):
    text = ROOTED + "characters.cinder.energy = 1"
    state = position(text=text, cinder=(-1, 2), maximus=(3, -3), hexx3r=(2, -3), charge=4, turn=1)
    activation(bot, state)
    assert [at in CENTRE for at, token in tokens(state).items() if token == "mine"] == [True]


def test_it_does_not_drag_an_enemy_into_the_zone(bot):
    text = "characters.magpie.energy = 3\ncharacters.magpie.skills.peck.range = 9"
    state = position("magpie", text=text, magpie=(-1, 1), lunah=(2, -2))
    do(state, "attack lunah", dice="red -, yellow !, green -, blue -")
    assert (legal(state), choice(bot, state)) == (["switch reel", "skip"], "skip")


def test_it_pushes_an_enemy_out_of_the_zone(bot):
    state = position(cinder=(-1, 1), hexx3r=(1, -1), charge=0)
    do(state, "attack hexx3r", dice="orange -, orange -, yellow !, blue -, yellow -")
    assert choice(bot, state) == "switch kick"


def test_it_is_placed_in_the_zone_when_it_cannot_walk_there_and_keeps_the_card_when_it_can(bot):
    state = position("magpie", text=ROOTED, magpie=(3, -3), hands=((), ("flit",)))
    activation(bot, state)
    assert fighter(state, "magpie")["place"] in CENTRE
    assert "play flit" not in activation(bot, position("magpie", magpie=(3, -3), hands=((), ("flit",))))


def test_it_spends_its_counters_on_enemies_and_not_on_allies(bot):
    hand = {"text": ROOTED, "cinder": (-2, 8), "charge": 4, "hands": (("overload",), ()), "turn": 1, "site": "4"}
    state = position(scenario="carnage", wild_bill=(-3, 8), **hand)
    assert "play overload" in activation(bot, state)
    assert each_team(state, "frags") == [1, 0]
    assert "play overload" not in activation(bot, position(scenario="carnage", lunah=(-3, 8), **hand))


def test_it_puts_a_harmful_state_on_an_enemy(bot):
    state = position("magpie", magpie=(-4, 8), mushashi=(-3, 8), site="4", turn=1)
    do(state, "attack mushashi", dice="red S!, yellow !, green -, blue -")
    assert choice(bot, state) == "switch barb"


def test_it_forces_discards_and_gives_up_its_weakest_card(bot):
    state = position("magpie", text=ROOTED, magpie=(-4, 8), hands=(("sprint", "overload", "brace"), ("shakedown",)))
    assert choice(bot, state) == "play shakedown"
    assert choice(bot, do(state, "play shakedown")) == "card overload"


@pytest.mark.parametrize(("play", "answer"), [("overload", "play objection"), ("sprint", "skip")])
def test_it_cancels_a_card_that_would_knock_out_and_saves_the_answer_from_an_idle_one(bot, play, answer):
    state = position(cinder=(0, 0), wild_bill=(1, 0), charge=4, hands=((play,), ("objection",)))
    assert choice(bot, do(state, f"play {play}")) == answer


def test_it_cancels_the_answer_to_a_card_that_matters(bot):
    state = position(text=NO, cinder=(0, 0), wild_bill=(1, 0), charge=4, hands=(("overload", "no"), ("objection",)))
    assert legal(do(state, "play overload", "play objection")) == ["play no", "skip"]
    assert choice(bot, state) == "play no"


def test_it_stands_a_barrier_in_the_way_of_an_enemy_that_has_yet_to_act(bot):
    state = position(cinder=(-1, 1), maximus=(2, -4), hands=(("dig-in",), ()), turn=1)
    assert choice(bot, do(state, "end")) == "skip"
    state = do(position(cinder=(0, 0), maximus=(3, -3), hands=(("dig-in",), ()), turn=1), "end")
    assert activation(bot, state)[0] == "play dig-in"
    assert set(tokens(state)) <= within((3, -3), 1) & within((0, 0), 2)
