"""A pack that is opened as a draft and downloaded again plays as it did."""

import tomllib
from pathlib import Path

import msgspec
import pytest

import startable
from startable.engine import packs
from startable.engine.packs.exporting import exported
from startable.engine.packs.keys import tree_of
from startable.engine.registry import assemble, find_title
from startable.server.workers import pack_jobs
from startable.server.workshop import jobs
from startable.server.workshop.checking import check
from startable.server.workshop.documents import Document
from startable.server.workshop.importing import imported
from tests.packs.proofs.plays import Play
from tests.workshop.drafting import SPRING

ROOT = Path(__file__).parents[2]
EXAMPLES = sorted(path for path in (ROOT / "examples/packs").iterdir() if path.suffix in ("", ".toml", ".zip"))
RELEASED = sorted(ROOT.glob("tests/formats/stored/pack-1/*.toml"))


def downloaded(game_id, document, pictures=None):
    file = jobs.download(game_id, msgspec.json.encode(document), pictures or {})
    return packs.read_upload([(file.name, file.data)])


def text_of(game_id, pieces):
    return jobs.download(game_id, msgspec.json.encode(Document("Mine", pieces)), {}).data.decode()


def assert_same_game(title, before, after):
    """Equal content in the same order deals and plays alike for every seed. One game is played to show it."""
    one, other = (packs.apply_packs(title, [pack]).content for pack in (before, after))
    plain = [packs.pictures.without_pictures(tree_of(packs.as_played(title, content))) for content in (one, other)]
    assert msgspec.json.encode(plain[0]) == msgspec.json.encode(plain[1])
    assert not Play(assemble(title, None, {}, one), seeds=1, steps=60).differs_from(assemble(title, None, {}, other))


@pytest.mark.parametrize("path", [*EXAMPLES, *RELEASED], ids=lambda path: f"{path.parent.name}/{path.name}")
def test_opening_a_pack_and_saving_it_changes_no_game(path):
    game_id, document, pictures = imported(pack_jobs.ServedFiles(path.name, path))
    assert document.pieces
    assert_same_game(find_title(game_id), packs.read_pack(path), downloaded(game_id, document, pictures))


@pytest.mark.parametrize("game_id", startable.game_ids())
def test_opening_the_built_in_content_and_saving_every_piece_writes_no_change(game_id):
    title = find_title(game_id)
    files = [(name, text.encode()) for name, text in exported(title).items()]
    assert imported(pack_jobs.sift(files))[1].pieces == {}
    every_piece = msgspec.json.decode(jobs.form(game_id))["pieces"]
    assert tomllib.loads(text_of(game_id, every_piece)) == {"game": game_id, "format": 2, "name": "Mine"}


def test_a_pack_that_puts_pieces_in_another_order_keeps_it():
    text = 'game = "void"\nformat = 2\nreplace = ["artifacts"]\n'
    ids = list(packs.content_of(find_title("void")).artifacts)[::-1][:3]
    text += "".join(f'[artifacts.{word}]\nname = "{word}"\npower = "lay"\nsums = [7]\n' for word in ids)
    _, document, _ = imported(pack_jobs.sift([("a.toml", text.encode())]))
    assert list(packs.content_of(find_title("void"), [downloaded("void", document)]).artifacts) == ids


def test_the_download_holds_only_what_differs_as_a_person_would_write_it():
    costs = msgspec.json.decode(jobs.form("void"))["pieces"]["costs"] | {"survey": 7}
    pieces = {"cards.spring": SPRING | {"shape": "cross"}, "cards.boulders": None, "costs": costs}
    assert text_of("void", pieces) == (
        'game = "void"\nformat = 2\nname = "Mine"\nremove = ["cards.boulders"]\n\n'
        '[cards.spring]\nname = "Spring"\ncount = 4\neffect = "refresh"\namount = 2\n\n'
        "[costs]\nsurvey = 7\n"
    )


def test_a_key_that_the_rules_would_ignore_is_named_and_left_out_of_the_pack():
    pieces = {"cards.spring": SPRING | {"effect": "pit"}}
    checked = check("void", msgspec.json.encode(Document("Mine", pieces)))
    assert (checked.mistakes, "cards.spring.amount" in checked.unread) == ((), True)
    assert tomllib.loads(text_of("void", pieces))["cards"] == {
        "spring": {"name": "Spring", "count": 4, "effect": "pit"}
    }


@pytest.mark.parametrize(
    "words", ['Say "hi" \\n', "'''\n", 'a\n"""\n[costs]\nsurvey = 9', "ends in a space \n", "火 🎲\n"]
)
def test_any_wording_comes_back_from_the_download_as_it_was_typed(words):
    pack = downloaded("void", Document("Mine", {"cards.spring": SPRING | {"text": words}}))
    assert pack.changes == {"cards": {"spring": SPRING | {"text": words}}}
