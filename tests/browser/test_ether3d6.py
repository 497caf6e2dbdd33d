"""What is special to ETHER3D6 Takedown, in real Chromium."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.conftest import PHONE
from tests.browser.driver import Finger, Mouse, Player
from tests.serving import Table

pytestmark = pytest.mark.browser


def alone(visit, server, **options):
    """The player, and their table."""
    player, table = Player(visit(), server, Mouse), Table(server.http, ["human"], "ether3d6", seed=1, options=options)
    player.sit(table)
    return player, table


def dice_of(table):
    return table.look(0)["view"]["hands"][0]["loose"]


def test_the_real_clock_waits_for_the_cards_to_be_read_and_then_counts_down(visit, server):
    page = alone(visit, server, clock="real")[0].page
    expect(page.locator(".reading")).to_contain_text("Replication")
    expect(page.locator(".digits")).to_have_text("14:00")
    assert_accessible(page)
    page.locator(".reading").get_by_role("button", name="Continue").click()
    expect(page.locator(".digits")).to_contain_text("13:")
    expect(page.locator(".wait")).to_contain_text("4:")  # setback 2 comes after five minutes
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")


def test_five_quick_keys_over_a_slow_link_all_land_in_order(visit, server):
    player, table = alone(visit, server)
    page, symbols = player.page, ["core", "spark", "core", "wave", "spark"]
    moves = [f"place {symbol} {face}" for symbol, face in zip(symbols, dice_of(table)[::2], strict=False)]
    keys = [page.locator(f'[data-act="{move}"]').get_attribute("aria-keyshortcuts") for move in moves]
    link = page.context.new_cdp_session(page)
    link.send("Network.enable")
    slow = {"offline": False, "latency": 200, "downloadThroughput": -1, "uploadThroughput": -1}
    link.send("Network.emulateNetworkConditions", slow)
    for key in keys:
        page.keyboard.press(key)
    expect(page.locator(".die.placed")).to_have_count(5)
    assert player.sent() == moves


def test_keys_picking_up_a_die_and_letting_go_of_a_held_one(visit, server):
    player, table = alone(visit, server)
    page, dice = player.page, dice_of(table)
    page.locator(".die").first.click()
    expect(page.locator(".placement:visible")).to_have_count(3)
    page.get_by_label(f"Put your {dice[0]} on wave").click()
    page.keyboard.press("asdfgh"[dice[-1] - 1])
    expect(page.locator(".die.placed")).to_have_count(2)
    assert player.sent() == [f"place wave {dice[0]}", f"place core {dice[-1]}"]
    page.keyboard.press("v")
    expect(page.locator(".pick")).to_have_count(3)  # all nine are placed, and the tray offers three to mark with

    while (seen := table.look(0))["view"]["phase"] != "roll":
        table.play(0, next((action for action in seen["legal"] if action.startswith("efficiency")), seen["legal"][0]))
    player.look()
    page.locator(".die").first.click()
    page.wait_for_timeout(400)  # or it would be a double click
    page.locator(".die.held").click()
    expect(page.locator(".die.loose")).to_have_count(12)


def test_a_finger_picks_a_die_and_then_its_box_and_flags_a_plan(visit, server):
    player = Player(visit(device=PHONE), server, Finger)
    table = Table(server.http, ["human", "normal", "normal"], "ether3d6", seed=1, options={"clock": "paced"})
    player.sit(table)
    player.play(until=lambda state: "pass" in state.legal(0))
    page = player.page
    for symbol in ("spark", "core"):
        page.locator(f'[data-tool="mark {symbol}"]').tap()
        expect(page.locator(f'.offer:visible:not([data-act$="{symbol}"])')).to_have_count(0)
    with page.expect_response("**/actions*"):
        page.locator('[data-act="research d core"]').tap()
    assert player.sent()[-1] == "research d core"
    page.keyboard.press("u")
    page.get_by_role("button", name="Plan").tap()
    expect(page.get_by_label("Flag: work on efficiency")).to_have_attribute("aria-pressed", "true")


def test_two_people_at_one_phone_get_the_paced_clock_and_a_curtain_in_stage_1(visit, server):
    player = Player(visit(device=PHONE), server, Finger)
    page = player.page
    player.set_table("ether3d6", ["human", "human"])
    for me, other in ((1, 2), (2, 1)):
        page.get_by_role("button", name=f"I am Player {me}").tap()
        expect(page.get_by_label(f"Player {other}'s dice: secret dice")).to_be_visible()
        page.get_by_role("button", name="Auto-place").tap()
    expect(page.locator("#stage")).to_contain_text("Highest dice fill a vial")
    expect(page.locator(".digits")).to_have_text("No clock")
