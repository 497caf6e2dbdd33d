"""Play puts the draft's own piece into the game, for the first seat."""

from pathlib import Path

import msgspec
import pytest

import startable
from startable.engine import internal
from startable.engine.registry import assemble
from startable.server.workers import pack_jobs
from startable.server.workshop import jobs
from startable.server.workshop.checking import check
from startable.server.workshop.documents import Document
from startable.server.workshop.featuring import featuring
from startable.server.workshop.importing import imported

EXAMPLES = Path(__file__).parents[2] / "examples/packs"


def options_for(example, key=""):
    game_id, document, _ = imported(pack_jobs.ServedFiles(example, EXAMPLES / example))
    return featuring(game_id, msgspec.json.encode(document), startable.load(game_id).players, key).options


def test_a_new_map_mission_scenario_or_character_is_played():
    assert options_for("reynoldsworld-ring.toml")["map"] == "ring"
    assert options_for("masseffect-pump-house.toml", "missions.1d")["mission"] == "1d"
    options = options_for("aristeia-juniper.toml", "tactics.duck")
    assert (options["scenario"], options["teams"].split(",")[0]) == ("last-stand", "juniper")


def test_of_two_new_maps_the_open_one_is_played():
    standard = msgspec.json.decode(jobs.form("reynoldsworld"))["pieces"]["maps.standard"]
    body = msgspec.json.encode(Document("Mine", {f"maps.{word}": standard | {"name": word} for word in "xy"}))
    assert [featuring("reynoldsworld", body, 2, f"maps.{word}").options["map"] for word in "xy"] == ["x", "y"]


def test_a_new_artifact_is_dealt_to_the_first_seat():
    body = msgspec.json.encode(Document("Mine", {"artifacts.lamp": {"name": "Lamp", "power": "lay", "sums": [7]}}))
    options, seed = featuring("void", body, 2, "artifacts.lamp")
    checked = check("void", body)
    game = assemble(checked.title, 2, options, checked.content)
    table = internal.world(game.new(seed))
    assert table.explorers[0].artifact.id == "lamp"


@pytest.mark.parametrize("owner", [{}, {"character": "gata"}])
def test_the_open_tactic_is_in_the_first_seats_hand(owner):
    dive = {"name": "Dive", "when": "turn", "effects": [{"do": "teleport"}], **owner}
    body = msgspec.json.encode(Document("Mine", {"tactics.dive": dive}))
    options, seed = featuring("aristeia", body, 2, "tactics.dive")
    checked = check("aristeia", body)
    table = internal.world(assemble(checked.title, 2, options, checked.content).new(seed))
    assert "dive" in [table.box.tactics[card].id for card in table.teams[0].hand]
