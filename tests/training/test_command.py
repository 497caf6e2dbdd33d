"""`startable train`, on the toy game and on the example of a game in another package."""

import json
import re
import shlex
from itertools import islice
from pathlib import Path

import pytest

import startable
from startable.bots import guides, values, weights
from startable.bots.default_features import DefaultFeatures
from startable.cli.train_report import verdict
from startable.engine import internal, registry
from startable.lab.stats.estimates import Contrast
from startable.testing.secrecy import random_weights
from startable.training import fitting, selfplay
from startable.training.plan import Fit, Plan
from tests.authoring import ENTRY_POINT
from tests.toy.title import SealedBids

SMALL = "train toy --players 2 --games 40,4 --iterations 4 --hidden 2 --match 0"


@pytest.fixture
def played(monkeypatch):
    """Counts the games of self-play, and presses Ctrl-C in the batch that reaches `stop_at`."""
    play = selfplay.SelfPlay.play

    def counting(job, deals):
        if counting.games < counting.stop_at <= counting.games + len(deals):
            counting.stop_at = 0
            raise KeyboardInterrupt
        counting.games += len(deals)
        return play(job, deals)

    counting.games = counting.stop_at = 0
    monkeypatch.setattr(selfplay.SelfPlay, "play", counting)
    return counting


def numbers(path):
    return {key: value for key, value in json.loads(Path(path).read_text()).items() if key != "command"}


def test_a_game_whose_search_ignores_weights_says_so_and_plays_no_match(lab):
    done = lab("train reynoldsworld --players 1 --option map=sieve -o mine.json --games 2 --hidden 0 --match 4")
    assert "will play just as search does" in done.err
    assert "final match" not in done.words
    assert not guides.ignores_weights(startable.load("void"))


def test_an_outside_game_learns_that_a_lead_wins_for_every_player_count_and_the_file_plays(lab, monkeypatch):
    monkeypatch.setitem(registry.installed(), "jumpers", ENTRY_POINT)
    done = lab("train jumpers -o mine.json --games 400 --generations 1 --hidden 0 --match 4")
    assert "too few games to say" in done.words
    assert "Held-out positions rated" in done.words
    for players in (2, 3, 4):
        state = startable.load("jumpers", players).new(1)
        value, world = values.value_with(state.game, weights.read_file(Path("mine.json"))), internal.world(state)
        world.pieces.holds[1] = 15
        assert value.of(world, 1) > 0.3 + 1 / players
    assert lab("simulate jumpers --bots mine.json:iterations=4,random --games 2 --json").json["games"] == 2
    assert "cannot play 'toy'" in lab("simulate toy --bots mine.json").err


def test_the_recorded_command_of_a_timed_training_gives_the_same_file_on_other_workers(lab):
    assert lab("train toy --players 2 --set rounds=2 --minutes 0.005 --hidden 2 --match 0 -o a.json").status == 0
    first = Path("a.json").read_bytes()
    Path("a.json").unlink()
    assert lab(" ".join(shlex.split(json.loads(first)["command"])[1:]), "--match", "0", "--workers", "2").status == 0
    assert Path("a.json").read_bytes() == first


def test_after_ctrl_c_it_plays_only_the_rest_and_gives_the_same_file(lab, played, tmp_path):
    lab(f"{SMALL} -o whole.json")
    played.games, played.stop_at = 0, 20
    stopped = lab(f"{SMALL} -o parts.json")
    assert (stopped.status, Path("parts.json").exists()) == (130, False)
    assert "run the same command again" in stopped.err
    assert "played before" in lab(f"{SMALL} -o parts.json --resume").err
    assert (played.games, numbers("parts.json")) == (44, numbers("whole.json"))
    assert not list((tmp_path / "cache/training").iterdir())
    lab(f"{SMALL} -o other.json --seed 1")
    assert numbers("other.json") != numbers("whole.json")


def test_kept_games_are_fitted_again_without_playing_even_with_other_features(lab, played, monkeypatch):
    line = "train toy --players 2 --generations 1 --hidden 0 --match 0"
    lab(f"{line} --games 30 --keep kept -o a.json")
    describe = DefaultFeatures.describe
    monkeypatch.setattr(
        DefaultFeatures, "describe", lambda self, world, seat, row: describe(self, world, 1 - seat, row)
    )
    lab(f"{line} --games 40 --keep kept --lambda 0.5 -o kept.json")
    assert played.games == 40
    lab(f"{line} --games 40 --lambda 0.5 -o fresh.json")
    assert numbers("kept.json") == numbers("fresh.json") != numbers("a.json")
    assert "another game, content, set-up or seed" in lab(f"{line} --games 40 --keep kept --seed 1 -o a.json").err
    next(Path("kept").glob("*.games")).write_bytes(b"spoilt")
    assert "missing or damaged" in lab(f"{line} --games 40 --keep kept -o a.json").err


def test_a_lone_player_learns_its_score_and_a_later_training_starts_from_the_file(lab, monkeypatch):
    monkeypatch.setattr(SealedBids, "player_counts", range(1, 3))
    line = "train toy --players 1 --games 30 --generations 1 --iterations 4 --hidden 0"
    assert "error in points" in lab(f"{line} --match 0 -o a.json").err
    done = lab(f"{line} --from a.json --match 2 -o b.json")
    assert re.search(r"match of 4 games, b.json scored [\d.]+ and a.json [\d.]+", done.words)
    assert numbers("a.json")["predicts"] == "points"
    assert numbers("a.json") != numbers("b.json")
    assert "trained for another number of players" in lab(f"{SMALL} --from a.json -o b.json").err


def test_a_file_admits_it_when_its_command_would_not_give_it_again(lab):
    assert "#" not in lab(f"{SMALL} --keep kept -o a.json").out
    assert "# on kept games" in lab(f"{SMALL} --keep kept --lambda 0.1 -o a.json").out


def test_a_fit_holds_no_more_rows_than_it_may(lab, monkeypatch):
    held, fit = [], fitting.fit
    monkeypatch.setattr(
        fitting, "fit", lambda data, *rest: held.append(sum(map(len, data.draw(None)))) or fit(data, *rest)
    )
    lab("train toy --players 2 --games 200 --generations 1 --hidden 0 --match 0 --rows 1000 -o a.json")
    assert held == [pytest.approx(1000, rel=0.15)]


def test_a_games_quick_policy_plays_the_first_generation_where_it_does_not_explore(toy, monkeypatch):
    game = startable.load("toy", players=2)
    monkeypatch.setattr(DefaultFeatures, "quick_action", lambda self, world, seat, actions: actions[0])
    monkeypatch.setattr(DefaultFeatures, "explore", lambda self, world, seat, actions, _: actions[-1] if seat else None)
    (played,) = selfplay.SelfPlay([game], None, 4, seed=0).play(range(1))
    assert played.actions[:4] == ["bid 1", "seal", "bid 3", "reroll"]


def test_a_careless_start_gives_no_rows_and_only_the_search_has_one(toy, monkeypatch):
    game = startable.load("toy", players=2)
    monkeypatch.setattr(DefaultFeatures, "careless_start", 4)
    by_search = selfplay.SelfPlay([game], random_weights(game), 4, seed=0).play(range(12))
    assert {0} < {played.careless for played in by_search} <= {0, 1, 2, 3, 4}
    for played in by_search:
        assert played.rows == 2 * (len(played.actions) - played.careless)
        assert selfplay.described_again([game], played) == played
    assert not any(played.careless for played in selfplay.SelfPlay([game], None, 4, seed=0).play(range(12)))


def test_on_a_real_clock_a_deals_actions_take_the_delays_that_the_game_draws(toy, monkeypatch):
    def first_delay(seed):
        state = startable.load("toy", players=2, clock=True).new(seed)
        deadlines = (state.deadline for _ in selfplay.decisions(state, lambda state, seat: state.legal(seat)[0]))
        before, after = islice(filter(None, deadlines), 2)
        return before - after

    assert first_delay(1) == 1
    monkeypatch.setattr(DefaultFeatures, "delays", lambda self, world, random: iter([random.random()]))
    assert 0 < first_delay(1) == first_delay(1) != first_delay(2) < 1


def test_a_feature_that_is_no_number_is_named(lab, monkeypatch):
    monkeypatch.setattr(DefaultFeatures, "describe", lambda self, world, seat, row: row.add(1, float("nan")))
    assert "Every game crashed, so the training stopped. The feature 'lead among 2'" in lab(f"{SMALL} -o a.json").err


def test_a_comparison_uses_weights_in_all_of_its_variants_or_in_none(lab):
    Path("a.json").write_bytes(weights.write(random_weights(startable.load("toy", players=2))))

    def figures(bot, variant):
        done = lab(f"compare toy --players 2 --bots {bot}:iterations=4 --vs {variant} --games 6 --csv out.csv")
        return Path("out.csv").read_text().replace(bot, ""), "do not fit every variant" in done.err

    plain, _ = figures("search", "rounds=2")
    assert figures("a.json", "rounds=2") == (plain, True)
    trained, warned = figures("a.json", "bots=greedy")
    assert (trained == figures("search", "bots=greedy")[0], warned) == (False, False)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("-o pack.toml", "is there already, and is no trained bot"),
        ("-o bot.py", "would not work as the bot's name"),
        ("-o search", "would not work as the bot's name"),
        ("-o gone/a.json", "Cannot write"),
        ("-o a.json --games 5 --minutes 1", "not both"),
        ("-o a.json --games 20,000", "separators of thousands"),
        ("-o a.json --games many", "--games takes a number"),
        ("-o a.json --games 1", "at least 2 games"),
        ("-o a.json --minutes nan", "--minutes is above 0"),
        ("-o a.json --lambda 2", "from 0 to 1"),
        ("-o a.json --players 9", "is for"),
        ("-o a.json --option speed=1", "Unknown option"),
        ("-o a.json --from pack.toml", "is not a bot"),
        ("-o a.json --keep pack.toml", "Cannot use pack.toml"),
    ],
)
def test_a_mistake_is_explained_before_any_game_and_loses_nothing(lab, played, flags, message):
    Path("pack.toml").write_text('game = "toy"')
    done = lab(f"train toy {flags}")
    assert (done.status, played.games, Path("pack.toml").read_text()) == (2, 0, 'game = "toy"')
    assert message in done.err


@pytest.mark.parametrize(
    ("wins", "finding"), [(80, "a.json is better"), (55, "a.json is not shown to be better"), (20, "a.json is worse")]
)
def test_the_verdict_is_plain(toy, wins, finding):
    contrast = Contrast.empty(is_share=True)
    for deal in range(100):
        contrast.add(deal >= wins, 1, deal < wins, 1)
    said = verdict(Plan([startable.load("toy")], [2], None, 4, Fit(), 0), 200, contrast, "a.json", "search")
    assert f"{wins}.0% for a.json and {100 - wins}.0% for search" in said
    assert finding in said


@pytest.mark.parametrize(("games", "is_learned"), [("40 --generations 1", False), ("40,16", True)])
def test_a_feature_that_is_for_the_search_alone_learns_nothing_from_greedys_games(lab, monkeypatch, games, is_learned):
    monkeypatch.setattr(DefaultFeatures, "search_only", ["lead among 2"])
    lab(f"train toy --players 2 --games {games} --iterations 4 --hidden 0 --match 0 -o a.json")
    made = weights.read_file(Path("a.json"))
    assert (made.linear[made.features.index("lead among 2")] != 0) == is_learned
