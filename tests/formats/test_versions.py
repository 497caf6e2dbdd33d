"""No version of any format goes without stored files, and the comparison with them can fail."""

import json
import re
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

import pytest

import startable
from startable.engine import saved
from tests.formats import files, make, sittings


@pytest.mark.parametrize("kind", make.MAKERS)
def test_each_version_has_its_stored_files_and_no_stored_files_are_passed_over(kind):
    wanted = {files.folder(kind, version) for version in files.versions(kind)}
    assert set(files.STORED.glob(f"{kind}-*")) == wanted, "Run python -m tests.formats.make"


def test_each_format_in_the_source_and_each_game_is_covered():
    sources = Path(startable.__file__).parent.rglob("*.py")
    with_format = {path for path in sources if re.search(r"(?m)^FORMAT\b.*=", path.read_text(encoding="utf-8"))}
    assert with_format == {Path(module.__file__) for module in files.FORMATS.values()}
    assert set(make.MAKERS) == {"database", *files.FORMATS}
    assert sorted(sittings.MID_PLAY) == startable.game_ids()


def test_a_new_format_of_states_comes_with_a_new_revision(tmp_path):
    """Then an older version refuses the whole database, rather than some of its tables."""
    with closing(sqlite3.connect(files.database_file(files.versions("database")[-1], tmp_path))) as connection:
        states = [json.loads(zlib.decompress(state)) for (state,) in connection.execute("SELECT state FROM steps")]
    assert {state["format"] for state in states} == {saved.FORMAT}


def test_a_lost_or_changed_value_is_noticed_and_an_added_key_is_not():
    kept = {"hand": [1, 2], "board": {"a1": None}}
    assert not files.losses({"hand": (1, 2), "board": {"a1": None, "a2": 3}, "more": 0}, kept)
    assert files.losses({"hand": [2, 1], "board": {"a1": None}}, kept) == [".hand.0: 2 was 1", ".hand.1: 1 was 2"]
    assert files.losses({"hand": [1], "board": {}}, kept) == [
        ".hand: [1] was [1, 2]",
        ".board.a1: '(missing)' was None",
    ]
