"""Values written as the table and the cards show them, and TOML that is broken as people break it."""

import msgspec
import pytest

from startable.engine import packs
from startable.engine.errors import BadPack
from startable.engine.packs.validation import refusal_of
from tests.packs.test_reading import zipped
from tests.packs.writing import content_of, mistakes_in

DEFENSE, OBSTACLES = "characters.gata.defense", "scenarios.assault.obstacles"
ROW = "efficiency.first.rows.0"


@pytest.mark.parametrize(
    ("game_id", "key", "written", "meant"),
    [
        # Column j and row 10 are the middle of 19, and each column to the left lies half a hex higher for the same r.
        ("aristeia", OBSTACLES, '["f11", "G 11"]', [[-4, 3], [-3, 3]]),
        ("aristeia", OBSTACLES, '"f11, g11"', [[-4, 3], [-3, 3]]),
        ("aristeia", OBSTACLES, '["f11", [-3, 3]]', [[-4, 3], [-3, 3]]),
        ("aristeia", DEFENSE, '"2 blue, 1 black"', "blue blue black"),
        ("aristeia", DEFENSE, '"2 blue 1 black"', "blue blue black"),
        ("aristeia", DEFENSE, '"2x Blue dice and 1 black die"', "blue blue black"),
        ("aristeia", DEFENSE, '"2\u00a0× blue + black"', "blue blue black"),
        ("aristeia", DEFENSE, '"blue x2 black x1"', "blue blue black"),
        ("aristeia", DEFENSE, '"black 2 x blue"', "black blue blue"),
        ("aristeia", DEFENSE, '["blue", "2 black"]', "blue black black"),
        ("aristeia", DEFENSE, '"Red + Orange"', "red orange"),
        ("aristeia", DEFENSE, '"2 blue, B"', "blue blue B"),
        ("aristeia", DEFENSE, '"Red  orange S"', "Red  orange S"),
        ("aristeia", "core.basic_attack.range", '"1–4"', [1, 4]),
        ("aristeia", "dice.red.faces.0", '"S + !"', "S!"),
        ("reynoldsworld", "maps.standard.supply_dice", '"D4, d4 1D6 6 D8 D20"', [4, 4, 6, 6, 8, 20]),
        ("reynoldsworld", "solo.rival_die", '"D20"', 20),
        ("ether3d6", ROW, '["1-3", 6, "2 to 4"]', [[1, 3], [6, 6], [2, 4]]),
        ("ether3d6", "clock.setbacks", '["5:00", "2 min 5 s", "1½ minutes", 45]', [300, 125, 90, 45]),
        ("masseffect", "missions.1a.story.1.unlock", '"B and C"', "BC"),
        ("void", "artifacts.gm.sums", '"2, 5 - 7 or 12"', [2, 5, 6, 7, 12]),
    ],
)
def test_a_value_is_read_as_it_is_shown(game_id, key, written, meant):
    assert packs.value_at(content_of(game_id, f"{key} = {written}"), key) == meant


@pytest.mark.parametrize(
    ("game_id", "key", "written", "path", "cause"),
    [
        ("aristeia", OBSTACLES, '["f11", "a1"]', ".1", "no hex a1. Column a runs from a5 to a14"),
        ("aristeia", OBSTACLES, '["z9"]', ".0", "columns run from a to s"),
        ("aristeia", OBSTACLES, '["11f"]', ".0", 'such as "f11"'),
        ("aristeia", DEFENSE, '"blue 2"', "", "each count before its die"),
        ("aristeia", DEFENSE, '"blue 2 black 1"', "", "each count before its die"),
        ("aristeia", DEFENSE, '"0 blue"', "", "1 to 20 of each"),
        ("aristeia", DEFENSE, f'"{"9" * 900} blue"', "", "1 to 20 of each"),
        ("aristeia", DEFENSE, '"2 bleu"', "", "Did you mean 'blue'?"),
        ("aristeia", "core.basic_attack.range", '"1-"', "", 'a range such as "1-4"'),
        ("reynoldsworld", "solo.rival_die", '"2D6"', "", "expected one die"),
        ("reynoldsworld", "maps.standard.supply_dice", '"D4 D4"', "", "this list has 2"),
        ("ether3d6", ROW, '["1-7", 6, 6]', ".0.1", "from 1 to 6, not 7"),
        ("ether3d6", "clock.transfer", '"1.30"', "", 'a time such as "2:30"'),
        ("void", "artifacts.gm.sums", '"8-6"', "", 'such as "6 or 8"'),
    ],
)
def test_a_value_that_cannot_be_read_is_refused_at_its_key(game_id, key, written, path, cause):
    [mistake] = mistakes_in(game_id, f"{key} = {written}")
    assert mistake.key == key + path and cause in mistake.problem


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("range = 1-4", 'Write "1-4" or "2 blue"'),
        ("defense = 2 blue", 'Write "1-4" or "2 blue"'),
        ("transfer = 2:30", "Only a plain number goes without quotes"),
        ("obstacles = [f11, g11]", "Each text in a list needs quotes"),
        ('obstacles = ["f11" "g11"]', "commas between its items"),
        ('image = "art\\kestrel.jpg"', "Write / or"),
        ('image = "C:\\Users\\kestrel.jpg"', "Write / or"),
        ('text = "Say "no" to it"', "put it in single quotes"),
        ('text = "Never closed', "to close it"),
        ('text = "Closed by a word processor”', "straight quote"),
        ("colour = #f0574f", "A colour needs quotes"),
        ("count = 04", "zero in front"),
        ("hit points = 4", "has no spaces"),
        ("[cards.my card]", "has no spaces"),
        ("[cards.pit", "A heading is"),
        ('a = { do = "x" who = "y" }', "commas between its keys"),
        ('a = { do: "x" }', "not a colon"),
        ("a = 1 b = 2", "on a line of its own"),
        ("count", "needs = and a value"),
        ("  .   ~   R", "A drawing needs three quotes"),
        ("a = 1\x07", "Something follows its value"),
        ("a = ?", "A value is a number"),
    ],
)
def test_broken_toml_is_explained_in_our_words(text, cause):
    mistake = mistakes_in("void", text)[0]
    assert mistake.line == 3 and cause in mistake.problem


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (zipped([]), "holds 0 .toml files"),
        (zipped([("pack.toml.txt", "")]), "If pack.toml.txt is one, its name must end with .toml"),
        (zipped([("a.toml", "game = 'void'")]).replace(b"PK\1\2\x14\3\x14\0\0", b"PK\1\2\x14\3\x14\0\1"), "password"),
        (b"Rar!\x1a\7", "not a zip"),
    ],
    ids=range(4),
)
def test_an_archive_that_is_no_pack_is_explained(data, cause):
    with pytest.raises(BadPack, match=cause):
        packs.read_upload([("a.zip", data)])


def test_what_only_msgspec_finds_has_our_words_and_a_path():
    class Sample(msgspec.Struct):
        rolls: list[int | str]

    with pytest.raises(msgspec.ValidationError) as error:
        msgspec.convert({"rolls": [1, 2.5]}, Sample)
    mistake = refusal_of(error.value)
    assert (mistake.path, mistake.problem) == (("rolls", "1"), "this is not a value that the key can take.")
