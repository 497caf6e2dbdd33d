"""Whole reviews."""

from itertools import islice
from types import SimpleNamespace

import pytest

import startable
from benchmarks.planted_blunders.kept import planted_games
from benchmarks.planted_blunders.planting import Course, dealt
from startable.engine import internal
from startable.engine.errors import BadInput
from startable.engine.hooks.value import CHANCE
from startable.review import analysis, measures
from startable.review.history import Cause
from startable.review.wording import Wording
from tests.review.games import before_the_last_choice, ending_of, half_a_win_thrown_away

pytestmark = pytest.mark.usefixtures("toy")

BRIEFLY, MODESTLY, FAIRLY = 0.005, 0.06, 0.2


def test_passing_up_a_sure_win_for_a_draw_gives_away_half_of_it():
    review = half_a_win_thrown_away().review()
    ada, bo = review.seats
    (mistake,) = ada.costliest
    assert (review.unit, review.method, review.title) == ("chances", "playouts", "Chance of winning")
    assert (mistake.step, mistake.before, mistake.loss) == (0, 1.0, 0.5)
    assert (mistake.played.words, mistake.better.words) == ("pass.", "cash in.")
    assert (ada.start, ada.lost, ada.luck, ada.result) == (1.0, 0.5, 0.0, 0.5)
    assert (bo.start, bo.by_choices, bo.lost, bo.luck, bo.costliest) == (0.0, [0.5, 0.0], 0.0, 0.0, [])


@pytest.mark.parametrize("points", [(9, 5), (1, 5)])
def test_a_choice_that_cannot_change_the_result_is_no_mistake(points):
    review = dealt(before_the_last_choice(points)).play(0, "pass").review()
    assert [(seat.choices, seat.lost) for seat in review.seats] == [(1, 0), (0, 0)]


def test_giving_up_is_neither_luck_nor_a_mistake():
    state = before_the_last_choice((9, 5))
    review = Course([Cause("deal"), Cause("command", 0, "resign")], [state, internal.concede(state, [1])]).review()
    assert [(seat.by_resigning, seat.luck, seat.lost) for seat in review.seats] == [(-1, 0, 0), (1, 0, 0)]
    assert Wording(review).rows()[-2] == ("Giving up", ["−100%", "+100%"])


def test_a_blunder_of_several_actions_counts_once_even_if_its_player_then_gives_up():
    """Seat 0 leads by 1 in the last round and has rolled a 2. A bid of 3 scores nothing."""
    state = startable.load("toy", clock=False).new(1)
    room = internal.world(state)
    room.round, room.points, room.dice[0] = room.rules.content.rounds, [1, 0], 2
    course = dealt(state).play(0, "bid 3").play(0, "seal")
    given_up = [*course.causes, Cause("command", 0, "resign")], [*course.states, internal.concede(state, [1])]
    ada = Course(*given_up).review(MODESTLY).seats[0]
    (mistake,) = ada.costliest
    assert (ada.choices, mistake.played.actions) == (1, ["bid 3", "seal"])
    assert ada.by_resigning == pytest.approx(mistake.loss - mistake.before, abs=0.001)


@pytest.mark.parametrize(("game_id", "steps"), [("toy", 12), ("void", 8), ("aristeia", 60)])
def test_a_seat_is_judged_only_by_what_it_knew(game_id, steps):
    course = ending_of(startable.load(game_id), steps)
    seat = course.causes[1].seat
    twin = Course(course.causes, [state.resample(seat, 99) for state in course.states[:-1]] + course.states[-1:])
    assert twin.states[1].to_json() != course.states[1].to_json()
    playouts = [], []
    for each, kept in zip((course, twin), playouts, strict=True):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(analysis.Playouts, "value", noting(analysis.Playouts.value, seat, kept))
            judged = each.review(2 * BRIEFLY).seats[seat]
        kept.append((judged.choices, judged.lost, judged.costliest))
    assert len(playouts[0]) > 4
    assert playouts[0] == playouts[1]


def noting(value, judged, kept):
    """Keeps every playout of the seat's lines, so that the test holds even where none of them is a clear mistake."""

    def noted(playouts, state, seat, line, seed, budget):
        values = value(playouts, state, seat, line, seed, budget)
        kept.extend([(line, values)] * (bool(line) and seat == judged))
        return values

    return noted


@pytest.mark.parametrize(
    ("game_id", "players", "title"),
    [
        ("void", 3, "Chance of winning"),
        ("aristeia", 2, "Expected lead, in Victory Points"),
        ("reynoldsworld", 1, "Expected final score"),
        ("ether3d6", 2, "Chance of a full win"),
        ("masseffect", 1, "Chance of winning"),
    ],
)
def test_every_game_is_reviewed_with_no_learned_value_and_the_changes_add_up(game_id, players, title, monkeypatch):
    monkeypatch.setattr(measures, "learned_value", lambda game: None)
    course, shares = ending_of(startable.load(game_id, players), 8), []
    review = analysis.review(course.causes, course.states, list("ABC"[:players]), BRIEFLY, shares.append)
    assert review.title == title
    assert ("%" in "".join(Wording(review).rows()[0].cells)) == title.startswith("Chance")
    assert shares == sorted(shares)
    assert shares[-1] == pytest.approx(1)
    assert (review.chart[0].step, review.chart[-1].step) == (0, len(course.states) - 1)
    for seat in review.seats:
        assert seat.start + sum(seat.by_choices) + seat.luck == pytest.approx(seat.result)
        assert (seat.start, seat.result) == (review.chart[0].values[seat.seat], review.chart[-1].values[seat.seat])
    if review.cooperative:
        assert all(len(set(standing.values)) == 1 for standing in review.chart)


def stand_in_value(outcome):
    def of_seats(room):
        if room.ending is not None:
            return [0.5, 0.5]
        return [0.7, 0.3] if outcome(room, 0) is None else [0.0, 1.0]

    features = SimpleNamespace(predicts=CHANCE, goal="the toy", outcome=outcome, is_leaf=lambda room: True)
    return SimpleNamespace(features=features, of_seats=of_seats)


def test_a_learned_value_is_used_and_a_new_mission_is_not_taken_for_luck(monkeypatch):
    """In the second review, round 1 is a mission that seat 0 loses. The next is 70% again as round 3 begins."""
    course = dealt(startable.load("toy", doodles=5).new(1)).finish("greedy", 1)
    monkeypatch.setattr(measures, "learned_value", lambda game: stand_in_value(lambda room, seat: None))
    review = course.review(BRIEFLY)
    assert (review.method, review.title, review.chart[0].values) == ("learned", "Chance of the toy", [0.7, 0.3])
    of_round_1 = stand_in_value(lambda room, seat: 0.0 if room.round == 2 else None)
    monkeypatch.setattr(measures, "learned_value", lambda game: of_round_1)
    review = course.review(BRIEFLY)
    assert ("Starting new missions", ["+70%", "−70%"]) in Wording(review).rows()
    ada = review.seats[0]
    assert sum(ada.by_choices) + ada.luck == pytest.approx(-0.7 + (0.5 - 0.7))


def test_planted_blunders_are_marked_and_the_same_record_gives_the_same_review(tmp_path):
    game = startable.load("toy", clock=False)
    planted = list(islice(planted_games(game, "greedy", range(30), tmp_path / "kept"), 5))
    reviews = [each.course.review(FAIRLY) for each in planted]
    assert len(reviews) == 5
    assert sum(each.is_marked(review) for each, review in zip(planted, reviews, strict=True)) >= 4
    read_again = next(planted_games(game, "greedy", range(30), tmp_path / "kept"))
    assert read_again.course.review(FAIRLY) == reviews[0]
    assert len((tmp_path / "kept").read_text().splitlines()) == 5


def test_a_game_that_is_unfinished_or_too_long_is_refused():
    course = half_a_win_thrown_away()
    with pytest.raises(BadInput, match="stops before the end"):
        course.until(0).review()
    with pytest.raises(BadInput, match="at most 10,000 steps; this has 10,002"):
        Course(course.causes * 5001, course.states * 5001).review()
