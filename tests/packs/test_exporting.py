import json
import re
import tomllib
from pathlib import Path

import jsonschema
import pytest
from msgspec import inspect
from typer.testing import CliRunner

import startable
from startable.cli.app import app
from startable.engine import internal, packs
from startable.engine.packs import exporting, glossary, keys
from startable.engine.registry import find_title
from tests.packs.mutations import walk
from tests.playing import random_moves
from tests.toy.title import SealedBids

EXAMPLES = sorted((Path(__file__).parents[2] / "examples" / "packs").iterdir())
every_game = pytest.mark.parametrize("game_id", startable.game_ids())


@every_game
def test_an_unchanged_export_gives_identical_games(game_id, tmp_path):
    exporting.export(find_title(game_id), tmp_path)
    built_in, packed = startable.load(game_id), startable.load(game_id, pack=tmp_path)
    assert (internal.content(packed), packed.actions) == (internal.content(built_in), built_in.actions)
    assert json.dumps(keys.tree_of(internal.content(packed))) == json.dumps(keys.tree_of(internal.content(built_in)))
    one, other = built_in.new(seed=5), packed.new(seed=5)
    for seat, action in random_moves(one, 5):
        one.apply(seat, action)
        other.apply(seat, action)
    assert one.to_json() == other.to_json()


def structs_in(info):
    kind = keys.bare(info)
    if isinstance(kind, inspect.StructType):
        yield kind
        for field in kind.fields:
            yield from structs_in(field.type)
    elif isinstance(kind, inspect.DictType | inspect.CollectionType):
        yield from structs_in(kind.value_type if isinstance(kind, inspect.DictType) else kind.item_type)


@every_game
def test_every_key_is_explained_in_its_file_and_in_the_schema(game_id):
    title = find_title(game_id)
    for struct in structs_in(keys.content_type(title)):
        assert [f.name for f in struct.fields if not glossary.field_docs(struct.cls).get(f.name)] == []
    texts = exporting.exported(title)
    schema = json.loads(texts.pop(exporting.SCHEMA_FILE))
    jsonschema.Draft7Validator.check_schema(schema)
    for text in texts.values():
        tree = tomllib.loads(text)
        jsonschema.Draft7Validator(schema).validate(tree)
        explained = set(re.findall(r"(?m)^# +(\w+) ", text)) | set(re.findall(r"(?m)^# \[.*?(\w+)(?:\.ID)?\]", text))
        fixed = (
            p for p, _ in walk(tree) if isinstance(keys.type_at(title, ".".join(map(str, p[:-1]))), inspect.StructType)
        )
        assert {path[-1] for path in fixed} <= explained


@pytest.mark.parametrize(
    "wrong", ["costs.survey = 0", "costs.survy = 1", 'cards.pit.shape = "x"', 'cards."a b".count = 1']
)
def test_the_schema_shows_an_editor_a_mistake(wrong):
    assert not jsonschema.Draft7Validator(glossary.json_schema(find_title("void"))).is_valid(tomllib.loads(wrong))


def test_a_piece_deleted_from_an_export_is_gone_but_a_deleted_file_changes_nothing(tmp_path):
    exporting.export(find_title("void"), tmp_path)
    (tmp_path / "artifacts.toml").unlink()
    cards = tmp_path / "cards.toml"
    cards.write_text(cards.read_text("utf-8").partition("[cards.boulders]")[0], "utf-8")
    changes = packs.changes(find_title("void"), internal.content(startable.load("void", pack=tmp_path)))
    assert [str(change) for change in changes] == ["cards.boulders is removed: Giant boulders."]


def test_exporting_never_writes_over_a_users_work(tmp_path):
    (tmp_path / "Turn.TOML").write_text("mine")
    with pytest.raises(startable.BadInput, match=r"already holds Turn\.TOML"):
        exporting.export(find_title("void"), tmp_path)
    with pytest.raises(startable.BadInput, match="it is a file"):
        exporting.export(find_title("void"), tmp_path / "Turn.TOML")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("Turn.TOML", "mine")]


def test_a_game_with_no_explanations_or_checks_of_its_own_can_be_exported(tmp_path):
    title = SealedBids()
    exporting.export(title, tmp_path)
    assert packs.content_of(title, [packs.read_pack(tmp_path)]) == packs.content_of(title)


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
def test_an_example_pack_changes_something_and_fits_its_schema(example):
    pack = packs.read_pack(example)
    title = find_title(pack.game)
    assert packs.changes(title, packs.content_of(title, [pack]))
    jsonschema.Draft7Validator(glossary.json_schema(title)).validate(tomllib.loads(example.read_text("utf-8")))


def test_every_game_has_an_example_pack():
    assert sorted({packs.read_pack(example).game for example in EXAMPLES}) == startable.game_ids()


def test_check_lists_the_changes_and_the_set_ups_that_cannot_be_played(tmp_path):
    # 74 - 17 cards serve two players, who need 55, but not three, who need 58.
    (tmp_path / "few.toml").write_text('game = "void"\nformat = 1\ncards.bend.count = 0')
    done = CliRunner().invoke(app, ["pack", "check", str(tmp_path / "few.toml"), "--games", "1"])
    assert done.exit_code == 0
    for words in [
        "cards.bend.count is 0, not 17",
        "2 players: ended by",
        "(1 game)",
        "need 58 cards",
        "2 set-ups cannot",
    ]:
        assert words in done.output


def test_check_prints_any_name_on_a_terminal_without_utf_8(tmp_path):
    (tmp_path / "a.toml").write_text('game = "void"\nformat = 1\nname = "Été"', "utf-8")
    done = CliRunner(charset="ascii").invoke(app, ["pack", "check", str(tmp_path), "--games", "0"])
    assert (done.exit_code, done.output[:9]) == (0, r"\xc9t\xe9")
