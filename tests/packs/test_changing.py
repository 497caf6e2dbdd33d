"""Adding, replacing and removing pieces, what is then claimed about them, and settings."""

import html

import pytest

import startable
from startable.bots import trial
from startable.engine import internal, packs
from startable.engine.errors import BadPack
from startable.engine.options import describe_options
from startable.engine.packs.keys import tree_of
from startable.engine.registry import assemble, find_title
from tests.packs.test_exporting import EXAMPLES
from tests.packs.writing import content_of, mistakes_in, pack_of

VOID = find_title("void")


def sources(game_id, text):
    return {(p.key, p.aspect): p.source for p in packs.parts(find_title(game_id), content_of(game_id, text))}


def test_a_changed_or_added_piece_is_no_longer_claimed_for_the_book():
    text = (
        'costs = { survey = 1, source = "book" }\nhand.size = 3\ncards.x = { name = "X", count = 1, source = "book" }'
    )
    found = sources("void", text)
    assert [found[key, ""] for key in ("costs", "cards.x", "hand", "cards.pit")] == ["pack", "pack", "book", "book"]


def test_each_side_of_a_piece_keeps_its_own_source():
    found = sources("void", "artifacts.gm.amount = 77\nartifacts.ss.sums = [3]")
    assert (found["artifacts.gm", ""], found["artifacts.gm", "trigger"]) == ("pack", "book")
    assert (found["artifacts.ss", ""], found["artifacts.ss", "trigger"]) == ("stand-in", "pack")


def test_a_change_deep_in_a_piece_marks_that_piece():
    found = sources("aristeia", "characters.lunah.actions.attack.cost = 19")
    assert (found["characters.lunah", ""], found["characters.gata", ""]) == ("pack", "reported")


def test_a_replaced_piece_keeps_its_place_and_nothing_else():
    cards = content_of("void", 'replace = ["cards.cloud"]\ncards.cloud = { name = "Calm", count = 3 }').cards
    assert (cards["cloud"].effect, list(cards)) == ("none", list(packs.content_of(VOID).cards))


def test_items_are_removed_from_a_list_by_their_first_numbers():
    text = 'remove = ["artifacts.drill.sums.0", "artifacts.drill.sums[2]"]'
    assert content_of("void", text).artifacts["drill"].sums == (4, 8, 10, 12)


def test_removing_an_item_does_not_renumber_one_that_is_changed():
    text = 'remove = ["artifacts.drill.sums.0"]\nartifacts.drill.sums.1 = 5'
    assert content_of("void", text).artifacts["drill"].sums == (5, 6, 8, 10, 12)


def test_the_cover_is_drawn_without_a_card_that_it_shows():
    whole = internal.artist(startable.load("void")).cover()
    cover = internal.artist(assemble(VOID, 2, {}, content_of("void", 'remove = ["cards.cloud"]'))).cover()
    assert "−6" in html.unescape(whole) and "−6" not in html.unescape(cover)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('remove = ["cards.pitt"]', "Did you mean 'pit'?"),
        ('remove = ["costs.bore"]', "it is missing"),
        ('replace = ["costs"]\n[costs]\nbore = 1', "Since `replace` lists 'costs'"),
        ('[costs]\nremove = ["cards.pit"]', "belongs at the top"),
        ("artifacts.gm.sums.1 = 4", "count from 0"),
        ('remove = ["cards.pit"]\n[cards.pit]\nname = "Pit"\ncount = 2', "puts it back"),
        ('remove = ["artifacts.gm.sums.0"]\nartifacts.gm.sums = [3, 4]', "puts it back"),
        ('artifacts.gm.sums = "[3, 4]"', "quotes only around each text"),
    ],
)
def test_a_bad_removal_is_explained(text, words):
    assert words in mistakes_in("void", text)[0].problem


@pytest.mark.parametrize(
    ("game_id", "name", "added"),
    [("reynoldsworld", "map", "ring"), ("aristeia", "scenario", "last-stand"), ("masseffect", "mission", "1d")],
)
def test_a_packs_own_map_is_offered_and_can_be_played(game_id, name, added):
    example = next(path for path in EXAMPLES if path.name.startswith(game_id))
    game = startable.load(game_id, pack=example, **{name: added.upper()})
    [before], [after] = (
        [o for o in describe_options(internal.title(game), c) if o.name == name] for c in (None, internal.content(game))
    )
    assert set(after.choices) - set(before.choices) == {added}
    assert game.options[name] == added
    assert trial.try_out(game, 1).total() == 1


def test_when_the_default_is_removed_the_first_choice_takes_its_place():
    title, content = find_title("reynoldsworld"), content_of("reynoldsworld", 'remove = ["maps.standard"]')
    assert assemble(title, 1, {}, content).options == {"map": "maze"}
    with pytest.raises(startable.BadInput, match="Unknown map 'standard'"):
        assemble(title, 1, {"map": "standard"}, content)


def test_a_new_squadmate_is_offered_in_squads():
    text = 'squadmates.kai = { name = "Kai", core = "aim", track = 2, shields = 2, health = 6 }'
    title, content = find_title("masseffect"), content_of("masseffect", text)
    [squads] = [option.choices for option in describe_options(title, content) if option.name == "squad"]
    assert len(squads) == 1 + 10  # auto, and three of five
    assert trial.try_out(assemble(title, 1, {"squad": squads[-1]}, content), 1).total() == 1


def test_settings_reach_texts_lists_and_items():
    given = {
        "Cards.Pit.Name": "Big hole",
        "energy.head_start": "[0, 2]",
        "artifacts.gm.sums[0]": "4",
        "remove": "cards.mist",
    }
    content = packs.content_of(VOID, [packs.read_setting("void", key, value) for key, value in given.items()])
    assert [packs.value_at(content, key) for key in list(given)[:3]] == ["Big hole", [0, 2], 4]
    with pytest.raises(startable.BadInput, match=r"Unknown key in cards: 'mist'"):
        packs.value_at(content, "cards.mist.count")
    assert packs.bounds_at(VOID, "artifacts.gm.sums.0") == (2, 12)


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
def test_a_pack_written_as_one_file_gives_the_same_content(example):
    pack = packs.read_pack(example)
    title = find_title(pack.game)
    written = packs.read_upload([("a.toml", packs.write_pack(title, [pack]).encode())])
    assert packs.content_of(title, [written]) == packs.content_of(title, [pack])


def test_a_written_pack_keeps_settings_removals_and_the_order_of_pieces():
    text = 'replace = ["artifacts"]\nremove = ["cards.pit"]\n[artifacts]\n'
    text += 'gm = { name = "G", sums = [9], power = "lay" }\ndrill = { name = "D", sums = [8], power = "bore" }'
    written = packs.write_pack(VOID, [pack_of("void", text), packs.read_setting("void", "costs.bore", "5")], "Mine")
    pack = packs.read_upload([("a.toml", written.encode())])
    content = packs.content_of(VOID, [pack])
    assert (pack.name, list(content.artifacts), content.costs.bore) == ("Mine", ["gm", "drill"], 5)
    assert "pit" not in content.cards


def test_content_from_a_record_is_checked_like_a_pack():
    content = content_of("aristeia", "core.move_cost = 1")
    tree = tree_of(content)
    assert packs.content_from(find_title("aristeia"), tree) == content
    tree["scenarios"]["blitz"]["board"] = "c"
    with pytest.raises(BadPack, match="no board 'c'"):
        packs.content_from(find_title("aristeia"), tree)


def test_a_head_start_goes_by_the_order_of_play():
    game = assemble(VOID, 3, {}, content_of("void", "energy.head_start = [0, 2]"))
    worlds = [internal.world(game.new(seed)) for seed in range(8)]
    assert {world.first for world in worlds} == {0, 1, 2}
    for world in worlds:
        assert [world.explorers[(world.first + later) % 3].energy for later in (1, 2)] == [2, 0]
