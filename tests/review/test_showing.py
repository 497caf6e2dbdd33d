"""What a review's chart and words claim."""

import re

import pytest
from msgspec.structs import replace

from startable.review.wording import Wording
from startable.server.pages.review_chart import ReviewChart
from startable.server.pages.time_axis import TimeAxis
from startable.server.replays.frames import Outline
from tests.review.games import half_a_win_thrown_away


@pytest.fixture
def review(toy):
    return half_a_win_thrown_away().review(0.03)


@pytest.mark.parametrize(("steps", "outward"), [((0, 1), "end"), ((100, 99), "start")])
def test_a_loss_at_an_edge_is_not_written_outside_the_chart(review, steps, outward):
    seat, other = review.seats
    costliest = [replace(seat.costliest[0], step=step) for step in steps]
    axis = TimeAxis(Outline(steps=101), ["Ada", "Bo"])
    picture = ReviewChart(replace(review, seats=[replace(seat, costliest=costliest), other]), axis).picture()
    anchors = re.findall(r'text-anchor="(\w+)"', str(picture))
    assert anchors and outward not in anchors


@pytest.mark.parametrize(("method", "claimed"), [("playouts", True), ("learned", False), ("estimate", False)])
def test_only_playouts_claim_a_margin_for_the_chart(review, method, claimed):
    assert ("good to about 5%" in Wording(replace(review, method=method, margin=0.05)).method()) is claimed


def test_a_repeated_miss_is_drawn_each_time_and_said_to_count_once(review):
    seat, other = review.seats
    mistake = replace(seat.costliest[0], step=50, repeats=[0])
    review = replace(review, seats=[replace(seat, costliest=[mistake]), other])
    picture = str(ReviewChart(review, TimeAxis(Outline(steps=101), ["Ada", "Bo"])).picture())
    assert re.findall(r'<line x1="([\d.]+)%"', picture) == ["50.0", "0.0"]
    assert Wording(review).repeats(mistake) == "Missed twice, and counted as one mistake."


@pytest.mark.parametrize(("luck", "said"), [(0.4, False), (0.6, True)])
def test_the_headline_says_when_luck_outweighed_the_mistakes(review, luck, said):
    seats = [replace(seat, luck=sign * luck) for seat, sign in zip(review.seats, (1, -1), strict=True)]
    assert ("Luck" in Wording(replace(review, seats=seats)).headline()) is said
