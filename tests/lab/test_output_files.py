"""A file that cannot be written whole leaves the earlier one as it was."""

import errno
import os
import stat
import sys

import pytest

from startable.engine import atomic

SMALL = "toy --bots random --games 4"


@pytest.mark.parametrize(
    ("line", "name"),
    [
        (f"simulate {SMALL} --csv out.csv", "out.csv"),
        (f"simulate {SMALL} --records .", "longest.json"),
        (f"simulate {SMALL} --report out.html --skill-games 0", "out.html"),
        ("compare toy --games 4 --vs bots=random --report out.html", "out.html"),
    ],
)
def test_a_full_disk_costs_no_earlier_result(lab, tmp_path, monkeypatch, line, name):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    (tmp_path / name).write_text("yesterday's")
    for module in ("balance", "comparison"):
        monkeypatch.setattr(f"startable.lab.report.{module}.page", lambda *_: "today's")
    if "--report" in line:
        monkeypatch.setattr("startable.lab.report.notable_games.unusual", lambda *_: [])
    monkeypatch.setattr(os, "fsync", full)
    done = lab(line)
    assert {path.name: path.read_text() for path in tmp_path.iterdir() if path.is_file()} == {name: "yesterday's"}
    assert (done.status, "No space left" in done.err) == (2, True), done.err


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such permissions.")
def test_an_interruption_costs_none_either_and_a_replaced_file_keeps_its_link_and_permissions(tmp_path):
    file, link = tmp_path / "private.csv", tmp_path / "link.csv"
    file.write_text("yesterday's")
    file.chmod(0o640)
    link.symlink_to(file)
    with pytest.raises(KeyboardInterrupt), atomic.replacing(link) as draft:
        draft.write(b"tod")
        raise KeyboardInterrupt
    assert (file.read_text(), set(tmp_path.iterdir())) == ("yesterday's", {file, link})
    atomic.write(link, b"today's")
    assert (file.read_text(), stat.S_IMODE(file.stat().st_mode), link.is_symlink()) == ("today's", 0o640, True)
