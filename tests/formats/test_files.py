"""States, records, packs, campaigns and episodes of every format open whole, and play goes on from them.

Stored games bring their own content and are never run again through the rules, so neither retuned content nor a
fixed rule outdates them.
"""

import json
from itertools import islice

import msgspec
import pytest

import startable
from startable.adapters import openspiel
from startable.bots import values, weights
from startable.engine import internal, packs, records, serialization
from startable.engine.registry import assemble, find_title
from startable.testing.sample import markup, scene, viewers
from tests.formats import files
from tests.formats.files import WORKED_OUT, losses
from tests.playing import random_moves


def stored(kind):
    """Each set's folder, with the name of each thing in it."""
    cases = [(place, name, kept) for place in files.sets(kind) for name, kept in files.expected(place).items()]
    return pytest.mark.parametrize(("place", "name", "kept"), cases, ids=[f"{p.name}-{n}" for p, n, _ in cases])


def play_on(state, moves=12):
    before = state.to_json()
    for seat, action in islice(random_moves(state, seed=0), moves):
        state.apply(seat, action)
    assert state.to_json() != before


@stored("state")
def test_a_state_with_each_kind_of_decision(place, name, kept):
    title, games = find_title(name.removesuffix("-with-pack")), {}
    content = packs.content_from(title, kept["content"])
    for number, (text, sight) in enumerate(zip(files.lines(place / f"{name}.jsonl.xz"), kept["sights"], strict=True)):
        players, options = setup = [json.loads(text)[key] for key in ("players", "options")]
        game = games[str(setup)] = games.get(str(setup)) or assemble(title, players, options, content)
        state = game.from_json(text)
        assert not losses(files.sight(state), sight, WORKED_OUT)
        assert all(markup(scene(game, state, seat)) for seat in viewers(game))
        assert "ranks" not in kept or files.ranks(state) == kept["ranks"][number]
        if (
            json.loads(text)["format"] == serialization.FORMAT
        ):  # what no view shows, such as a deck's order, is kept too
            assert not losses(json.loads(state.to_json()), json.loads(text))
            assert set(kept["steps"]) <= {kind.__name__ for kind in internal.rules(game).step_types()}
        if not state.over:
            play_on(state)


@stored("record")
def test_a_record(place, name, kept):
    record = records.read(files.unpacked(place / f"{name}.json.xz"))
    written = json.loads(msgspec.json.encode(record))
    assert not losses(files.history(written), kept["history"])
    assert not losses(written["result"], kept["result"])
    states = files.states_of(record)
    assert not losses([files.sight(state) for state in states], kept["sights"], WORKED_OUT)
    play_on([state for state in states if not state.over][-1])


@stored("pack")
def test_a_pack(place, name, kept):
    game = startable.load(kept["game"], pack=place / name)
    content = json.loads(msgspec.json.encode(internal.content(game)))
    # Once the built-in content is retuned, the pack itself becomes the source of what differs.
    sources = {key for key in json.dumps(content).split('"') if key.endswith("source")}
    assert not [loss for given in kept["gives"] for loss in losses(content, given, sources)]
    for key in kept["removes"]:
        section, piece = key.split(".")
        assert piece not in content[section]
    play_on(game.new(seed=1))


@pytest.mark.parametrize("place", files.sets("campaign"), ids=lambda place: place.name)
def test_a_campaign(place):
    kept = files.expected(place)
    game = startable.load("masseffect", code=(place / "mass-effect-campaign.txt").read_text())
    state = game.new(seed=1)
    assert not losses(state.view(0), kept["view"])
    assert {count: getattr(internal.world(state).progress, count) for count in kept["counts"]} == kept["counts"]
    assert {option: getattr(internal.rules(game).box.options, option) for option in kept["options"]} == kept["options"]
    play_on(state)
    assert state.view(0)["mission"]["id"] not in dict(kept["view"]["history"])


def test_the_oldest_openspiel_state():
    """The later sets hold every game, and test_content.py opens them."""
    kept = files.expected(place := files.folder("episode", 1))
    import pyspiel  # where it has no wheel, the other formats are still tested

    openspiel.register()
    _, state = pyspiel.deserialize_game_and_state(files.unpacked(place / "void.txt.xz").decode())
    assert state.history() == kept["history"]
    assert [state.information_state_string(seat).splitlines()[-1] for seat in range(3)] == kept["recall"]
    assert not losses(files.sight(state.game_state), kept["sight"], WORKED_OUT)
    before = str(state)
    state.apply_action(state.legal_actions()[0])
    assert str(state) != before


@stored("weights")
def test_a_trained_bot_fits_its_game_and_values_positions_as_it_did(toy, place, name, kept):
    game = startable.load(name, players=2)
    value = values.value_with(game, weights.read(files.unpacked(place / f"{name}.json.xz"), name))
    for text, chances in kept.items():
        assert value.of_seats(internal.world(game.from_json(text))) == pytest.approx(chances)
