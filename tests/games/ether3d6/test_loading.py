import json

import pytest

import startable
from tests.games.ether3d6.positions import laid
from tests.playing import play_out


def pack(tmp_path, text):
    path = tmp_path / "pack.toml"
    path.write_text(f'game = "ether3d6"\nformat = 1\n{text}')
    return path


def test_options_read_as_a_form_gives_them():
    options = startable.load("ether3d6", transfer="15", tempo="1.5", clock="real").options
    assert options == {"clock": "real", "tempo": 1.5, "round_seconds": 45, "transfer": 15}
    with pytest.raises(startable.BadInput, match=r"one of 1, 1\.5, 2"):
        startable.load("ether3d6", tempo=1.2)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("efficiency.second.rerolls = 1", "same number of rerolls"),
        ("housings.a.columns = [1, 4, 1]", "housings.a.columns"),
        ('shapes.cell.squares = [".."]', "no letter"),
        ("stability.rows = []", "stability.rows"),
    ],
)
def test_a_sheet_that_cannot_be_played_is_refused(tmp_path, text, cause):
    with pytest.raises(startable.BadInput, match=cause):
        startable.load("ether3d6", pack=pack(tmp_path, text))


def test_another_sheet_plays(tmp_path):
    text = (
        "replication.boxes = 1\nstability.rows = [1]\nclock.setbacks = [900, 1, 1, 1]\nhousings.d.columns = [1, 1, 1]"
    )
    result = play_out(startable.load("ether3d6", pack=pack(tmp_path, text)).new(seed=1), ["greedy"] * 3)
    assert (result.ending, result.metrics["rounds.stage1"], result.metrics["check_rate"]) == ("outcome1", 1, 1)


@pytest.mark.parametrize(
    "damage",
    [
        lambda saved: saved["pieces"].update(first=3),
        lambda saved: saved["pieces"].update(stage=3),
        lambda saved: saved["pieces"].update(setback=5),
        lambda saved: saved["pieces"]["hands"][0]["loose"].append(1),
        lambda saved: saved["pieces"]["intention"].pop("wave"),
        lambda saved: saved["pieces"]["sheet"]["efficiency"].update(spark=[0] * 7),
        lambda saved: saved["stack"].append(["Mark", 0, [3]]),
        lambda saved: saved["stack"].append(["Mark", 0, []]),
        lambda saved: saved["stack"].append(["Resume", -1, [0, 3]]),
    ],
)
def test_a_damaged_state_is_refused(damage):
    state = laid("123 123 123")
    saved = json.loads(state.to_json())
    damage(saved)
    with pytest.raises(startable.BadInput, match="not a sound saved state"):
        state.game.from_json(json.dumps(saved))
