import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import startable
from tests.playing import play_out

GAME = startable.load("void")
SAVED = GAME.new(seed=1).to_json()


def test_every_argument_but_the_id_has_a_default():
    assert "void" in startable.game_ids()
    assert (GAME.players, GAME.options) == (2, {"round_limit": 50})
    assert GAME.new().to_json() != GAME.new().to_json()
    assert GAME.actions == startable.load("void").actions


@pytest.mark.parametrize(
    ("game_id", "arguments", "message"),
    [
        ("viod", {}, "Unknown game 'viod'. Did you mean 'void'?"),
        (None, {}, "Unknown game None."),
        ("void", {"players": 5}, "The Void is for 2 to 4 players, not 5."),
        ("void", {"players": "three"}, "A player count is a whole number, not 'three'."),
        ("void", {"roundlimit": 5}, "'roundlimit'. Did you mean 'round_limit'?"),
        ("void", {"round_limit": -1}, "round_limit takes a whole number from 0 to 1000, not -1."),
        ("void", {"round_limit": True}, "round_limit takes a whole number"),
        ("void", {"round_limit": "soon"}, "round_limit takes a whole number"),
    ],
)
def test_bad_arguments_get_one_clear_message(game_id, arguments, message):
    with pytest.raises(startable.BadInput) as error:
        startable.load(game_id, **arguments)
    assert message in str(error.value)


@pytest.mark.parametrize(("name", "message"), [("gredy", "Did you mean 'greedy'"), ("random:x=1", "no parameters")])
def test_a_bad_bot_gets_one_clear_message(name, message):
    with pytest.raises(startable.BadInput, match=message):
        startable.bot(name)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "not a sound saved state"),
        (SAVED[:-20], "not a sound saved state"),
        ('{"format": 1, "game": "void", "pieces": ' + "[" * 100_000, "not a sound saved state"),
        (SAVED.replace('"format":2', '"format":3'), "newer startable"),
        (SAVED.replace('"game":"void"', '"game":"other"'), "from the game 'other'"),
        (SAVED.replace('"cloud"', '"mist"'), "components are not this game's"),
        (startable.load("void", players=3).new(seed=1).to_json(), "saved with 3 players"),
        (startable.load("void", round_limit=9).new(seed=1).to_json(), "'round_limit': 9"),
        (SAVED.replace("TakeActions", "ChooseCard"), "too many or too few numbers"),
        (SAVED.replace('"TakeActions",0,[]', '"ChooseCard",0,[49]'), "a cell that is not there"),
        ({}, "not a dict"),
    ],
    ids=range(11),
)
def test_a_state_that_does_not_fit_is_refused_with_the_cause(text, message):
    with pytest.raises(startable.BadInput, match=message):
        GAME.from_json(text)


def test_a_state_survives_an_editor():
    text = "\ufeff" + json.dumps(json.loads(SAVED), indent=2).replace("\n", "\r\n")
    assert GAME.from_json(text).to_json() == GAME.from_json(text.encode()).to_json() == SAVED


@given(st.data(), st.one_of(st.none(), st.integers(-2, 60), st.text(max_size=3), st.just([]), st.just({})))
def test_a_state_with_one_damaged_value_is_refused_or_playable(data, value):
    tree = json.loads(SAVED)
    holder, key = tree, data.draw(st.sampled_from(["pieces", "stack", *tree]))
    while isinstance(holder[key], list | dict) and holder[key] and data.draw(st.integers(0, 5)):
        holder = holder[key]
        key = data.draw(st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder))))
    holder[key] = value
    try:
        state = GAME.from_json(json.dumps(tree))
    except startable.BadInput:
        return
    assert play_out(state, ["random"] * 2).winners
