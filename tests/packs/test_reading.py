import pytest

import startable
from startable.engine import packs
from tests.games.void.positions import explorer, play, position

HEAD = 'game = "void"\nformat = 1\n'
PACK = HEAD + '[costs]\nsurvey = 1\n[cards.pit]\nname = "Abîme"\n'


def load(tmp_path, data):
    path = tmp_path / "pack.toml"
    path.write_bytes(data if isinstance(data, bytes) else data.encode())
    return startable.load("void", pack=path)


def test_a_pack_changes_only_what_it_mentions(tmp_path):
    load(tmp_path, PACK)
    state = position("b2", 10, hidden={"b3": "tee"}, pack=str(tmp_path / "pack.toml"))
    assert explorer(play(state, "survey f6", "discover b3")) == ("b2", 6)
    assert explorer(play(position("b2", 10), "survey f6")) == ("b2", 8)


def test_a_pack_can_add_a_card(tmp_path):
    game = load(tmp_path, HEAD + '[cards.spring]\nname = "Spring"\ncount = 2\nshape = "straight"\neffect = "refresh"')
    assert "place spring ew" in game.actions
    assert game.new(seed=1).view(None)["pile_size"] == 22


def test_a_folder_is_a_pack_and_its_hidden_files_are_not(tmp_path):
    (tmp_path / "a.toml").write_text(HEAD)
    (tmp_path / "B.TOML").write_text("hand.size = 4")
    (tmp_path / "._a.toml").write_bytes(b"\0\5\x16\7")
    assert len(startable.load("void", pack=tmp_path).new(seed=1).view(0)["hand"]) == 4


def test_a_folder_cannot_link_to_a_file_outside(tmp_path):
    (tmp_path / "elsewhere.toml").write_text(HEAD)
    (tmp_path / "pack").mkdir()
    (tmp_path / "pack" / "a.toml").symlink_to(tmp_path / "elsewhere.toml")
    with pytest.raises(startable.BadInput, match="outside the pack"):
        startable.load("void", pack=tmp_path / "pack")


@pytest.mark.parametrize(
    "saved",
    [
        PACK.encode("utf-8-sig"),
        PACK.encode("utf-16"),
        PACK.replace("\n", "\r\n"),
        PACK.replace("\n", "\r"),
        PACK.replace("\n", "  \n"),
        PACK.replace("costs", "Costs").replace("survey", "SURVEY").replace("void", "Void"),
        PACK + 'effect = "Pit"',
    ],
    ids=["bom", "utf-16", "crlf", "cr", "spaces", "key-case", "value-case"],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, saved):
    assert load(tmp_path, saved)._content == load(tmp_path, PACK)._content


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (PACK.encode("cp1252"), "not text in UTF-8"),
        (PACK.replace('"void"', "“void”"), "curly quotes"),
        ("[costs]\nsurvey = 1", 'begins with two lines, game = "ID" and format = 1'),
        (PACK.replace("format = 1", "format = 2"), "newer startable"),
        (PACK.replace("void", "aristeia"), "a pack for 'aristeia'"),
        (HEAD + "costs.survy = 1", "costs.survy: there is no such key. Did you mean 'survey'?"),
        (HEAD + "costs.survey = 0", "costs.survey: expected a whole number from 1 to 99, not 0"),
        (HEAD + 'cards.pit.count = "many"', "cards.pit.count: expected a whole number from 0 to 99, not 'many'"),
        (HEAD + 'cards.pit.effect = "pitt"', "not 'pitt'. Did you mean 'pit'?"),
        (HEAD + "cards.bends.count = 3", "Did you mean 'bend'?"),
        (HEAD + '[cards."a|b"]\nname = "x"\ncount = 1', "expected an id"),
        (HEAD + "cards.bend.count = 0\ncards.tee.count = 0", "need 55 cards, but there are 47"),
        (HEAD + "x = " + "[" * 5000 + "]" * 5000, "more than 12 deep"),
        (HEAD + "a." * 20 + "b = 1", "more than 12 deep"),
        (HEAD + "#" * packs.MOST_BYTES, "larger than a pack may be"),
    ],
    ids=range(15),
)
def test_a_mistake_is_named(tmp_path, text, message):
    with pytest.raises(startable.BadInput) as error:
        load(tmp_path, text)
    assert message in str(error.value)


def test_a_missing_pack_is_named(tmp_path):
    with pytest.raises(startable.BadInput, match=r"nowhere\.toml: No such file"):
        startable.load("void", pack=tmp_path / "nowhere.toml")
