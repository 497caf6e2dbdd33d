"""`python -m benchmarks.known_odds` runs the first two at full size."""

from collections import Counter

import pytest

import startable
from benchmarks.known_odds import trials
from startable.engine import internal
from startable.lab.running.batch import play_batch
from startable.lab.spec import Run, Study
from startable.lab.stats.estimates import Contrast, Sums
from startable.lab.stats.findings import Assessment
from startable.lab.stats.totals import Totals, pair_key


def test_a_fair_game_seldom_raises_a_finding_and_its_intervals_cover_the_truth():
    counts = Counter()
    for seed in range(30):
        counts.update(trials.fair(seed, 60))
    # At 5% each, more than 5 in 30 comes once in 300 times.
    assert all(count <= 5 if "false" in outcome else count >= 25 for outcome, count in counts.items()), counts
    assert len(counts) == 10


def test_a_five_point_gap_is_found_four_times_in_five_with_1300_games():
    assert sum(trials.planted_by_lot(seed, 1300).total() for seed in range(100)) >= 80


def sums(is_share, values):
    found = Sums(is_share)
    for value in values:
        found.add(value)
    return found


def void_assessment(wins_with_drill):
    """400 games, in which each artifact but the drill wins 50 of its 100."""
    run = Run(startable.load("void"), ("greedy",), 400, 0)
    totals = Totals(games=400, counts={"uses": {"artifacts.drill": 77}})
    for name in ("seat.0.win_rate", "seat.1.win_rate", "win_rate.first_player", "win_rate.turn.2"):
        totals.sums[name] = sums(True, [0, 1] * 200)
    totals.sums["win_rate"] = sums(True, [0.5] * 400)
    for artifact in internal.content(run.game).artifacts:
        wins = wins_with_drill if artifact == "drill" else 50
        totals.sums[f"win_rate.{artifact}"] = sums(True, [1] * wins + [0] * (100 - wins))
    return Assessment(run, totals)


def test_a_finding_must_clear_the_bar_for_all_claims_and_names_its_bot_and_uses():
    # The seats, the turn order and eight artifacts are ten claims. At 0.5% each the bar is z = 2.81: 64.03 wins.
    assert void_assessment(64).comparisons == 10
    assert not [finding for finding in void_assessment(64).findings() if finding.tone == "established"]
    (found,) = [finding for finding in void_assessment(65).findings() if finding.tone == "established"]
    assert found.headline == "3v3n Drill is favoured: it wins 65.0%, where 50.0% is fair."
    assert found.detail.endswith("The greedy bot had it 100 times and used it 77 times.")


def test_the_forecast_is_the_edge_that_the_whole_run_would_find():
    # A quarter of the way, 400 games: (2.807 + 0.842) * 0.5 / sqrt(1600) for a seat, and twice that for an artifact.
    assert "4.6 points by seat, 4.6 points by turn order and 9.1 points by artifact" in void_assessment(50).forecast(
        0.25
    )


def test_without_rivals_a_role_is_set_against_the_games_without_it():
    run = Run(startable.load("reynoldsworld", players=1), ("greedy",), 60, 0)
    late, others = [120, 130] * 15, [100, 110] * 15
    contrast = Contrast(sums(False, others), sums(False, late))
    totals = Totals(games=60, within={pair_key("without.launch.4", "score.launch.4"): contrast})
    totals.sums = {
        "score": sums(False, late + others),
        "score.launch.4": contrast.second,
        "without.launch.4": contrast.first,
    }
    overall, role = Assessment(run, totals).findings()[:2]
    assert overall.headline == "Score: 115.0 on average."
    assert role.headline == "Score: higher with a launch in round 4, 125.0 against 105.0."
    assert "may be a sign rather than a cause" in role.detail


def test_the_better_bot_is_named(lab):
    # The toy's greedy bot always bids what it can cover, and the random one often overbids.
    words = lab("simulate toy --bots random,greedy --games 80").words
    assert "Established. The greedy bot outplays random" in words
    assert "40 deals, each once in every rotation" in words


def test_a_few_games_establish_nothing(lab):
    words = lab("simulate coin --set gift=100 --games 19").words
    assert "With 19 deals nothing can be established" in words
    assert "Established." not in words
    assert "The first turn is favoured: it wins 100.0%" in lab("simulate coin --set gift=100 --games 20").words


@pytest.mark.parametrize(
    ("game", "players", "shown"), [("ether3d6", 3, "Full wins: 0.0% of games"), ("reynoldsworld", 1, "Score: ")]
)
def test_where_wins_mislead_they_are_neither_shown_nor_compared_nor_tuned(lab, game, players, shown):
    flags = f"{game} --players {players} --bots random --games 2"
    words = lab(f"simulate {flags}").words
    assert shown in words
    assert "Wins" not in words
    assert "would mislead" in lab(f"compare {flags} --vs bots=greedy --measure win_rate").err
    key = "replication.boxes" if game == "ether3d6" else "circles.shield"
    assert "would mislead" in lab(f"tune {flags} --vary {key} --target seat.0.win_rate=50%").err


def test_bots_of_one_team_are_not_ranked():
    run = Run(startable.load("ether3d6", players=2, round_seconds=180), ("greedy", "random"), 2, 0)
    assessment = Assessment(run, play_batch(Study((run,), tracked=True), range(1)).totals[0])
    assert not assessment.bots().entries
    assert any("The bots were one team" in finding.detail for finding in assessment.findings())


def test_bots_that_face_different_opponents_are_not_ranked(lab):
    # The random bots are equal, but the middle one never meets the greedy one.
    words = lab("simulate toy --players 2 --bots greedy,random,Random,RANDOM --games 80").words
    assert "The bots did not face the same opponents." in words
    assert "outplays" not in words
    assert "greedy bot outplays" in lab("simulate toy --players 2 --bots greedy,random,Random --games 120").words
