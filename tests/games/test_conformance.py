"""Our games pass the suite that we ship, and what we ask of them besides."""

from pathlib import Path

import msgspec
import pytest

import startable
from startable.engine import records
from startable.engine.registry import find_title
from startable.testing import Conformance
from startable.testing.play import openings
from tests.toy.title import SealedBids

RECORDS = Path(__file__).parent / "records"


class Ours(Conformance):
    def test_different_seeds_differ(self, game):
        assert len(set(openings(game))) == len(openings(game))


# A game joins the suite by being registered.
for game_id in startable.game_ids():
    globals()[f"Test_{game_id}"] = type(f"Test_{game_id}", (Ours,), {"title": type(find_title(game_id))})


@pytest.mark.usefixtures("toy")
class TestToy(Ours):
    """It has none of the parts that a game can be played without."""

    title = SealedBids
    test_it_has_a_guide_a_style_sheet_and_a_cover = test_in_the_first_game_a_lesson_teaches_every_action = None


@pytest.mark.parametrize(
    ("game_id", "ending"),
    [(game_id, ending) for game_id in startable.game_ids() for ending in find_title(game_id).endings],
)
def test_the_recorded_game_for_each_ending_plays_again(game_id, ending):
    record = msgspec.json.decode((RECORDS / f"{game_id}-{ending}.json").read_bytes(), type=records.Record)
    record.seed = "0"  # so that the recorded chance, not the seed, has to carry the game
    result = records.replay(record).result
    assert (result.ending, result.winners, result.scores) == (ending, record.result.winners, record.result.scores)
