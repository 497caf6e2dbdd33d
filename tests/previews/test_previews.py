"""Every piece is drawn, however little of it is there."""

import html
from copy import deepcopy

import msgspec
import pytest
from msgspec import inspect

import startable
from startable.engine.packs.keys import bare, content_type, tree_of
from startable.engine.packs.layers import built_in, built_in_tree
from startable.engine.registry import find_title
from startable.games.masseffect.schema import descriptions
from startable.server import previews
from startable.server.previews import plain
from tests.previews.canvas import Canvas

TYPED = '<img src=x onerror="a()">'
OWN = {"image": "0" * 32 + ".webp", "text": "Our own words"}


def tables(game):
    return [field.encode_name for field in content_type(find_title(game)).fields if is_table(field)]


def is_table(field):
    return isinstance(bare(field.type), inspect.DictType)


def is_drawn(shown):
    return "preview-plain" not in shown.markup and bool(shown.markup)


def text_of(game, key, **values):
    return html.unescape(Canvas(game, key, **values).shown().markup)


@pytest.mark.parametrize("game", startable.game_ids())
def test_each_kind_of_built_in_piece_is_drawn_by_its_game(game):
    tree = built_in_tree(find_title(game))
    keys = [key for key in tree if key not in tables(game)]
    keys += [f"{table}.{word}" for table in tables(game) for word in list(tree.get(table, {}))[::7]]
    for key in keys:
        shown = previews.show(game, tree, key)
        assert (is_drawn(shown), shown.note) == (True, ""), key
        assert msgspec.json.decode(msgspec.json.encode(shown))["game"] == game


@pytest.mark.parametrize("game", startable.game_ids())
def test_a_new_piece_with_only_a_name_is_drawn_and_its_name_stays_text(game):
    for table in tables(game):
        tree = deepcopy(built_in_tree(find_title(game)))
        word = "hard" if table == "difficulty" else "fresh"
        tree.setdefault(table, {})[word] = {"name": TYPED, "text": TYPED}
        shown = previews.show(game, tree, f"{table}.{word}")
        assert is_drawn(shown), table
        assert b"<img" not in msgspec.json.encode([shown.markup, shown.grid and shown.grid.art]), table


@pytest.mark.parametrize("game", startable.game_ids())
@pytest.mark.parametrize("wrong", [None, -7, "?? x", [[99], "x"]])
def test_a_piece_whose_every_value_is_wrong_is_still_drawn(game, wrong):
    for table in tables(game):
        tree = deepcopy(built_in_tree(find_title(game)))
        for word, piece in list(tree.get(table, {}).items())[:1]:
            piece.update(dict.fromkeys(piece, wrong))
            assert is_drawn(previews.show(game, tree, f"{table}.{word}")), table


def test_a_card_shows_what_is_typed():
    assert "gains 4 energy" in text_of("void", "cards.spring", name="Spring", effect="refresh", amount=4)
    sheet = text_of("aristeia", "characters.kestrel", name="Kestrel", initiative=7, speed=5, hp=3)
    assert "Kestrel" in sheet
    assert "Initiative 7 · Speed 5 · HP 3" in sheet


@pytest.mark.parametrize("game", startable.game_ids())
def test_a_piece_s_own_picture_and_wording_are_shown(game):
    tree = tree_of(built_in(find_title(game)))
    pieces = {key: piece for key, piece in tree.items() if isinstance(piece, dict)}
    pieces |= {f"{key}.{word}": each for key, table in pieces.items() for word, each in list(table.items())[:1]}
    own = {key: piece for key, piece in pieces.items() if isinstance(piece, dict) and {"image", "text"} & set(piece)}
    assert own
    for key, piece in own.items():
        given = {field: value for field, value in OWN.items() if field in piece}
        piece.update(given)
        shown = previews.show(game, tree, key)
        assert [value for value in given.values() if value not in f"{shown.markup}{shown.grid}"] == [], key


def test_a_wrong_value_is_left_out_and_the_rest_is_drawn():
    shown = Canvas("aristeia", "characters.kestrel", name="Kestrel", hp=3, defense="mauve").shown()
    assert "HP 3" in shown.markup
    assert shown.note == "It is drawn without the values that are wrong."


def test_another_piece_s_mistake_does_not_hide_this_one():
    canvas = Canvas("aristeia", "tactics.sprint")
    canvas.tree["characters"]["lunah"]["defense"] = "mauve"
    assert is_drawn(canvas.shown())


def test_a_game_without_the_hook_lists_a_piece_s_values(monkeypatch):
    monkeypatch.setattr(type(find_title("void")), "part", lambda *_: None)
    shown = Canvas("void", "cards.spring", name=TYPED, count=3).shown()
    assert html.unescape(shown.markup).count(TYPED) == 1
    assert TYPED not in shown.markup
    assert "<b>Count: </b>3" in shown.markup


def test_an_entry_that_is_not_there_yet_shows_the_piece_around_it():
    assert previews.show("masseffect", built_in_tree(find_title("masseffect")), "missions.1a.story.8.when").grid


def test_a_mission_whose_id_is_made_from_its_name_is_called_by_that_name_alone():
    assert descriptions.title("cold-vault", "Cold Vault") == "Cold Vault"
    assert descriptions.title("1a", "Hull Breach") == "1A: Hull Breach"


def test_a_key_that_is_gone_is_no_error():
    assert "Gone" in previews.show("void", built_in_tree(find_title("void")), "cards.gone").markup
    assert "yes" in plain.listing({"rows": [{"open": True}]}, "rows.0")
