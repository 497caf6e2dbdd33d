import pytest

import startable
from startable.engine import internal
from startable.engine.registry import find_title
from startable.lab import setups
from startable.lab.setups import Setup
from startable.lab.variants import between, sweep

VOID = Setup(find_title("void"), None, {}, [], ("greedy",))


def difference(found, measure, variant=1):
    return next(d for d in found["differences"] if (d["measure"], d["variant"]) == (measure, variant))


def test_the_same_deals_show_a_gap_that_separate_ones_would_hide(lab):
    # A gift of 20% raises the first player's wins from 50% to 60%, and changes nothing else.
    found = lab("compare coin --vs gift=20 --bots random --games 200 --json").json
    first = difference(found, "win_rate.first")
    assert first["established"]
    assert 0 < first["allowed"]["low"] < first["difference"]["low"] < 0.1 < first["difference"]["high"]
    before, after = (variant["measures"]["win_rate.first"] for variant in found["variants"])
    assert before["high"] > after["low"]
    assert difference(found, "rain")["identical"]


def test_it_says_when_a_difference_is_not_established(lab):
    done = lab("compare coin --vs table=1 --bots random --games 100")
    assert "Wins with the first turn: no difference is established with table=1." in done.words
    assert "The random bot played the same 100 deals each way." in done.words
    assert "this run can see a difference of about" in done.err


def test_the_risks_of_all_comparisons_add_up_to_five_percent():
    for asked in ([], ["rounds"], ["rounds", "Setbacks"]):
        plan = sweep(VOID, "costs.bore=1..4", 10, 0, asked)
        assert 3 * sum(map(plan.risk, plan.main + plan.others)) == pytest.approx(0.05)


def test_a_sweep_is_measured_from_the_games_own_value():
    plan = sweep(VOID, "costs.bore=1..3", 10, 0)
    assert [internal.content(variant.run.game).costs.bore for variant in plan.variants] == [2, 1, 3]
    assert sweep(VOID, "round_limit=7,9", 10, 0).variants[0].run.game.options == {"round_limit": 7}


def test_a_changed_artifact_becomes_a_main_measure_and_its_uses_are_told(lab, tmp_path):
    (tmp_path / "a=b.toml").write_text('game = "void"\nformat = 1\nartifacts.boots.amount = 5')
    plan = between(VOID, ["a=b.toml; costs.bore=1; round_limit=1"], 20, 0)
    assert plan.main == ["win_rate.first_player", "rounds", "win_rate.boots"]
    assert [piece.name for piece in plan.pieces(1)] == ["Boots 10+", "Bore"]
    words = lab("compare void --bots random --option round_limit=1 --games 20 --vs costs.survey=99").words
    assert "times before and 0 after" in words


def test_bots_are_compared_on_the_same_deals_whatever_their_rotations(lab):
    found = lab("compare toy --vs bots=random --vs bots=greedy,random --measure score --games 40 --json").json
    assert [variant["games"] for variant in found["variants"]] == [40, 40, 80]
    assert difference(found, "score")["allowed"]["high"] < 0


def test_win_rates_are_not_compared_between_player_counts():
    plan = between(VOID, ["players=3"], 10, 0)
    assert plan.main == ["rounds"]
    assert not [name for name in plan.others if "win" in name]
    with pytest.raises(startable.BadInput, match="does not mean the same"):
        between(VOID, ["players=3"], 10, 0, ["seat.0.win_rate"])


def test_lists_and_quotes_keep_their_commas():
    assert setups.values_of('[6, 5],"a,b", 2..4,3', 20) == ["[6, 5]", '"a,b"', "2", "3", "4"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("compare void", "either --vs"),
        ("compare void --vs costs.bore=1 --sweep costs.bore=1,2", "either --vs"),
        ("compare void --vs costs.bore=2", "changes nothing"),
        ("compare void --vs costs.boor=2", "Did you mean 'bore'?"),
        ("compare void --vs nowhere.toml", "no such file or folder"),
        ("compare void --vs players=many", "whole number"),
        ("compare void --vs bots=clever", "Unknown bot"),
        ("compare void --vs costs.bore=1 --measure round", "Did you mean 'rounds'?"),
        ("compare void --vs costs.bore=1 --measure win_rate", "Whose win rate?"),
        ("compare void --sweep costs.bore=1", "two values or more"),
        ("compare void --sweep costs.bore=1,,2", "empty place"),
        ("compare void --sweep costs.bore=3..1", "low to high"),
        ("compare void --sweep costs.bore=1..99999999999999999999999", "more than 20 values"),
        ("simulate void --report pack.toml", "ends in .html"),
        ("simulate void --csv nowhere/rows.csv", "Cannot write"),
        ("simulate void --workers 2 --scheduler tcp://127.0.0.1:1", "not both"),
        ("tune void --vary costs.bore=0..3 --target rounds=5", "can be 1 to 99"),
        ("tune void --vary costs --target rounds=5", "one value"),
        ("tune void --vary cards.pit.shape --target rounds=5", "list the values"),
        ("tune void --vary costs.bore --target rounds=long", "a number or a range"),
        ("tune void --vary costs.bore --target even=artifact", "Did you mean 'artifacts'?"),
        ("tune masseffect --vary difficulty.easy.health --target even=seats", "no rivals"),
    ],
)
def test_bad_input_is_refused_in_one_line_and_leaves_no_file(lab, tmp_path, line, message):
    done = lab(line)
    assert (done.status, done.out, len(done.err.splitlines())) == (2, "", 1)
    assert message in done.err
    assert list(tmp_path.iterdir()) == []
