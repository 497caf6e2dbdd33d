"""Records that people bring, sound and not."""

import copy
import gzip
import json
import lzma
import sqlite3
import sys
import time
from contextlib import closing
from functools import partial

import pytest

from startable.cli.replay import replay
from startable.engine import packs
from startable.engine.content_versions import content_digest
from startable.engine.errors import BadInput
from startable.engine.registry import find_title
from startable.server.replays import library, uploaded
from tests.formats.files import STORED
from tests.replays.sittings import Offshoot, finish, made, one_round, record_of, text_of, upload

MARKUP = "<img src=x>"


@pytest.fixture(scope="module")
def sound():
    return made("void")


def read(record, most_bytes=1_000_000):
    return uploaded.read(record if isinstance(record, bytes) else json.dumps(record).encode(), most_bytes)


def changed(record, path, value):
    record = place = copy.deepcopy(record)
    for key in path[:-1]:
        place = place[key]
    place[path[-1]] = value
    return record


def test_a_record_reads_the_same_however_it_was_saved(sound):
    text, states = json.dumps(sound, indent=1).replace("\n", "\r\n"), read(sound).states
    assert len(states) == 4
    for data in (text.encode("utf-8-sig"), text.encode("utf-16"), gzip.compress(gzip.compress(text.encode()))):
        assert read(data).states == states


@pytest.mark.parametrize(
    ("path", "value", "problem"),
    [
        (["format"], 3, "written by a newer startable"),
        (["game"], "chess", "Unknown game 'chess'"),
        (["names"], ["Ada"], "for 2 to 4 players, not 1"),
        (["options", "round_limit"], -1, "round_limit takes a whole number"),
        (["content", "technology", "name"], 7, "The record: technology.name"),
        (["steps"], [], "holds no positions"),
        (["steps", 2, "state", "stack"], [["Nap", 0, []]], "Step 2 of the record cannot be used"),
        (["steps", 2, "state"], None, "Step 2 of the record cannot be used"),
        (["steps", 1, "lines"], [{"words": [2]}], "Step 1 of the record is damaged: its log names a seat"),
        (["steps", 1, "lines"], [{"words": [], "audience": -2}], "its log names a seat"),
        (["steps", 1, "lines"], [{"words": ["x" * 3000]}] * 10, "its log is longer than 30,000 bytes"),
        (["steps", 1, "lines"], [{"words": [0] * 31}], "a line of its log is too long"),
    ],
)
def test_a_damaged_record_is_refused_with_the_cause(sound, path, value, problem):
    with pytest.raises(BadInput, match=problem):
        read(changed(sound, path, value))


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        (b"", "it is empty"),
        (b'{"format": 1, "game": "void", "steps": [', "truncated"),
        (b"PK\x03\x04", "This is a zip file"),
        (gzip.compress(b"{}")[:-9], "gzip file is damaged"),
        (gzip.compress(b" " * 1_000_001), "at most 1,000,000 bytes"),
    ],
    ids=range(5),
)
def test_another_kind_of_file_is_refused_with_the_cause(data, problem):
    with pytest.raises(BadInput, match=problem):
        read(data)


def test_old_moves_are_never_played_again(sound):
    """A move that the rules now forbid still shows. A step that has only its move is left out, and that is said."""
    record = changed(sound, ["steps", 1, "text"], "no longer legal")
    del record["steps"][2]["state"]
    upload, whole = read(record), read(sound).states
    assert upload.states == [whole[0], whole[1], whole[3]]
    assert upload.note == "1 of its 4 steps hold no position, and are left out."


RECORDS = [file for file in sorted(STORED.glob("record-*/*.json.xz")) if file.name != "expected.json.xz"]


@pytest.mark.parametrize("file", RECORDS, ids=lambda file: file.name)
def test_a_stored_record_of_any_version_shows_all_its_steps(file):
    data = lzma.decompress(file.read_bytes())
    upload = read(data, len(data))
    assert len(upload.states) == len(json.loads(data)["steps"])
    crashed = file.name.startswith("error-")
    assert bool(uploaded.frame_at(upload.setup, upload.states[-1], "all", upload.names).result) != crashed


def test_the_lab_keeps_records_that_open_with_their_note_and_a_name_for_each_seat(lab, tmp_path):
    assert lab("simulate void --games 4 --bots random --option round_limit=1 --records kept").status == 0
    upload = uploaded.read_file(next(tmp_path.rglob("longest.json")))
    assert upload.note.startswith("The longest game")
    assert upload.names == ["random 1", "random 2"]


def test_an_opened_record_shows_as_its_table_did_and_plays_on_but_is_not_stored(open_server, place):
    with open_server(password="sesame") as http:
        table = one_round(http, password="sesame")
        record, last = record_of(table), table.look()["step"]
        assert upload(http, record).status_code == 401
        opened = f"/ui/records/{upload(http, record, password='sesame').json()['id']}"
        for path in ("frames/1?seat=1", f"frames/{last}?seat=all", "outline"):
            assert (
                http.get(f"{opened}/{path}").raise_for_status().json()
                == http.get(f"/ui/tables/{table.id}/{path}").json()
            )
        with closing(sqlite3.connect(place)) as database:
            counts = [database.execute(f"SELECT count(*) FROM {name}").fetchone() for name in ("tables", "uploads")]
        assert counts == [(1,), (0,)]

        record |= {"names": [MARKUP, "a\x1b\n" + "b" * 99], "note": MARKUP, "order": ""}
        record["steps"][0]["lines"] = [{"words": [MARKUP, 0], "audience": 0}]
        record["content"]["technology"]["name"] = "Engine"
        edited = content_digest(packs.content_from(find_title("void"), record["content"]))
        for step in record["steps"]:
            step["state"]["content"] = edited
        path = f"records/{upload(http, record, password='sesame').json()['id']}"
        frame, outline = http.get(f"/ui/{path}/frames/0?seat=all").json(), http.get(f"/ui/{path}/outline").json()
        for markup in (http.get(f"/{path}/replay").text, frame["log"], frame["regions"], outline["chart"]["figures"]):
            assert "<img src=x" not in str(markup)
            assert "&lt;img src=x" in str(markup)
        assert f"a {'b' * 57}…" in http.get(f"/{path}/replay").text

        wanted = {"step": 1, "seats": ["human", "human"], "password": "sesame"}
        new = finish(Offshoot(http, http.post(f"/ui/{path}/play-on", json=wanted)))
        assert record_of(new)["content"]["technology"]["name"] == "Engine"
        assert "Engine" in text_of(http.get(f"/tables/{new.id}/pack").text)


def can_take_gigabytes_after_reading(record):
    uploaded.read(record, 10**6)
    try:
        return bool(bytearray(3 * 10**9))
    except MemoryError:
        return False


def test_a_state_that_asks_for_too_much_costs_only_its_own_request(http, sound, monkeypatch):
    broken = changed(made("masseffect", 6), ["steps", 6, "state", "pieces", "page", "tokens", 0], 500)
    path = f"/ui/records/{upload(http, broken).json()['id']}"
    assert "This step of the record is damaged" in http.get(f"{path}/frames/6").json()["detail"]
    assert http.get(f"{path}/frames/5").status_code == 200

    greedy = changed(made("masseffect", 6), ["steps", 6, "state", "pieces", "page", "pool", 0], 10**9)
    path = f"/ui/records/{upload(http, greedy).json()['id']}"
    refused = http.post(f"{path}/play-on", json={"step": 6, "seats": ["human", "human"]})
    assert "it holds far more than a game can" in refused.json()["detail"]

    if sys.platform == "linux":
        hoard = partial(can_take_gigabytes_after_reading, json.dumps(sound).encode())
        assert not http.portal.call(http.app.state.services.library.run_sandboxed, "", hoard)

    monkeypatch.setattr(library, "WORKING_SECONDS", 0.05)
    with pytest.raises(BadInput, match="took too long"):
        http.portal.call(http.app.state.services.library.run_sandboxed, "", partial(time.sleep, 600))
    assert http.get("/healthz").status_code == 200


def test_when_opened_records_fill_their_memory_the_oldest_is_forgotten(open_server, sound, monkeypatch):
    monkeypatch.setattr(library, "MAX_KEPT_BYTES", 1)
    with open_server() as http:
        opened = [upload(http, sound | {"note": note}).json()["id"] for note in ("One", "Another")]
        assert [http.get(f"/records/{each}/replay").status_code for each in opened] == [404, 200]


def test_the_command_names_a_bad_file_and_makes_no_database(tmp_path):
    (tmp_path / "notes.json").write_text("[]")
    with pytest.raises(BadInput, match=r"notes\.json: This is not a sound record of a game"):
        replay([tmp_path / "notes.json"], port=0, db=str(tmp_path / "kept.db"), no_browser=True)
    assert [file.name for file in tmp_path.iterdir()] == ["notes.json"]
