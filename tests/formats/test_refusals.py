"""What a newer version wrote is refused untouched. So is what is damaged, while a file that was saved again opens."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

import startable
from startable.adapters import episode, openspiel
from startable.engine import packs, records, serialization
from startable.games.masseffect.saved import campaign_code
from startable.store import database
from startable.store.backup import back_up
from startable.store.restore import restore
from startable.store.rows import StoreError
from tests.databases import sql
from tests.formats import files

RECORD = files.unpacked(files.folder("record", 1) / "finished.json.xz")
CODE = (files.folder("campaign", 1) / "mass-effect-campaign.txt").read_text()
NEWER = "newer (version of )?startable"
UPGRADE = "UPDATE alembic_version SET version_num = 'startable_999'"


def contents(folder):
    """A -shm file is only SQLite's index of the log, which any reader builds again."""
    return {path.name: path.read_bytes() for path in folder.iterdir() if not path.name.endswith("-shm")}


@pytest.mark.parametrize("crashed", [False, True], ids=["stopped", "crashed"])
@pytest.mark.parametrize("use", ["serve", "backup", "restore", "restore-into"])
def test_a_newer_database_file(tmp_path, use, crashed):
    ours, folder = files.database_file(files.versions("database")[-1], tmp_path), tmp_path / "newer"
    folder.mkdir()
    newer, live = folder / "tables.db", shutil.copy(ours, tmp_path / "live.db")
    with closing(sqlite3.connect(live, isolation_level=None)) as connection:
        connection.execute(UPGRADE)
        if crashed:
            shutil.copy(f"{live}-wal", f"{newer}-wal")
        else:
            connection.execute("PRAGMA wal_checkpoint")
        shutil.copy(live, newer)
    before, other = contents(folder), tmp_path / "other.db"
    uses = {
        "serve": lambda: database.connect(str(newer)),
        "backup": lambda: back_up(str(newer), other),
        "restore": lambda: restore(newer, str(other)),
        "restore-into": lambda: restore(ours, str(newer)),
    }
    with pytest.raises(StoreError, match=NEWER):
        uses[use]()
    assert contents(folder) == before
    assert not other.exists()


def test_a_newer_postgres(tmp_path, postgres):
    ours = files.database_file(files.versions("database")[-1], tmp_path)
    sql(postgres, UPGRADE)
    for use in (database.connect, lambda url: back_up(url, tmp_path / "backup.db"), lambda url: restore(ours, url)):
        with pytest.raises(StoreError, match=NEWER):
            use(postgres)
    assert sql(postgres, "SELECT version_num, (SELECT count(*) FROM tables) FROM alembic_version") == [
        ("startable_999", 0)
    ]


def test_a_newer_record_or_state_whatever_else_it_holds():
    def newer(module):
        return json.dumps({"steps": "unheard of", "game": "void", "format": module.FORMAT + 1}).encode()

    with pytest.raises(startable.BadInput, match=NEWER):
        records.read(newer(records))
    with pytest.raises(startable.BadInput, match=NEWER):
        startable.load("void").from_json(newer(serialization))
    record = records.read(RECORD)
    record.format = records.FORMAT + 1
    with pytest.raises(startable.BadInput, match=NEWER):
        records.replay(record)


def test_a_newer_pack_or_campaign(tmp_path):
    pack, text = tmp_path / "pack.toml", f'game = "void"\nformat = {packs.FORMAT + 1}\n[unheard]\nof = 1\n'
    pack.write_text(text)
    with pytest.raises(startable.BadInput, match=NEWER):
        startable.load("void", pack=pack)
    assert pack.read_text() == text
    with pytest.raises(startable.BadInput, match=NEWER):
        startable.load("masseffect", code=f"ME{campaign_code.FORMAT + 1}{CODE[3:]}")


def test_a_newer_openspiel_state(monkeypatch):
    import pyspiel  # where it has no wheel, the other formats are still tested

    openspiel.register()
    game = pyspiel.load_game("startable_void")
    with monkeypatch.context() as future:
        future.setattr(episode, "FORMAT", episode.FORMAT + 1)
        text = game.new_initial_state().serialize()
    with pytest.raises(startable.BadInput, match=NEWER):
        game.deserialize_state(text).current_player()


def test_no_part_of_a_campaigns_code_passes_for_a_shorter_campaign():
    for length in range(1, len(CODE)):
        with pytest.raises(startable.BadInput, match="campaign code"):
            startable.load("masseffect", code=CODE[:length])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_record_and_a_state_open_as_an_editor_saves_them(encoding):
    def saved_again(data):
        return (json.dumps(json.loads(data), indent=2) + "\n").replace("\n", "\r\n").encode(encoding)

    original, record = records.read(RECORD), records.read(saved_again(RECORD))
    states = [state.to_json() for state in files.states_of(original)]
    assert (record.result, [state.to_json() for state in files.states_of(record)]) == (original.result, states)
    assert records.game_of(record).from_json(saved_again(states[1])).to_json() == states[1]


def changed(**fields):
    return json.dumps(json.loads(RECORD) | fields).encode()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "it is empty"),
        (RECORD[:-100], "truncated"),
        (b'{"detail": "The game is not over."}', "missing required field `format`"),
        (b'{"format": 1, "game": "void", "content": ' + b"[" * 100_000, "nested too deeply"),
        (RECORD.replace(b"Sirius", "Sírius".encode("cp1252")), "not text in UTF-8"),
        (json.dumps(json.loads(RECORD), sort_keys=True).encode(), "keys of its content were sorted"),
        (RECORD.replace(b'"text":"end"', b'"text":"fly"'), r"Step \d+ of the record goes against the rules"),
        (changed(format=0), r"\$\.format"),
        (changed(seed="twelve"), r"\$\.seed"),
        (changed(game="chess"), "Unknown game 'chess'"),
        (changed(names=[]), "is for 2 to 4 players"),
        (changed(steps=[]), "no steps"),
    ],
    ids=["empty", "cut", "refusal", "deep", "cp1252", "sorted", "illegal", "format", "seed", "game", "names", "steps"],
)
def test_what_is_wrong_with_a_record_is_named(data, cause):
    with pytest.raises(startable.BadInput, match=cause):
        records.replay(records.read(data))


def test_a_record_has_a_largest_size(monkeypatch):
    monkeypatch.setattr(records, "MAX_BYTES", len(RECORD))
    assert records.read(RECORD).game == "void"
    with pytest.raises(startable.BadInput, match="at most"):
        records.read(RECORD + b" ")
