import io
import pickle
import zipfile

import pytest

import startable
from startable.engine import internal, packs
from startable.engine.errors import BadPack
from startable.games.masseffect.rules.terrain import terrain_of
from tests.games.void.positions import explorer, play, position
from tests.packs.writing import content_of, mistakes_in, pack_of

HEAD = 'game = "void"\nformat = 2\n'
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
    game = load(tmp_path, HEAD + '[cards.spring]\nname = "Spring"\ncount = 2\nshape = "straight"\neffect = "pit"')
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
        PACK.encode("utf-16-le"),
        PACK.encode("utf-32"),
        PACK.replace("î", "i\u0302"),
        PACK.replace("\n", "\r\n"),
        PACK.replace("\n", "\r"),
        PACK.replace("\n", "  \n"),
        PACK.replace("costs", "Costs").replace("survey", "SURVEY").replace("void", "Void"),
        PACK + 'effect = "Pit"',
    ],
    ids=["bom", "utf-16", "no-mark", "utf-32", "macos-accent", "crlf", "cr", "spaces", "key-case", "value-case"],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, saved):
    assert internal.content(load(tmp_path, saved)) == internal.content(load(tmp_path, PACK))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (PACK.encode("cp1252"), "not text in UTF-8"),
        (PACK.replace('"void"', "“void”"), "curly quotes"),
        ("[costs]\nsurvey = 1", 'begins with two lines, game = "ID" and format = 2'),
        (PACK.replace("format = 2", "format = 3"), "newer startable"),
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
        (HEAD + "#" * packs.MAX_BYTES, "larger than a pack may be"),
    ],
    ids=range(15),
)
def test_a_mistake_is_named(tmp_path, text, message):
    with pytest.raises(startable.BadInput) as error:
        load(tmp_path, text)
    assert message in str(error.value)


def test_a_missing_pack_is_named(tmp_path):
    with pytest.raises(startable.BadInput, match=r"nowhere\.toml: there is no such file"):
        startable.load("void", pack=tmp_path / "nowhere.toml")


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, text in files:
            archive.writestr(name, text)
    return data.getvalue()


FOLDER = [
    ("mine/a.toml", HEAD.encode()),
    ("mine/more/b.toml", b"hand.size = 4"),
    ("mine/notes.txt", b"not TOML"),
    ("__MACOSX/mine/._a.toml", b"\0\5\x16\7"),
]


@pytest.mark.parametrize("upload", [FOLDER, [("mine.zip", zipped(FOLDER))]], ids=["folder", "zip"])
def test_an_upload_is_read_like_a_folder(upload):
    pack = packs.read_upload(upload)
    assert (pack.name, pack.game, pack.changes) == ("mine", "void", {"hand": {"size": 4}})


def test_a_zip_on_disk_is_a_pack(tmp_path):
    (tmp_path / "mine.zip").write_bytes(zipped(FOLDER))
    assert len(startable.load("void", pack=tmp_path / "mine.zip").new(seed=1).view(0)["hand"]) == 4


def link_entry():
    entry = zipfile.ZipInfo("a.toml")
    entry.external_attr = 0o120777 << 16
    return entry


@pytest.mark.parametrize(
    ("upload", "message"),
    [
        ([], "holds 0 .toml files"),
        ([(f"{n}.toml", b"") for n in range(101)], "a pack has 1 to 100"),
        ([("a.toml", b"#" * 600_000), ("b.toml", b"#" * 600_000)], "larger than a pack may be"),
        ([("a.zip", zipped([("a.toml", "#" * 3_000_000)]))], "larger than a pack may be"),
        ([("a.zip", zipped(FOLDER)[:-30])], "damaged"),
        ([("a.zip", zipped(FOLDER, zipfile.ZIP_BZIP2))], "ordinary compression"),
        ([("a.zip", zipped([(link_entry(), "../b.toml")]))], "it is a link"),
        ([("a.toml", b"{\\rtf1\\ansi game")], "formatted document"),
        ([("a.toml", (HEAD + "a." * 400_000 + "b = 1").encode())], "more than 12 deep"),
        ([("a.toml", (HEAD + "x = [" + "1," * 400_000 + "]").encode())], "at most 50,000 keys"),
        ([("a.toml", (HEAD + "hand.size = " + "9" * 5000).encode())], "far too long"),
        ([("a.toml", HEAD.encode()), ("b.toml", b'game = "aristeia"')], "'void' in a.toml, line 1"),
    ],
    ids=range(12),
)
def test_an_upload_past_the_limits_is_refused(upload, message):
    with pytest.raises(BadPack) as error:
        packs.read_upload(upload)
    assert message in str(pickle.loads(pickle.dumps(error.value)))


def test_a_folder_cannot_link_to_a_folder_outside(tmp_path):
    (tmp_path / "pack").mkdir()
    (tmp_path / "pack" / "a.toml").write_text(HEAD)
    (tmp_path / "pack" / "more").symlink_to(tmp_path)
    with pytest.raises(startable.BadInput, match="outside the pack"):
        startable.load("void", pack=tmp_path / "pack")


def test_mistakes_of_syntax_type_and_sense_are_listed_together_with_their_lines():
    text = """[costs]
survey = two
bore = 0x%s
[cards.pit]
name = "Pit\\u0000"
[artifacts.gm]
sums = [
    9,
    13,
]
[energy]
start = 16
"""
    found = mistakes_in("void", text % ("f" * 5000))
    assert [(m.file, m.line, m.key) for m in found] == [
        ("my.toml", 4, "costs.survey"),
        ("my.toml", 5, "costs.bore"),
        ("my.toml", 7, "cards.pit.name"),
        ("my.toml", 11, "artifacts.gm.sums.1"),
        ("my.toml", 14, "energy.start"),
    ]
    causes = ["Text needs quotes", "a huge number", "control character", "from 2 to 12, not 13", "at most energy.cap"]
    assert [cause in mistake.problem for cause, mistake in zip(causes, found, strict=True)] == [True] * 5


def test_a_mistake_in_an_array_of_tables_is_placed_on_its_own_line():
    story = '[[missions.1a.story]]\ntext = """\n[x]\n"""\n[[missions.1a.story]]\ntext = ""\nchoices = [{ text = "" },\n'
    [mistake] = mistakes_in("masseffect", story + '{ text = "", heal = -1 }]')
    assert (mistake.line, mistake.key) == (10, "missions.1a.story.1.choices.1.heal")


def test_a_piece_that_could_not_be_read_is_not_also_reported_as_unknown():
    [mistake] = mistakes_in(
        "aristeia", 'dice.white = { colour = "white", faces = ["", "", "", "", "", "S"] }\ncore.cover = "white"'
    )
    assert mistake.key == "dice.white.colour"


def test_the_list_of_mistakes_has_an_end():
    with pytest.raises(BadPack, match="more than 100 mistakes") as error:
        content_of("void", "".join(f"key{n} = 1\n" for n in range(500)))
    assert len(error.value.mistakes) == 100


def test_ids_symbols_and_marks_are_read_in_any_case():
    assert (
        content_of("aristeia", 'Scenarios.Blitz.Board = "B"\nscenarios.blitz.obstacles = []').scenarios["blitz"].board
        == "b"
    )
    assert content_of("aristeia", 'dice.red.faces.0 = "cb"').dice["red"].faces[0] == "CB"
    assert terrain_of("AS at AM As").marks == ["S", "T", "m", "s"]


@pytest.mark.parametrize(("written", "name"), [("Big\xa0one", "Big one"), ("👩\u200d🔧", "👩\u200d🔧"), (" ", "my")])
def test_a_pack_can_have_any_name(written, name):
    assert pack_of("void", f'name = "{written}"').name == name
