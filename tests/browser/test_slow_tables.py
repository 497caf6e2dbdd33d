"""Choosing a timer of days, seeing what is left of it, and giving a standing order."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.conftest import PHONE
from tests.browser.in_process import in_process_server
from tests.browser.test_reaction_windows import seated
from tests.server.test_reaction_windows import waits_before_the_roll
from tests.server.test_standing_orders import attacked
from tests.serving import eventually

pytestmark = pytest.mark.browser
HOUR, DAY = 3600, 86_400


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with in_process_server(tmp_path_factory.mktemp("slow") / "tables.db") as running:
        yield running


def test_a_timer_of_days_gives_ether3d6_the_paced_clock(visit):
    page = visit("games/ether3d6/new")
    clock = page.locator("[data-option=clock]")
    page.get_by_label("Who sits in seat 2").select_option("open")
    expect(clock).to_have_value("real")
    page.get_by_label("Time for each move").select_option(label="3 days")
    expect(clock).to_have_value("paced")
    expect(page.get_by_text("a bot plays that one turn")).to_be_visible()
    page.get_by_role("button", name="Set the table").click()
    page.get_by_role("button", name="Table", exact=True).click()
    expect(page.get_by_role("button", name="3 days")).to_have_attribute("aria-pressed", "true")


def test_a_window_shows_the_days_left_and_can_give_an_order(visit, server):
    table = attacked(server.http, "brace", {"orders.before-roll": "ask"}, timer=3 * DAY)
    server.clock.time += 21 * HOUR
    page = seated(visit(None, PHONE), server, table, [1])
    expect(page.locator("#move-timer")).to_have_text("2 days 3 hours left")
    assert_accessible(page)
    page.get_by_role("button", name="Always skip").click()
    eventually(lambda: not waits_before_the_roll(table))
