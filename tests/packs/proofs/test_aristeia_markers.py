"""Every key of an Aristeia! State, token and counter changes play or is refused by name."""

import msgspec
import pytest

from startable.games.aristeia import validation
from startable.games.aristeia.schema import Counter, State, Token
from tests.packs.proofs import arena
from tests.packs.proofs.plays import Play

HURT = [{"do": "damage"}]
PLAIN = {State: {}, Token: {"effects": HURT}, Counter: {}}
TABLES = {State: "states", Token: "tokens", Counter: "counters"}
USES = {
    State: {"effects": [{"do": "impose", "state": "probe", "who": "beside"}, {"do": "impose", "state": "probe"}]},
    Token: {"target": "hex", "range": [0, 2], "effects": [{"do": "place", "token": "probe"}]},
    Counter: {"effects": [{"do": "add-counter", "counter": "probe", "amount": 2}]},
}
VALUES = {
    "lasts": ["one-activation", "until-removed"],
    "speed": [2],
    "energy": [2],
    "initiative": [2],
    "forbids": [["attacks"], ["switches"], ["healing"]],
    "skills": [{"lent": {"name": "Lent", "when": "activation-end", "effects": HURT}}],
    "blocks_sight": [True],
    "rounds": [2, 20],
    "most": [1],
    "effects": [[{"do": "heal"}], []],
    "when": ["activation-end"],
    "affects": ["enemies", "allies"],
    "once": [True],
}
SHOWN = {"name", "text", "image", "colour", "source"}


def content_with(struct, keys, **character):
    switch = {"switches": {"mend": {"name": "Mend", "effects": [{"do": "heal"}]}}}
    card = {"name": "Probe", "when": "turn", "count": 10, **USES[struct]}
    content = arena.content_with({"tactics": {"probe": card}, "character": switch | character})
    piece = msgspec.convert({"name": "Probe", **keys}, struct)
    return msgspec.structs.replace(content, **{TABLES[struct]: getattr(content, TABLES[struct]) | {"probe": piece}})


def differ(one, other):
    return Play(arena.game_with(one), 40, 250, arena.crowd, arena.outcomes).differs_from(arena.game_with(other))


@pytest.mark.parametrize("struct", PLAIN, ids=lambda struct: struct.__name__)
def test_each_key_changes_play(struct):
    plain = content_with(struct, PLAIN[struct])
    for field in set(struct.__struct_fields__) - SHOWN - {"blocks_movement"}:
        for value in VALUES[field]:
            assert differ(plain, content_with(struct, PLAIN[struct] | {field: value})), (field, value)


def test_a_token_that_blocks_movement_changes_play_and_can_have_no_effects():
    solid = {"blocks_movement": True}
    assert differ(content_with(Token, {}), content_with(Token, solid))
    refused = [idle.key for idle in validation.idle_keys(content_with(Token, solid | {"effects": HURT}))]
    assert "tokens.probe.effects" in refused


def test_the_counters_that_a_character_starts_with_change_play():
    assert differ(content_with(Counter, {}), content_with(Counter, {}, counters={"probe": 1}))
