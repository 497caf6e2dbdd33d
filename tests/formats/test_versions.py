"""No version of any format goes without stored files, and the comparison with them can fail."""

import json
import re
from pathlib import Path
from typing import get_args

import msgspec
import pytest

import startable
from startable.engine import records, serialization
from startable.server.tables.meta import TableMeta
from tests.formats import coverage, files, make, sittings


@pytest.mark.parametrize("kind", make.MAKERS)
def test_each_version_has_its_stored_files_and_no_stored_files_are_passed_over(kind):
    assert all(files.sets(kind, version) for version in files.versions(kind)), "Run python -m tests.formats.make"
    assert set(files.STORED.glob(f"{kind}-*")) == set(files.sets(kind))


def newest(kind):
    return files.sets(kind, files.versions(kind)[-1])


@pytest.mark.parametrize("game_id", startable.game_ids())
def test_each_field_decision_and_ending_of_a_game_is_in_a_stored_state(game_id):
    missing = coverage.can_be_in_a_state(startable.load(game_id)) - coverage.in_stored_states(game_id)
    assert missing == set(), "Run python -m tests.formats.make state"


def test_each_field_of_a_ledger_is_in_a_stored_database_and_is_read_as_it_was_written(tmp_path):
    texts = files.zipped_column(files.copy_of(newest("database")[-1], tmp_path), "ledger")
    ledgers = [msgspec.json.decode(text, type=TableMeta) for text in texts]
    assert coverage.fields_of(TableMeta) - coverage.filled(ledgers) == set(), (
        "Run python -m tests.formats.make database"
    )
    assert not files.losses(json.loads(msgspec.json.encode(ledgers)), [json.loads(text) for text in texts])


def test_each_field_of_a_record_is_in_a_stored_one():
    place = newest("record")[-1]
    stored = [records.read(files.unpacked(path)) for path in place.glob("*.json.xz") if path.name != "expected.json.xz"]
    missing = coverage.fields_of(records.Record) - coverage.filled(stored)
    assert missing == set(), "Run python -m tests.formats.make record"
    assert {step.kind for record in stored for step in record.steps} == set(get_args(records.StepKind))


def test_each_format_in_the_source_and_each_game_is_covered():
    sources = Path(startable.__file__).parent.rglob("*.py")
    with_format = {path for path in sources if re.search(r"(?m)^FORMAT\b.*=", path.read_text(encoding="utf-8"))}
    assert with_format == {Path(module.__file__) for module in files.FORMATS.values()}
    assert set(make.MAKERS) == {"database", *files.FORMATS}
    assert sorted(sittings.MID_PLAY) == startable.game_ids()


def test_a_new_format_of_states_comes_with_a_new_revision(tmp_path):
    """Then an older version refuses the whole database, rather than some of its tables."""
    states = map(json.loads, files.zipped_column(files.copy_of(newest("database")[-1], tmp_path), "state"))
    assert {state["format"] for state in states} == {serialization.FORMAT}


def test_a_lost_or_changed_value_is_noticed_and_an_added_key_is_not():
    kept = {"hand": [1, 2], "board": {"a1": None}}
    assert not files.losses({"hand": (1, 2), "board": {"a1": None, "a2": 3}, "more": 0}, kept)
    assert files.losses({"hand": [2, 1], "board": {"a1": None}}, kept) == [".hand.0: 2 was 1", ".hand.1: 1 was 2"]
    assert files.losses({"hand": [1], "board": {}}, kept) == [
        ".hand: [1] was [1, 2]",
        ".board.a1: '(missing)' was None",
    ]
