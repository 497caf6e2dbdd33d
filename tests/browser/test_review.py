"""A replay's review, by keys on a laptop and by taps on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.conftest import PHONE
from tests.browser.in_process import in_process_server
from tests.replays.sittings import upload
from tests.review.games import half_a_win_thrown_away, record_of

pytestmark = pytest.mark.browser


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
