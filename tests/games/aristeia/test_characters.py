"""Each character's actions, Switches and skills, each Tactic, and a character from a pack."""

import pytest

import startable
from startable.engine import internal
from startable.engine.state import State
from startable.games.aristeia.rules.dome import BENCH
from tests.games.aristeia.positions import (
    arena,
    asked,
    decline,
    do,
    each_team,
    fighter,
    game_of,
    legal,
    name,
    nouns,
    position,
    roll,
)
from tests.playing import play_out


def thrown(state, side):
    return sorted(die["id"] for die in arena(state)["roll"][side]["dice"])


def damage(state, *keys):
    return [fighter(state, key)["damage"] for key in keys]


def test_mushashi_displaces_himself_for_each_damage_and_attacks_again_only_once():
    state = position(mushashi=(0, 0), maximus=(1, 0))
    do(state, "attack maximus", "switch again", "skip", dice="red SS!, orange SB!, blue -, green -, blue -")
    do(state, ("place", (0, 1)), ("place", (1, 1)))
    do(state, "attack maximus", dice="red S!, orange SB!, blue -, green -, blue -")
    assert legal(state) == ["switch riposte", "skip"]
    assert (damage(decline(state), "maximus"), arena(state)["action_points"]) == ([3], 2)


def test_eight_ball_shoves_and_pulls_and_barrels_through():
    state = position(active="eight-ball", eight_ball=(0, 7), lunah=(1, 7), hands=((), ("barrel-through",)))
    do(state, "attack lunah", "skip", "skip", "switch shove", dice="orange SB!, blue -, green B, blue -")
    do(state, ("place", (2, 7)), "play barrel-through", ("place", (2, 6)))
    assert fighter(state, "lunah")["place"] == name((2, 6))
    do(state, "pull lunah", ("place", (-1, 7)), dice="orange S, blue -")
    assert (fighter(state, "lunah")["place"], arena(state)["action_points"]) == (name((-1, 7)), 0)


def test_gata_freeruns_over_any_neighbour_for_1_movement_point_each_time_and_no_roll():
    state = position(active="gata", gata=(0, 7), eight_ball=(1, 7), lunah=(3, 6), maximus=(1, 8))
    assert "scamper" not in legal(state)
    do(state, "move", "scamper")
    assert nouns(state, "place") == {name(place) for place in [(1, 6), (2, 6), (2, 7), (0, 8)]}
    do(state, ("place", (2, 7)), "scamper", ("place", (4, 5)))
    seen = arena(state)
    assert fighter(state, "gata")["place"] == name((4, 5))
    assert (seen["action_points"], seen["movement_points"], seen["roll"]) == (3, [3], None)


@pytest.mark.parametrize(("lunah", "marked"), [((2, 7), []), ((1, 7), ["silenced"]), ((1, 7), ["immobilized"])])
def test_freerun_needs_a_neighbour_and_neither_silenced_nor_immobilized(lunah, marked):
    state = position(active="gata", gata=(0, 7), lunah=lunah, marked={"gata": marked})
    internal.world(state).points_by_move = [2]
    assert "scamper" not in State(state.game, internal.world(state)).legal(0)


def test_a_skill_follows_only_the_first_freerun_so_it_cannot_pay_for_them_all(tmp_path):
    skill = '{ name = "Dash", when = "action-succeeds", effects = [{ do = "movement-points" }] }'
    (tmp_path / "dash.toml").write_text(f'game = "aristeia"\nformat = 2\ncharacters.gata.skills.dash = {skill}')
    state = position(game=game_of(pack=tmp_path / "dash.toml"), active="gata", gata=(0, 7), lunah=(1, 7))
    do(state, "move", "scamper", ("place", (2, 7)), "scamper", ("place", (0, 7)))
    assert sum(arena(state)["movement_points"]) == 5 - 2 + 1


def test_gata_dazzles_and_feints():
    state = position(active="gata", gata=(0, 0), eight_ball=(1, 0))
    roll(state, "dazzle eight-ball", dice="orange S, yellow -")
    assert fighter(state, "eight-ball")["states"] == ["dazzled"]
    state = position(active="eight-ball", gata=(0, 0), eight_ball=(1, 0))
    do(state, "attack gata", "switch feint", dice="orange S, blue -, blue -, black -, yellow S!!")
    assert damage(state, "gata", "eight-ball") == [0, 1]


@pytest.mark.parametrize(
    ("attacker", "target", "places", "defense"),
    [
        ("eight-ball", "gata", {"eight_ball": (0, 7), "gata": (2, 7)}, ["black", "blue"]),
        ("mushashi", "wild-bill", {"mushashi": (0, 7), "wild_bill": (2, 7)}, ["orange", "red"]),
        ("mushashi", "wild-bill", {"mushashi": (0, 7), "wild_bill": (1, 7)}, ["blue", "green"]),
        ("eight-ball", "lunah", {"eight_ball": (0, 0), "lunah": (0, -3)}, ["blue", "green", "orange"]),
        ("lunah", "eight-ball", {"lunah": (0, 0), "eight_ball": (0, -3)}, ["blue", "green"]),
    ],
)
def test_skills_change_the_defense_dice(attacker, target, places, defense):
    assert thrown(do(position(active=attacker, **places), f"basic {target}"), "second") == defense


def test_lunahs_own_cover_is_orange_when_she_attacks_too_and_her_attacker_keeps_its_cover():
    places = {"lunah": (0, -1), "eight_ball": (0, -3)}  # an obstacle lies between them
    state = do(position(active="lunah", **places), "basic eight-ball")
    assert (thrown(state, "first"), thrown(state, "second")) == (["orange", "orange"], ["blue", "green"])
    state = do(position(active="eight-ball", **places), "basic lunah")
    assert (thrown(state, "first"), thrown(state, "second")) == (["black", "orange"], ["blue", "green", "orange"])


def test_maximus_defends_with_a_block_and_two_specials_so_even_blanks_pay_for_a_taunt():
    state = do(position(mushashi=(0, 0), maximus=(1, 0)), "basic maximus", dice="orange S, green -, blue -")
    assert arena(state)["roll"]["second"]["symbols"] == ["B", "!", "!"]
    assert damage(do(state.copy(), "skip"), "maximus") == [0]
    do(state, "switch taunt")
    assert (damage(decline(state), "maximus"), fighter(state, "mushashi")["states"]) == ([1], ["taunted"])


def test_wild_bill_discards_once_a_roll_draws_and_shoots_another():
    hands = ((), ("sprint", "smoke", "shock"))
    state = position(active="wild-bill", wild_bill=(0, 7), mushashi=(2, 7), lunah=(-2, 8), hands=hands)
    do(state, "attack mushashi", "skip", "skip", dice="red S!, orange SB!, orange SB!, green BB!, blue BB!")
    do(state, "switch ante", "card smoke")
    assert legal(state) == ["switch again", "switch deal", "skip"]
    do(state, "switch again", "switch deal")
    assert (damage(state, "mushashi"), each_team(state, "hand_size")[1]) == ([1], 3)
    assert legal(state) == ["attack lunah", "skip"]


def test_ace_of_spades_lifts_the_limit_and_ace_of_clubs_attacks_for_nothing():
    hands = ((), ("ace-of-clubs", "ace-of-spades", "sprint", "smoke", "shock"))
    state = decline(position(active="wild-bill", wild_bill=(0, 7), mushashi=(2, 7), hands=hands))
    do(
        state,
        "play ace-of-clubs",
        "play ace-of-spades",
        "skip",
        "skip",
        dice="red -, orange -, orange -, green B, blue -",
    )
    for card in ("sprint", "smoke", "shock"):
        do(state, "switch all-in", f"card {card}")
    assert (damage(decline(state), "mushashi"), arena(state)["action_points"]) == ([3], 5)


def test_ace_of_hearts_takes_back_another_card():
    def discard(table, index):
        team = table.teams[1]
        team.discards, team.deck = team.deck[:2], team.deck[2:]

    state = do(
        position(active="hexx3r", hexx3r=(0, 0), hands=((), ("ace-of-hearts",)), arrange=discard), "play ace-of-hearts"
    )
    assert nouns(state, "card") == {"sprint", "first-aid"}
    assert do(state, "card sprint").resample(0, 5).view(1)["own"]["hand"] == ["sprint"]


def test_maximus_guards_an_adjacent_ally_and_then_steps():
    state = position(mushashi=(0, 0), eight_ball=(1, 0), maximus=(2, 0))
    do(state, "attack eight-ball", "use bodyguard", "skip", dice="red S, orange S, blue -, green -, blue -")
    assert damage(state, "eight-ball", "maximus") == [0, 2]
    assert asked(state) == ("may-displace", 1)


def test_a_taunted_character_attacks_only_maximus_and_can_be_frozen():
    state = position(mushashi=(0, 0), eight_ball=(-1, 0), maximus=(1, 0), hands=(("mizu-do",), ()))
    do(state, "basic maximus", "skip", "skip", "switch taunt", "play mizu-do", dice="orange -, green B!, blue -")
    assert nouns(state, "attack") == {"maximus"}
    state = position(
        active="hexx3r",
        hexx3r=(0, 7),
        gata=(0, -7),
        lunah=(7, 0),
        marked={"gata": ["taunted"]},
        hands=((), ("freeze",)),
    )
    assert fighter(do(decline(state), "play freeze"), "gata")["states"] == ["taunted", "immobilized"]


def test_maximus_always_breaks_away_and_adamantine_cancels_plain_successes():
    state = roll(position(active="maximus", maximus=(0, 0), parvati=(1, 0)), "move", ("walk", (-1, 0)), dice="blue B")
    assert fighter(state, "maximus")["place"] == name((-1, 0))
    state = position(mushashi=(0, 0), maximus=(1, 0), hands=((), ("adamantine",)))
    do(state, "attack maximus", "skip", "skip", "play adamantine", dice="red CS, orange SS!, blue S, green -, blue -")
    assert damage(state, "maximus") == [1]


def test_lunah_suppresses_grazes_and_pierces():
    state = position(active="lunah", lunah=(-1, 8), eight_ball=(2, 7))
    do(state, "suppress eight-ball", "switch graze", dice="orange S, yellow B!")
    assert (fighter(state, "eight-ball")["states"], damage(state, "eight-ball")) == (["-speed"], [1])
    do(state, "attack eight-ball", "switch pierce", dice="red S!, orange SB!, green B, blue -")
    assert damage(state, "eight-ball") == [4]


def test_parvati_heals_cleanses_and_overclocks():
    state = position(active="parvati", parvati=(0, 0), lunah=(1, 0), damage={"lunah": 2}, marked={"lunah": ["dazzled"]})
    do(state, "heal lunah", "switch overclock", dice="orange SS!")
    roll(state, "cleanse lunah", dice="orange S, yellow -")
    assert (damage(state, "lunah"), fighter(state, "lunah")["states"]) == ([0], [])
    assert fighter(state, "parvati")["states"] == ["+initiative"]


def test_hexx3r_immobilizes_and_with_ragdoll_her_displace_dazzles():
    state = position(active="hexx3r", hexx3r=(0, 0), lunah=(1, 0), hands=((), ("ragdoll",)))
    do(state, "play ragdoll", "immobilize lunah", "switch drag", dice="yellow SB!, yellow -")
    do(state, "displace lunah", ("place", (2, 0)), dice="yellow S!!, yellow -, yellow -")
    assert fighter(state, "lunah")["states"] == ["dazzled", "immobilized", "-speed"]


@pytest.mark.parametrize(
    ("card", "added"),
    [("tsuchi-do", ["black"] * 3), ("take-aim", ["orange"]), ("snake-bite", ["orange"])],
)
def test_a_tactic_adds_dice_to_an_attack(card, added):
    state = position(active="lunah", lunah=(0, 0), eight_ball=(1, 0), hands=((card,), ()))
    assert thrown(do(state, "basic eight-ball", f"play {card}"), "first") == sorted(["orange", *added])


@pytest.mark.parametrize(
    ("card", "dice"),
    [
        ("eight-ball-block", "blue blue blue yellow"),
        ("maximus-block", "blue blue blue yellow"),
        ("ace-of-diamonds", "blue orange yellow yellow"),
        ("brace", "blue green yellow"),
        ("untouchable", "blue green yellow"),
    ],
)
def test_a_tactic_changes_a_defense(card, dice):
    state = position(mushashi=(0, 0), hexx3r=(1, 0), hands=((), (card,)))
    assert thrown(do(state, "basic hexx3r", f"play {card}"), "second") == dice.split()


@pytest.mark.parametrize(("marked", "dealt"), [([], 1), (["dazzled"], 2), (["immobilized"], 2), (["-speed"], 2)])
def test_snake_bite_adds_a_success_and_another_against_a_hampered_target(marked, dealt):
    state = position(
        active="lunah", lunah=(0, 0), eight_ball=(1, 0), hands=(("snake-bite",), ()), marked={"eight-ball": marked}
    )
    roll(state, "basic eight-ball", "play snake-bite", dice="orange -, orange -, green -, blue -")
    assert damage(state, "eight-ball") == [dealt]


@pytest.mark.parametrize(
    ("card", "picks", "again", "dealt"),
    [
        ("sora-do", ["die green BB!"], "", 1),
        ("spot-an-opening", ["die green BB!", "die blue B"], ", green -, blue -", 2),
        ("second-chance", ["die orange SS!"], ", orange -", 0),
    ],
)
def test_a_tactic_changes_thrown_dice(card, picks, again, dealt):
    state = position(mushashi=(0, 0), eight_ball=(1, 0), hands=((card,), ()))
    roll(state, "basic eight-ball", "skip", f"play {card}", *picks, dice=f"orange SS!, green BB!, blue B{again}")
    assert damage(state, "eight-ball") == [dealt]


@pytest.mark.parametrize(
    ("card", "action_points", "movement"),
    [("mizu-do", 6, []), ("go-all-out", 6, []), ("kaze-do", 5, [3]), ("sprint", 5, [2])],
)
def test_a_tactic_gives_points(card, action_points, movement):
    seen = arena(do(position(mushashi=(0, 0), hands=((card,), ())), f"play {card}"))
    assert (seen["action_points"], seen["movement_points"]) == (action_points, movement)


def test_an_own_turn_tactic_is_for_its_character_alone():
    state = position(active="gata", gata=(0, 0), hands=(("kaze-do", "mizu-do", "swerve"), ()))
    assert nouns(state, "play") == {"mizu-do", "swerve"}
    assert fighter(do(state, "play swerve", ("place", (1, 0))), "gata")["place"] == name((1, 0))


def test_eight_balls_swaps_and_scram():
    hands = ((), ("badass-boom", "dance-for-me", "scram"))
    state = decline(position(active="eight-ball", eight_ball=(0, 7), gata=(1, 7), lunah=(0, 9), hands=hands))
    do(state, "play dance-for-me", "target gata", "play badass-boom", "target lunah", "play scram")
    assert [fighter(state, key)["place"] for key in ("eight-ball", "gata", "lunah")] == [
        name((1, 7)),
        name((0, 9)),
        name((0, 7)),
    ]
    assert fighter(do(state, ("place", (-1, 7))), "lunah")["place"] == name((-1, 7))


def test_quicksilver_gives_a_critical_success_and_stops_enemies_shifting_her():
    state = position(active="gata", gata=(0, 0), eight_ball=(1, 0), hands=(("quicksilver",), ()))
    roll(state, "play quicksilver", "move", ("walk", (-1, 0)), dice="red -, orange -, blue B, blue B")
    assert fighter(state, "gata")["place"] == name((-1, 0))
    assert fighter(do(state, "end"), "gata")["boons"] == []

    def anchor(table, index):
        table.fighters[index("gata")].boons = [table.box.tactic_named["quicksilver"]]

    state = position(active="hexx3r", hexx3r=(0, 0), gata=(1, 0), arrange=anchor)
    assert asked(do(state, "displace gata", dice="yellow S!!, yellow -, yellow -")) == ("act", 1)


def test_pain_suppressants_turn_damage_into_poison():
    state = position(active="gata", gata=(0, 7), wild_bill=(2, 7), hands=(("pain-suppressants",), ()))
    roll(state, "play pain-suppressants", "basic wild-bill", dice="orange -, red SS!, orange S")
    assert (damage(state, "gata"), fighter(state, "gata")["poison"]) == ([0], 3)


def test_holographic_sight_reaches_2_farther_and_ricochet_goes_through_figures():
    state = position(mushashi=(-1, 8), eight_ball=(2, 7), hands=(("holographic-sight",), ()))
    assert (nouns(state, "attack"), nouns(do(state, "play holographic-sight"), "attack")) == (set(), {"eight-ball"})
    crowd = {"gata": (0, 8), "lunah": (1, 7), "parvati": (-1, 8)}
    state = position(mushashi=(0, 7), eight_ball=(0, 9), hands=(("ricochet",), ()), **crowd)
    assert nouns(state, "basic") == set()
    roll(state, "play ricochet", "basic eight-ball", dice="orange S, green -, blue S")
    assert (damage(state, "eight-ball", "mushashi"), fighter(state, "mushashi")["boons"]) == ([1, 0], [])


def test_parvatis_tactics_heal_and_cleanse():
    hands = (("reset", "nanoid-cloud", "advanced-surgery"), ())
    marked = {"mushashi": ["-energy"], "maximus": ["focused"]}
    state = position(mushashi=BENCH, gata=(0, -7), maximus=(0, 7), hands=hands, marked=marked, damage={"gata": 1})
    do(state, "play advanced-surgery", ("place", (7, 0)), "play reset", "play nanoid-cloud")
    assert (arena(state)["action_points"], fighter(state, "maximus")["states"], damage(state, "gata")) == (5, [], [0])


def test_field_analysis_wins_an_initiative():
    state = do(
        position(turn=3, mushashi=(0, 0), parvati=(0, 7), hexx3r=(0, -7), hands=(("field-analysis",), ())), "end"
    )
    assert asked(do(state.copy(), "skip")) == ("order", 1)
    assert asked(do(state, "play field-analysis")) == ("order", 0)


def test_access_denied_and_unlimited_power_reach_every_enemy_in_range():
    hands = ((), ("access-denied", "unlimited-power"))
    state = position(active="hexx3r", hexx3r=(0, 0), gata=(0, 3), lunah=(0, 4), hands=hands)
    decline(do(state, "play access-denied"))
    assert [fighter(state, key)["states"] for key in ("gata", "lunah")] == [["-speed"], []]
    do(state, "play unlimited-power", "skip", ("place", (1, 4)))
    assert (fighter(state, "lunah")["place"], fighter(state, "hexx3r")["states"]) == (name((1, 4)), ["-energy"])


GAIA = """
game = "aristeia"
format = 1

[characters.gaia]
name = "Gaia <&>"
initiative = 3
speed = 4
hp = 5
defense = "green green"
brawn = "orange blue"
agility = "yellow"
skills.roots = { name = "Roots", when = "turn-start", effects = [{ do = "heal" }] }

[characters.gaia.actions.thorns]
name = "Thorns"
attack = true
cost = 2
range = [1, 2]
roll = "red yellow"
switches.venom = { name = "Venom", cost = "!!", effects = [{ do = "impose", who = "target", state = "poisoned" }] }

[tactics.shake]
name = "Tectonic Shake"
character = "gaia"
when = "turn"
own = true
effects = [{ do = "damage", who = "beside", amount = 2 }]

[tactics.bloom]
name = "Bloom"
character = "gaia"
when = "turn"
effects = [{ do = "impose", who = "allies", state = "+speed" }]
"""
WITH_GAIA = "gaia,gata,lunah,parvati/eight-ball,wild-bill,maximus,hexx3r"


@pytest.fixture
def gaia(tmp_path):
    (tmp_path / "gaia.toml").write_text(GAIA)
    return tmp_path / "gaia.toml"


def test_a_ninth_character_comes_from_a_pack_with_no_python(gaia):
    game = game_of("assault", gaia, WITH_GAIA)
    state = position(
        game=game, active="gaia", gaia=(0, 0), eight_ball=(1, 0), damage={"gaia": 2}, hands=(("shake",), ())
    )
    do(state, "play shake", "thorns eight-ball", "switch venom", dice="red S, yellow S!!, green -, blue -")
    assert (damage(state, "gaia", "eight-ball"), fighter(state, "eight-ball")["poison"]) == ([1, 4], 1)
    assert "draft gaia" in legal(startable.load("aristeia", pack=gaia).new(seed=0))
    assert "win_rate.gaia" in play_out(game.new(seed=0), ["greedy", "random"]).metrics
    assert "Gaia &lt;&amp;&gt;" in internal.artist(game).components()


@pytest.mark.parametrize("scenario", ["conquest", "capture-the-flag", "human-target"])
def test_three_scenarios_ban_tectonic_shake(gaia, scenario):
    game = game_of(scenario, gaia, WITH_GAIA)
    state = position(game=game, active="gaia", gaia=(0, 0), eight_ball=(1, 0), hands=(("shake", "bloom"), ()))
    assert nouns(state, "play") == {"bloom"}


def test_a_tactics_kill_drops_the_counter_on_the_hex_but_earns_a_trophy(tmp_path):
    (tmp_path / "gaia.toml").write_text(GAIA.replace("Tectonic Shake", "Quake"))

    def quake(scenario, arrange=None):
        game = game_of(scenario, tmp_path / "gaia.toml", WITH_GAIA)
        where = {
            "gaia": (0, 0),
            "hexx3r": (1, 0),
            "damage": {"hexx3r": 1},
            "hands": (("shake",), ()),
            "arrange": arrange,
        }
        return do(position(game=game, active="gaia", **where), "play shake")

    seen = arena(quake("human-target", lambda table, index: setattr(table, "holder", index("hexx3r"))))
    assert (seen["holder"], seen["counter"]) == (None, name((1, 0)))
    assert fighter(quake("hunter-and-prey"), "gaia")["tokens"] == 1


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"green green"', '"green gren"', "Did you mean 'green'"),
        ("cost = 2", "cost = 0", "once = true"),
        ('{ do = "heal" }', '{ do = "attack" }', "can make an attack"),
        ('{ do = "heal" }', '{ do = "cancel-die" }', "works only at `after-roll`"),
        ("actions.thorns", "actions.walk", "already uses the word"),
        ('character = "gaia"', 'character = "gaiia"', "Did you mean 'gaia'"),
    ],
)
def test_a_pack_that_makes_no_sense_is_refused_with_the_cause(tmp_path, old, new, words):
    (tmp_path / "bad.toml").write_text(GAIA.replace(old, new))
    with pytest.raises(startable.BadInput, match=words):
        startable.load("aristeia", pack=tmp_path / "bad.toml")


def test_barrel_through_can_follow_each_single_shift():
    game = game_of(teams="mushashi,eight-ball,lunah,parvati/gata,wild-bill,maximus,hexx3r")
    state = position(game=game, mushashi=(0, 0), maximus=(1, 0), hands=(("barrel-through",), ()))
    do(state, "attack maximus", "skip", "skip", "skip", dice="red SS!, orange S, blue -, green -, blue -")
    do(state, ("place", (0, 1)))
    assert legal(state) == ["play barrel-through", "skip"]
