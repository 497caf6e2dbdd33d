from collections import Counter

import pytest

import startable
from startable.engine import internal, packs
from startable.lab.running.batch import play_batch
from startable.lab.running.play import play
from startable.lab.running.tracking import Tracker
from startable.lab.spec import Run, Study
from startable.lab.stats import measures

GAMES = [
    ("void", {"players": 4, "round_limit": 3}),
    ("reynoldsworld", {}),
    ("ether3d6", {"clock": "real"}),
    ("aristeia", {"scenario": "witch-land"}),
    ("masseffect", {"mission": "campaign"}),
]


@pytest.mark.parametrize(("game", "options"), GAMES, ids=[game for game, _ in GAMES])
def test_tracking_changes_no_game_and_sees_only_what_the_analysis_lists(game, options):
    run = Run(startable.load(game, **options), ("random",), 1, 0)
    plain, tracked = play(run, 0), play(run, 0, tracked=True)
    assert (tracked.moves, tracked.scores) == (plain.moves, plain.scores)

    tracker, analysis = tracked.tracker, run.analysis
    spots = {(board.id, spot) for board in analysis.boards() for spot in range(len(board.spots))}
    assert set() < set(tracker.notes.visits) <= spots
    assert {role for role, _ in tracker.holders} <= set(measures.roles_of(run))
    assert any(tracker.notes.uses[usable.key] for usable in analysis.usables())
    assert tracker.taken.total() == len(plain.moves)
    assert not tracker.taken - tracker.offered
    assert set(analysis.headlines()) <= set(measures.catalog(run))
    for usable in analysis.usables():
        if not usable.key.startswith("systems."):  # holds, engines and tanks have no values that a pack could change
            packs.value_at(internal.content(run.game), usable.key)


def test_the_voids_counts_are_those_of_the_moves_made():
    run = Run(startable.load("void", round_limit=10), ("random",), 1, 3)
    played = play(run, 0, tracked=True)
    actions, notes = [action for _, action in played.moves], played.tracker.notes
    assert notes.uses["costs.survey"] == sum(action.startswith("survey") for action in actions) > 0
    lays = Counter(action.removeprefix("lay ") for action in actions if action.startswith("lay "))
    board = next(board for board in run.analysis.boards() if board.id == "lays")
    seen = {board.spots[spot]: count for (id, spot), count in notes.visits.items() if id == "lays"}
    assert {spot.name: count for spot, count in seen.items()} == lays
    assert all(spot.name == board.columns[int(spot.x)] + board.rows[int(spot.y)] for spot in seen)
    assert len(played.tracker.standings) == played.tally.values["rounds"] - 1


def test_only_the_artifacts_power_counts_as_its_use(tmp_path):
    asleep = "".join(f"{key} = {{ sums = [], doubles = false }}\n" for key in ("ss", "pds", "gm", "boots"))
    awake = "as = { sums = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12] }"
    gone = 'remove = ["artifacts.drill", "artifacts.teleporter", "artifacts.filter"]'
    (tmp_path / "pack.toml").write_text(f'game = "void"\nformat = 1\n{gone}\n[artifacts]\n{asleep}{awake}')
    run = Run(startable.load("void", 4, tmp_path / "pack.toml", round_limit=4), ("random",), 3, 0)
    (totals,) = play_batch(Study((run,), tracked=True), range(3)).totals
    used = {key: count for key, count in totals.table("uses").items() if key.startswith("artifacts")}
    assert used == {"artifacts.as": totals.table("taken")["recharge"]}


def test_a_tie_changes_no_lead_and_the_winner_leads_at_the_end():
    tracker = Tracker(Run(startable.load("void"), ("random",), 1, 0))
    tracker.standings, tracker.winner = [[1, 0], [2, 2], [3, 2], [3, 6], [5, 6]], 0
    assert (tracker.leaders, tracker.lead_changes, tracker.comeback) == ([0, -1, 0, 1, 1], 2, 3)
