"""Files of weights: their arithmetic, where they fit, and playing with them."""

import json
import math
import pickle
import subprocess
import sys
from unittest.mock import patch

import msgspec
import pytest

import startable
from startable.bots import guides, levels, values, weights
from startable.bots.default_guide import DefaultGuide, DefaultLearnedGuide
from startable.bots.weights import HiddenUnit
from startable.engine import internal, packs
from startable.engine.features import Names, Row
from startable.engine.registry import find_title
from startable.lab.spec import Run, Study
from startable.training.plan import pooled_games
from startable.training.selfplay import appraise
from tests.playing import play_out

LEAD = "lead among 2"


@pytest.fixture
def game(toy):
    return startable.load("toy", players=2)


def by_lead(game, slope=1.0, hidden=(), sharpness=1.0):
    return values.weights_for([game], ["not in this game", LEAD], 0.0, [9.0, slope], list(hidden), sharpness)


def saved(folder, made, name="My Bot.json"):
    (folder / name).write_bytes(weights.write(made))
    return str(folder / name)


def with_points(game, *points):
    world = internal.world(game.new(1))
    world.points = list(points)
    return world


def test_names_number_a_grid_with_the_last_axis_fastest_and_a_row_adds_up():
    names, row = Names(), Row()
    assert (names.add("lead"), names.block("at", "ab", iter([1, 2]))) == (0, 1)
    assert list(names.indices) == ["lead", "at/a/1", "at/a/2", "at/b/1", "at/b/2"]
    with pytest.raises(ValueError, match="Two features"):
        names.add("lead")
    row.mark(0)
    row.extend(0, [2.0, 0.0, 5.0])
    assert (row.indices, row.dot([1.0, 10.0, 100.0])) == ([0, 0, 2], 503)


@pytest.mark.parametrize(("lead", "log_odds"), [(3, 1.5 + 2 * 2 - 0), (0, 0 + 0 - 1), (-2, -1 + 0 - 3)])
def test_a_value_is_the_linear_part_and_each_units_positive_part(game, lead, log_odds):
    units = HiddenUnit(2.0, -1.0, [9.0, 1.0]), HiddenUnit(-1.0, 1.0, [9.0, -1.0])
    value = values.value_with(game, by_lead(game, 0.5, units))
    assert value.raw(with_points(game, lead, 0), 0) == pytest.approx(log_odds)
    assert value.of_row(Row()) == -1
    assert values.value_with(game, by_lead(game, 0.5)).raw(with_points(game, lead, 0), 0) == lead / 2


def test_rivals_chances_are_sharpened_and_add_up_to_one_and_a_shared_win_is_split(game):
    value, world = values.value_with(game, by_lead(game, math.log(3), sharpness=2.0)), with_points(game, 1, 0)
    assert value.of_seats(world) == pytest.approx([0.9, 0.1])  # 3/4 and 1/4, squared
    assert value.of(with_points(game, 0, 10_000), 1) == pytest.approx(1)
    world.finish("rounds", [0, 1])
    assert value.of(world, 1) == 0.5


def test_appraising_plays_a_copy_on_to_a_leaf(game):
    value, state = values.value_with(game, by_lead(game)), game.new(1)
    assert appraise(state, value, 0) == [0.5, 0.5]
    with patch.object(value.features, "is_leaf", return_value=False):
        internal.world(state).points[1] = 99
        before = state.to_json()
        assert appraise(state, values.value_with(game, by_lead(game, 0.0)), 0) == [0, 1]
    assert state.to_json() == before


def test_weights_fit_only_their_players_options_and_features(game):
    made = by_lead(game)
    assert values.misfit(startable.load("toy", players=2, clock=True), made) is None
    assert values.misfit(startable.load("toy", players=3), made) == "another number of players"
    assert values.misfit(startable.load("toy", players=2, clock=False), made) == "other options"
    assert "version" in values.misfit(game, msgspec.structs.replace(made, version=2))


@pytest.mark.parametrize(
    ("change", "fits"),
    [('cards.pit.name = "Chasm"', True), ('cards.pit.text = "Mind the gap."', True), ("cards.pit.count = 1", False)],
)
def test_weights_fit_a_pack_that_changes_only_words(tmp_path, change, fits):
    (tmp_path / "pack.toml").write_text(f'game = "void"\nformat = 2\n{change}')
    games = startable.load("void"), startable.load("void", pack=tmp_path / "pack.toml")
    assert internal.digest(games[0]) != internal.digest(games[1])
    assert (len({values.play_digest(internal.content(game)) for game in games}) == 1) == fits


def test_search_takes_the_first_shipped_weights_that_fit_and_else_plays_as_without_any(game):
    other, fitting = by_lead(startable.load("toy", players=3)), by_lead(game, 7.0)
    with patch.object(values, "shipped", return_value=[other, fitting, by_lead(game, 8.0)]):
        assert max(values.learned_value(game).linear) == 7
        assert isinstance(guides.search_guide(game), DefaultLearnedGuide)
        assert isinstance(guides.search_guide(startable.load("toy", clock=False)), DefaultGuide)
        plain = play_out(game.new(1), ["search:weights=none:iterations=8"] * 2)
    assert plain == play_out(game.new(1), ["search:iterations=8"] * 2)


def test_a_file_that_fits_no_variant_does_not_take_shipped_weights_in_only_one(game, tmp_path):
    path = saved(tmp_path, by_lead(startable.load("toy", players=3)))
    study = Study(tuple(Run(each, (path,), 2, 0) for each in (game, startable.load("toy", players=2, clock=False))))
    with patch.object(weights, "shipped", return_value=[by_lead(game)]):
        assert study.plain_bots == {path}


def test_a_games_own_guide_is_handed_the_value_once(game):
    made, handed = by_lead(game), []
    internal.judgement(game).guided_by = lambda value: handed.append(value) or "its guide"
    assert [guides.Trained(made, "")(game) for _ in range(2)] == ["its guide"] * 2
    assert handed == [values.value_with(game, made)]


@pytest.mark.parametrize("name", ["My Bot.json", "mine"])
def test_a_file_is_a_bot_that_plays_by_its_weights_and_an_edit_is_picked_up(game, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    state = next(state for state in map(game.new, range(99)) if state.view(0)["die"] == 3)
    for slope, action in (0.5, "bid 3"), (-0.75, "bid 1"):
        saved(tmp_path, by_lead(game, slope), name)
        assert startable.bot(f"{name}:iterations=150", seed=1).choose(state, 0) == action


def test_a_file_says_so_and_plays_as_search_where_it_does_not_fit_and_refuses_another_game(game, tmp_path, caplog):
    path, other = saved(tmp_path, by_lead(game, -9.0), "misfit.json"), startable.load("toy", players=3)
    assert play_out(other.new(1), [f"{path}:iterations=8"] * 3) == play_out(other.new(1), ["search:iterations=8"] * 3)
    assert caplog.messages == ["misfit.json was trained for another number of players, so search plays in its place."]
    with pytest.raises(startable.BadInput, match="trained for 'toy', so it cannot play 'void'"):
        play_out(startable.load("void").new(1), [path] * 2)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: data[:-40], "damaged or cut short"),
        (lambda data: b"", "is not a bot"),
        (lambda data: pickle.dumps([0.5]), "is not a bot"),
        (lambda data: b'{"format": 1, "game": "toy"}', "is not a bot"),
        (lambda data: b'{"a":' + b"[" * 100_000, "is not a bot"),
        (lambda data: data + b" " * weights.MAX_BYTES, "at most 32,000,000 bytes"),
        (lambda data: data.replace(b'"format": 1', b'"format": 2'), "later version"),
        (lambda data: data.replace(b"[9.0,", b"["), "one weight for each feature"),
        (lambda data: data.replace(b"9.0", b"1e300"), r"damaged.*linear\[0\]"),
        (lambda data: data.replace(b"9.0", b"NaN"), "damaged"),
        (lambda data: data.replace(b"not in this game", LEAD.encode()), "same name"),
    ],
)
def test_a_damaged_or_foreign_file_is_explained(game, tmp_path, spoil, message):
    (tmp_path / "bot.json").write_bytes(spoil(weights.write(by_lead(game))))
    with pytest.raises(startable.BadInput, match=message):
        startable.bot(str(tmp_path / "bot.json"))


def test_a_file_reads_the_same_however_an_editor_saved_it(game):
    data = weights.write(by_lead(game))
    text = json.dumps(json.loads(data), indent=2, sort_keys=True).replace("\n", "\r\n")
    assert {weights.write(weights.read(text.encode(way), "")) for way in ("utf-8-sig", "utf-16")} == {data}


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("gone.json", "cannot be read"),
        ("./", "not a file"),
        ("a\0.json", "cannot be read"),
        ("gone.json:depth=3", "Unknown parameter"),
        ("search:weights=mine.json", "give its path as the bot's name"),
    ],
)
def test_a_bad_name_of_a_file_is_explained(name, message):
    with pytest.raises(startable.BadInput, match=message):
        startable.bot(name)


def test_the_expert_has_ten_times_the_iterations_and_every_search_the_time_that_it_is_given(game, tmp_path):
    path = saved(tmp_path, by_lead(game))
    with patch.object(levels, "SearchBot") as search:
        for name in ("hard", "expert", path, f"{path}:seconds=9"):
            levels.make(name, 1, {}, 1.5).choose(game.new(1), 0)
    assert [call.args[2:4] for call in search.call_args_list] == [(64, 1.5), (640, 1.5), (64, 1.5), (None, 1.5)]


def test_the_server_and_the_command_line_start_without_numpy():
    code = "import sys, startable.cli.app, startable.server.app; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize("game_id", [each for each in startable.game_ids() if weights.shipped(find_title(each))])
def test_shipped_weights_are_small_and_fit_every_feature_of_a_set_up_that_the_game_trains_on(game_id):
    title = find_title(game_id)
    content = packs.content_of(title)
    usual = pooled_games(title, content, None, {})
    for made in weights.shipped(title):
        # A lone player's value may be in another unit, and is then not pooled with the others.
        games = usual + pooled_games(title, content, made.set_ups[0].players, {})
        fitted = [game for game in games if not values.misfit(game, made)]
        assert fitted, f"Make them again: {made.command}"
        assert {name for game in fitted for name in values.features_of(game).names} <= set(made.features)
        assert made.command.startswith(f"startable train {game_id} ")
        assert len(weights.write(made)) < 1_000_000
