"""`python -m benchmarks.known_odds` runs the fair trials at full size."""

from collections import Counter

import numpy as np
import pytest
from scipy import stats

from benchmarks.known_odds import trials
from startable.lab.running.checkpoints import Checkpoints
from startable.lab.running.executors import in_process
from startable.lab.running.session import Session
from startable.lab.spec import Study
from startable.lab.stats import stopping
from startable.lab.stats.estimates import Estimate


def test_looks_double_and_their_shares_of_the_risk_follow_the_square():
    looks = stopping.looks(400)
    assert looks == [25, 50, 100, 200, 400]
    assert [256 * stopping.share_of_risk(looks, look) for look in looks] == [1, 3, 12, 48, 192]
    assert (stopping.looks(49), stopping.looks(400, False), len(stopping.looks(10**8))) == ([49], [400], 8)


def test_by_scipy_a_fair_run_crosses_a_boundary_less_than_once_in_twenty_but_not_far_less():
    # The scores of nested samples are jointly normal, with the correlation sqrt(smaller / larger).
    looks = stopping.looks(500)
    bounds = np.array([stats.norm.isf(0.05 * stopping.share_of_risk(looks, look) / 2) for look in looks])
    covariance = np.sqrt(np.minimum.outer(looks, looks) / np.maximum.outer(looks, looks))
    crossing = 1 - stats.multivariate_normal(cov=covariance, seed=0).cdf(bounds, lower_limit=-bounds)
    assert 0.04 < crossing < 0.05


@pytest.mark.parametrize(
    ("low", "high", "deals", "settled"),
    [
        (0.06, 0.4, 25, True),
        (-0.4, -0.06, 25, True),
        (0.01, 0.4, 999, False),
        (-0.04, 0.04, 100, True),
        (0, 0, 99, False),
    ],
)
def test_a_difference_is_settled_once_it_is_known_whether_it_exceeds_five_points(low, high, deals, settled):
    assert stopping.is_settled(Estimate((low + high) / 2, low, high, deals), 0.5, True) == settled


def test_fair_runs_that_may_stop_early_seldom_raise_a_finding():
    counts = Counter()
    for seed in range(15):
        counts.update(trials.fair_with_early_stopping(seed, 50))
    # At 5%, more than 3 in 15 comes once in 180 times.
    assert len(counts) == 2
    assert max(counts.values()) <= 3


def test_a_gross_change_stops_a_comparison_at_the_same_deal_with_any_workers_unless_games_are_given(lab, tmp_path):
    line = "compare coin --vs gift=100 --bots random --json"
    alone = lab(f"{line} --csv rows.csv")
    deals = alone.json["deals"]
    assert deals in (31, 62, 125)  # 50 points, with a standard error of 50 / sqrt(deals)
    assert len((tmp_path / "rows.csv").read_text().splitlines()) == 1 + 2 * deals
    assert lab(f"{line} --workers 2").figures == alone.figures
    assert lab(f"{line} --games 130").json["deals"] == 130


def test_a_simulation_stops_when_every_edge_is_known(lab):
    # Every fair seat and badge must be pinned within 5 points, and after 8,000 games each is known to within 2.2.
    done = lab("simulate coin --set gift=50 --bots random --games 16000 --stop-early")
    assert "The first turn is favoured" in done.words
    assert "The answer is known after" in done.err


@pytest.mark.parametrize("interrupted_after", [30, 50])
def test_a_resumed_run_stops_at_the_same_look(tmp_path, interrupted_after):
    study = Study((trials.FAIR.changed("bots", "random").run(200, 0),), stops_early=True)

    def is_known(totals):
        if totals[0].games >= interrupted_after and not resuming:
            raise KeyboardInterrupt
        return totals[0].games >= 50

    def executor(study, ranges):
        for deals in ranges:
            if deals.start >= interrupted_after:
                raise KeyboardInterrupt
            yield from in_process(study, [deals])

    resuming = False
    with pytest.raises(KeyboardInterrupt):
        Session(executor, checkpoints=Checkpoints(tmp_path)).play(study, is_known=is_known)
    resuming = True
    session = Session(checkpoints=Checkpoints(tmp_path, resume=True))
    resumed = session.play(study, is_known=is_known)
    assert (resumed[0].games, session.played_before, session.expected) == (50, interrupted_after, 50)
    assert resumed == Session().play(study, is_known=is_known)
