"""A replay's review, by keys on a laptop and by taps on a phone."""

from functools import partial

import msgspec
import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

import startable
from benchmarks.planted_blunders.planting import dealt
from startable.engine import internal
from startable.engine.narration import lines_of
from startable.review import clicks
from startable.server.replays import review_job
from tests.browser.accessibility import assert_accessible
from tests.browser.conftest import PHONE
from tests.browser.in_process import in_process_server
from tests.replays.sittings import upload
from tests.review.games import half_a_win_thrown_away, ready_made, record_of

pytestmark = pytest.mark.browser

WALK = ["move with move3", "step b3", "step b4", "step b5"]
RINGED = """(selector) => {
  const [ring, spot] = ["#rings .better", selector].map((each) => document.querySelector(each).getBoundingClientRect());
  return ring.left < spot.left && ring.right > spot.right && ring.top < spot.top && ring.bottom > spot.bottom;
}"""


@pytest.fixture
def server(tmp_path, toy):
    with in_process_server(tmp_path / "tables.db") as running:
        yield running


def test_a_review_shows_a_mistake_on_the_board_and_lets_its_player_try_again(visit, server):
    replay = f"/records/{upload(server.http, record_of(half_a_win_thrown_away())).json()['id']}/replay"
    page = visit(f"{replay}#step=1")
    expect(page.locator("#chart-title")).to_have_text("Points")
    page.keyboard.press("r")
    expect(page.locator("#review .verdict")).to_have_text("The costliest choice was Ada's. It gave away 50%.")
    assert_accessible(page)
    page.keyboard.press("Escape")
    expect(page.locator("#chart-title")).to_have_text("Chance of winning")
    page.keyboard.press("c")
    expect(page.locator("#chart-title")).to_have_text("Points")
    page.keyboard.press("n")
    expect(page.locator("#mistake .better")).to_have_text("Better cash in.")
    for ring, action in (("better", "cash in"), ("played", "pass")):
        around, button = (page.locator(each).bounding_box() for each in (f"#rings .{ring}", f'[data-act="{action}"]'))
        assert around["x"] + around["width"] / 2 == pytest.approx(button["x"] + button["width"] / 2, abs=1)
    page.keyboard.press("ArrowRight")
    expect(page.locator("#coach")).to_be_hidden()
    expect(page.locator("#rings > *")).to_have_count(0)

    phone = visit(f"{replay}#review", PHONE)
    phone.locator("[data-mistake]").tap()
    expect(phone.locator("#try-again")).to_be_in_viewport()
    assert_accessible(phone)
    phone.locator("#try-again").tap()
    phone.get_by_role("button", name="Set the table").tap()
    expect(phone.locator("body.my-turn [data-act='cash in']")).to_be_visible()


def a_walk_as_the_first_mistake():
    """Mass Effect up to the first roll, which the stage has to tell, and a review that marks the next move."""
    course, greedy = dealt(startable.load("masseffect", 2).new(1)), startable.bot("greedy", 1)
    while WALK[0] not in (state := course.states[-1]).legal(seat := state.to_act[0]):
        course.play(seat, greedy.choose(state, seat))
    step = len(course.states) - 1
    course.play(seat, WALK[0])
    played, better, _ = clicks.compared(state, seat, [greedy.choose(state, seat)], WALK, ["Ada", "Bo"])
    review = half_a_win_thrown_away().review(0.03)
    ada, bo = review.seats
    mistake = replace(ada.costliest[0], step=step, played=played, better=better)
    record = record_of(course)
    roll = internal.play(course.states[step - 1].copy(), *course.causes[step][1:3])
    record["steps"][step]["lines"] = msgspec.to_builtins(lines_of(internal.artist(state.game), roll.events))
    return record, replace(review, seats=[replace(ada, seat=seat, costliest=[mistake]), bo])


def test_a_mistakes_card_does_not_wait_for_the_stage_and_its_ring_stays_on_the_hex(visit, server, monkeypatch):
    record, review = a_walk_as_the_first_mistake()
    monkeypatch.setattr(review_job, "review", partial(ready_made, review))
    phone = visit(None, PHONE)
    phone.add_init_script('localStorage["startable.wish.speed"] = "click"')
    phone.goto(f"/records/{upload(server.http, record).json()['id']}/replay#review")
    phone.locator("[data-mistake]").tap()
    expect(phone.locator("#try-again")).to_be_in_viewport()
    for padding in (0, 60):
        phone.wait_for_timeout(padding and 1000)  # by then the rings have stopped following by themselves
        phone.locator(".prompt").evaluate("(prompt, more) => prompt.style.paddingBottom = `${more}px`", padding)
        phone.wait_for_function(RINGED, arg=f'#board [data-act="{"|".join(WALK)}"]')
