"""How an owner writes an expansion: what loads, how its cards read, and what a mistake is told."""

import pytest

from startable.engine import internal, packs
from startable.engine.registry import assemble
from startable.games.aristeia.scene import glossary, words
from tests.games.aristeia.expansions.wildcards import TITLE, game_with
from tests.packs.writing import content_of, mistakes_in, pack_of

AS_THE_CARD_SAYS = """
[characters.osprey]
name = "Osprey"
initiative = 5
speed = 4
hp = 4
defense = "2 blue, 1 black"
brawn = "Orange + Blue"
agility = "orange yellow"
[characters.osprey.skills.talons]
name = "Talons"
when = "activation-end"
range = [1,1]
effects = [{ do = "damage", who = "target" }]
[characters.osprey.skills.wing]
name = "Wing"
when = "before-roll"
needs = ["defending"]
effects = [{ do = "add", who = "allies", range = [1,1], dice = "blue" }]
[characters.osprey.actions.attack]
name = "Harpoon"
attack = true
cost = 3
range = "1-4"
roll = "red orange yellow"
switches.knock = { name = "Knockback", cost = "! !", effects = [{ do = "push", who = "target", amount = 2 }] }
switches.bleed = { name = "Barb", cost = "B!", effects = [{ do = "impose", who = "target", state = "bleeding" }] }
[characters.osprey.actions.smoke]
name = "Grenade"
cost = 2
range = [1,4]
target = "hex"
effects = [{ do = "place", token = "smoke" }]
[tactics]
dive = { name = "Dive", character = "osprey", when = "turn", effects = [{ do = "teleport", amount = 3 }] }
no = { name = "No!", when = "opponent-plays-tactic", effects = [{ do = "cancel" }] }
rob = { name = "Rob", character = "osprey", when = "turn", effects = [{ do = "discard", who = "enemies" }] }
[states.bleeding]
name = "Bleeding"
"""


@pytest.mark.parametrize("version", [1, 2])
def test_a_character_typed_as_its_card_reads_loads_and_is_read_back(version):
    applied = packs.apply_packs(TITLE, [pack_of("aristeia", AS_THE_CARD_SAYS, version)])
    box = internal.rules(assemble(TITLE, 2, {}, applied.content)).box
    assert not applied.idle
    assert words.sheet(box, box.characters[-1]) == [
        "Defense: 2 blue, black",
        "Brawn: orange, blue",
        "Agility: orange, yellow",
        "Harpoon: 3 AP, range 1–4; red, orange, yellow",
        "Knockback: spend !! to push the target 2 hexes straight away",
        "Barb: spend B! to put Bleeding on the target",
        "Grenade: 2 AP, on a hex, range 1–4; put Smoke on the hex",
        "Wing: before a Defense roll: every ally at range 1 adds blue",
        "Talons: as an enemy's activation ends at range 1: deal 1 damage to that character",
    ]
    assert [words.rule(box, box.tactic_named[key]) for key in ("dive", "no", "rob")] == [
        "in your turn: place your character on a free hex within 3",
        "when the rival plays a Tactic: cancel that Tactic",
        "in your turn: the rival discards 1 Tactic",
    ]
    assert glossary.of_state(box, "bleeding") == "a mark, which does nothing by itself"


def test_states_tokens_and_counters_are_worded_from_their_keys():
    box = internal.rules(game_with()).box
    said = dict(glossary.everything(box).values())
    assert said["Gashed"] == "cannot be healed; as its activation ends: deal 1 damage to itself"
    assert said["Jammed"] == "cannot attack; goes after its next activation"
    assert said["Mine"] == (
        "when an enemy enters its hex: deal 2 damage to that character, and it is used up; it stays for the whole match"
    )
    assert words.rule(box, box.tactic_named["overload"]) == (
        "in Cinder's turn: deal 1 damage to everyone adjacent for each Charge held; take 4 Charge from your character"
    )
    assert "Lay mine: 1 AP, 1 Charge, on a hex, range 1–2; put Mine on the hex" in words.sheet(box, box.characters[-2])


def test_hexes_go_by_their_names_on_the_board():
    scenario = content_of("aristeia", 'scenarios.assault.obstacles = ["f11", "G 11"]').scenarios["assault"]
    assert scenario.obstacles == ((-4, 3), (-3, 3))  # j10 is (0, 0)


def test_a_pack_may_have_a_smoke_of_its_own():
    box = internal.rules(game_with('tokens.smoke = { name = "Fog", rounds = 2, blocks_sight = true }')).box
    assert [(kind.name, kind.rounds) for kind in box.token_kinds if kind.id == "smoke"] == [("Fog", 2)]


def card(effects, more="", when="turn"):
    return f'tactics.x = {{ name = "X", when = "{when}", effects = [{{ {effects} }}]{more} }}'


WALL = 'tokens.wall = { name = "Wall", blocks_movement = true }\n'
AMMO = 'counters.ammo = { name = "Ammo", most = 2 }\n'
ANSWER = "opponent-plays-tactic"


@pytest.mark.parametrize(
    ("text", "key", "told"),
    [
        (card('do = "impose", state = "frozen"'), "tactics.x.effects.0.state", "add it under states, with a name"),
        (card('do = "impose", state = "stuned"'), "tactics.x.effects.0.state", "Did you mean 'stunned'?"),
        (card('do = "place", token = "fire"'), "tactics.x.effects.0.token", "add it under tokens"),
        (card('do = "place", amount = 3'), "tactics.x.effects.0", "To place a character, use teleport"),
        (card('do = "add-counter"'), "tactics.x.effects.0", "needs a counter"),
        (card('do = "draw"', ', spend = "ammo"'), "tactics.x.spend", "add it under counters"),
        (AMMO + card('do = "draw"', ', spend = "ammo", spend_amount = 3'), "tactics.x.spend", "can hold only 2"),
        (AMMO + "characters.gata.counters.ammo = 3", "characters.gata.counters.ammo", "can hold only 2"),
        (card('do = "draw"', ", spend_amount = 3"), "tactics.x.spend_amount", "spends no kind of counter"),
        (card('do = "push"'), "tactics.x.effects.0.who", "leads along the line from the user"),
        (card('do = "damage", who = "hex"'), "tactics.x.effects.0.who", "not aimed at a hex"),
        (card('do = "draw"', ', target = "hex"'), "tactics.x.target", "nothing happens at the hex"),
        (WALL + card('do = "place", token = "wall"'), "tactics.x.effects.0", "Aim the ability at a hex"),
        (card('do = "discard", who = "allies"'), "tactics.x.effects.0.who", "for enemies the rival"),
        (card('do = "cancel"'), "tactics.x.effects.0", ANSWER),
        (card('do = "cancel", dice = "S"', when=ANSWER), "tactics.x.effects.0.dice", "takes the whole card"),
        (card('do = "damage"', when=ANSWER), "tactics.x.effects.0", "can only `cancel`, `draw`, `discard`"),
        (card('do = "add", dice = "red", who = "allies"', when="before-roll"), "tactics.x.effects.0.who", "as an aura"),
        ('states.burning.name = "Ablaze"', "states.burning", "the core game has a State with this id"),
        ('tokens.ice = { name = "Ice", effects = [{ do = "displace" }] }', "tokens.ice.effects.0", "a token can only"),
        ('tokens.flag = { name = "Flag", once = true }', "tokens.flag.once", "no effects to set off"),
        ('scenarios.assault.obstacles = ["a19"]', "scenarios.assault.obstacles.0", "the board has no hex a19"),
    ],
)
def test_a_mistake_is_named_with_the_way_to_say_it(text, key, told):
    assert any(found.key == key and told in found.problem for found in mistakes_in("aristeia", text))
