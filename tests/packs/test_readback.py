"""Which pieces a pack changes, and how `pack check` says that it understood them."""

import json

import pytest
from typer.testing import CliRunner

import startable
from startable.cli.app import app
from startable.engine import packs
from startable.engine.packs.comparing import own_values
from startable.engine.packs.readback import read_back
from startable.engine.registry import find_title
from tests.packs.writing import content_of

STRIP = """
[maps.strip]
name = "The Strip"
ship_rows = 6
last_launch = 4
supply_dice = "D4 D4 D4 D4 D4 D4"
colonist_dice = "D6 D6 D6 D6 D6 D8"
hexes = '''
1   .   .   *   .   .   2
  .   .   .   .   .   .   .
.   .   .   R   .   .   .
  3   .   .   .   .   .   4
.   .   .   .   .   .   .
  5   .   .   ~   .   .   6
'''
"""


def check(tmp_path, game_id, text, *flags):
    (tmp_path / "a.toml").write_text(f"game = '{game_id}'\nformat = 2\n{text}")
    done = CliRunner().invoke(app, ["pack", "check", str(tmp_path), *flags])
    assert done.exit_code == 0, done.output
    return done.stdout


def test_the_pieces_are_those_that_differ_and_an_inner_one_does_not_change_its_holder():
    text = """remove = ["difficulty.hard"]
loot.grenade.name = "Grenade"
factions.cerberus.minions.trooper.attack.0 = 1
factions.cerberus.elites.boss = { name = "Boss", attack = 3, shields = [3] }
"""
    found = packs.changed_pieces(find_title("masseffect"), content_of("masseffect", text))
    assert [(piece.key, piece.name, piece.kind) for piece in found] == [
        ("factions.cerberus.minions.trooper", "Trooper", "changed"),
        ("factions.cerberus.elites.boss", "Boss", "added"),
        ("difficulty.hard", "Difficulty hard", "removed"),
    ]


def test_seven_hexes_on_each_of_six_lines_are_shown_to_be_a_strip(tmp_path):
    said = check(tmp_path, "reynoldsworld", STRIP, "--games", "0")
    assert "14 columns by 3 rows, with 42 hexes" in said and "two lines make one row" in said
    assert "   1  /1 \\__/  \\__/  \\__/**\\__/  \\__/  \\__/2 \\__\n" in said
    assert "R at g2" in said and "Colonist dice: D6 D6 D6 D6 D6 D8." in said


def test_a_card_is_shown_as_it_plays_beside_its_own_words_and_is_played_or_said_not_to_be(tmp_path):
    text = """cards.spring = { name = "Spring", count = 40, effect = "refresh", amount = 2, text = "Gain nine." }
cards.ghost = { name = "Ghost", count = 0 }
costs.survey = 1"""
    said = check(tmp_path, "void", text, "--games", "1")
    assert 'Whoever discovers it gains 2 energy.\n  In your words: "Gain nine."' in said
    assert "Spring: played" in said and "Ghost: not followed" in said
    pieces = json.loads(check(tmp_path, "void", text, "--games", "1", "--json"))["pieces"]
    assert [(each["key"], each["played"]) for each in pieces[:2]] == [("cards.spring", True), ("cards.ghost", None)]


def test_a_tactic_that_only_harms_its_owner_is_said_to_be_unplayed(tmp_path):
    gone = [f"scenarios.{key}" for key in packs.content_of(find_title("aristeia")).scenarios if key != "blitz"]
    tactic = 'tactics.swerve.effects = [{ do = "damage", who = "self", amount = 1 }]'
    said = check(tmp_path, "aristeia", f"remove = {gone}\n{tactic}", "--games", "1")
    assert "Swerve: never played" in said and "but the bots never played 1 piece." in said


def test_an_abilitys_own_words_do_not_hide_what_it_does():
    content = content_of("aristeia", 'core.basic_attack.text = "Flail about."\ncore.cover = "black black"')
    [core] = read_back(find_title("aristeia"), content)
    assert core.wording == ["Flail about."] and "Flail" not in str(core.lines) and "Cover: 2 black." in core.lines[1]


@pytest.mark.parametrize("game_id", startable.game_ids())
def test_one_piece_of_each_built_in_table_can_be_read_back(game_id):
    title = find_title(game_id)
    content = packs.content_of(title)
    one_each = {key.rpartition(".")[0] or key: key for key in own_values(content)}
    lines = [line for key in one_each.values() for line in title.part("scene.readback").lines(content, key)]
    assert len(lines) > 2 and not [line for line in lines if "None" in line or "\n" in line]
