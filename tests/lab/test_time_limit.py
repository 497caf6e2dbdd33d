"""A comparison that is out of time reports on the games that it has played."""

import pytest

import startable
from startable.lab.background import REPORT, Job


@pytest.mark.needs("altair")
def test_a_comparison_out_of_time_still_has_findings_and_says_so(tmp_path):
    (pack := tmp_path / "a.toml").write_text('game = "void"\nformat = 2\ncards.bend.count = 18')
    game = startable.load("void", pack=pack)
    status = Job(game, ("random",), 100, 0, tmp_path, pack="Mine", compare=True, seconds=0).wait()
    assert (status.state, status.done, status.total) == ("finished", 4, 4)  # two deals, with the change and without
    assert "time for only some" in status.findings[0].headline and status.findings[1:]
    assert "time for only some" in (tmp_path / REPORT).read_text("utf-8")
