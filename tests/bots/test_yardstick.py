"""benchmarks/yardstick.py: its sequential test, its equal time, and a small match."""

import random
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.versus.referee import Budget
from benchmarks.versus.scoring import BOUND, Score, measured


def accepts_the_alternative(chance, chooser):
    score = Score(shared_by=2)
    while abs(evidence := score.log_likelihood_ratio(0.5, 0.7)) < BOUND:
        share = sum(chooser.random() < chance for _ in range(2)) / 2
        score.add(share, 1 - share)
    return evidence > 0


def test_the_sequential_test_errs_about_one_time_in_twenty_either_way():
    chooser = random.Random(0)
    assert sum(accepts_the_alternative(0.5, chooser) for _ in range(200)) < 20
    assert sum(accepts_the_alternative(0.7, chooser) for _ in range(200)) > 180


def test_a_ratio_is_paired_so_the_luck_of_the_deal_cancels():
    score = Score(shared_by=0)
    for deal in range(30):
        score.add(1.1 * (50 + deal), 50 + deal)
    found = score.estimate()
    assert (found.low, found.mean, found.high) == pytest.approx((1.1, 1.1, 1.1))


def test_each_measure_of_a_result():
    result = {"ending": "won", "winners": [0, 1], "scores": [7, 7, 2], "metrics": {"rounds": 9}}
    assert [measured(result, name, 0, True) for name in ("win", "score")] == [0.5, 7]
    assert [measured(result, name, 0, False) for name in ("win", "defeat", "rounds", "won", "lost")] == [1, 0, 9, 1, 0]


def test_the_challenger_gets_the_baselines_time_though_part_of_its_cost_is_fixed():
    chooser, budget, totals = random.Random(0), Budget(usual=100), [0, 0]
    for _ in range(100):
        length = chooser.uniform(0.5, 1.5)
        seconds = length * (0.4 + 0.03 * budget.iterations), length
        totals = [total + more for total, more in zip(totals, seconds, strict=True)]
        budget.record(*seconds)
    assert totals[0] == pytest.approx(totals[1], rel=0.02)
    assert budget.iterations == pytest.approx(20, abs=3)


def test_two_processes_play_a_match_with_the_seats_rotated():
    line = "benchmarks/yardstick.py void --base same --bot greedy --against random --players 3 --deals 2"
    done = subprocess.run(
        [sys.executable, *line.split()], cwd=Path(__file__).parents[2], capture_output=True, text=True
    )
    assert "greedy against random of same, win: 100.0%" in done.stdout, done.stderr
