"""What the client does for any game, shown on the toy."""

import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.driver import Finger, Mouse, Player
from tests.serving import Server, Table

pytestmark = [pytest.mark.browser, pytest.mark.usefixtures("toy")]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    database, command = tmp_path_factory.mktemp("toy") / "tables.db", (sys.executable, "-m", "tests.toy")
    with Server(database, command=command, cwd=Path(__file__).parents[2]) as running:
        yield running


def seated(page, server, other, hand=Mouse, **options):
    player = Player(page, server, hand)
    player.sit(Table(server.http, ["human", other], "toy", seed=3, options=options))
    return player


def square(page, name):
    return page.get_by_label(f"{name}: a square")


def test_five_quick_clicks_and_keys_over_a_slow_link_all_land_in_order(visit, server):
    page = visit(None)
    player = seated(page, server, "normal", doodles=5)
    held = []
    page.route("**/actions*", lambda route: held.append(route), times=1)
    boxes = {name: square(page, name).bounding_box() for name in "abc"}
    for name in "cab":
        page.mouse.click(boxes[name]["x"] + 9, boxes[name]["y"] + 9)
    page.keyboard.type("rac")
    page.wait_for_function("document.body.dataset.sending === '5'")
    assert player.sent() == []
    held[0].continue_()
    expect(page.get_by_role("button", name="bid 1")).to_be_visible()
    assert player.sent() == ["dot c", "dot a", "dot b", "ring a", "ring c"]


def test_friends_talk_point_share_a_setting_and_pause_the_clock(visit, server):
    host = seated(visit(None), server, "open").page
    expect(host.locator("#clock")).to_have_text("stopped")
    friend = visit(host.url)
    friend.get_by_role("button", name="Sit here").click()
    expect(host.locator("#talk li").nth(1)).to_contain_text("here")
    expect(host.locator("#clock")).not_to_have_text("stopped")

    host.get_by_label("Say something").fill("a <b>bold</b> plan")
    host.keyboard.press("Enter")
    expect(friend.locator("#remarks")).to_contain_text("Player 1: a <b>bold</b> plan")
    host.get_by_role("button", name="Aim: None").click()
    expect(friend.get_by_role("button", name="Aim: 3")).to_be_visible()
    host.get_by_role("button", name="Pause", exact=True).click()
    expect(friend.locator("#headline")).to_have_text("The game is paused.")

    friend.get_by_role("button", name="Point").click()
    square(friend, "b").click()
    expect(host.locator(".ping.seat-1")).to_be_visible()
    expect(host.locator("#remarks")).to_contain_text("Player 2 points at b.")
    friend.get_by_role("button", name="Resume").click()
    expect(host.get_by_role("button", name="bid 1")).to_be_visible()


def test_the_host_picks_a_bots_level_and_changes_it(visit, server):
    page = seated(visit(None), server, "open").page
    page.locator(".lobby").get_by_label("Which bot, for seat 2").select_option("easy")
    page.get_by_role("button", name="Add a bot").click()
    page.get_by_role("button", name="Table").click()
    expect(page.locator("#settings").get_by_label("Which bot, for seat 2")).to_have_value("easy")
    page.locator("#settings").get_by_label("Which bot, for seat 2").select_option("hard")
    expect(page.locator("#log")).to_contain_text("The bot in seat 2 is now hard.")


def test_on_a_phone_a_fine_board_zooms_and_a_pan_is_no_move(visit, server):
    page = visit(None, PHONE)
    player = seated(page, server, "normal", Finger, doodles=1)
    width = square(page, "b").bounding_box()["width"]
    page.get_by_role("button", name="Zoom in").tap()
    box = square(page, "b").bounding_box()
    assert box["width"] == pytest.approx(1.6 * width, abs=1)

    player.hand.swipe(box["x"] + 150, box["y"] + 50, 90, 0)
    page.wait_for_function(
        "left => document.querySelector('#board rect').getBoundingClientRect().x < left - 30",
        arg=box["x"] - 1.6 * width / 0.9,
    )
    assert player.sent() == []
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_chat_stays_while_a_bot_stands_in_for_the_only_other_person(visit, server):
    table, page = Table(server.http, ["human", "human"], "toy"), visit(None)
    Player(page, server, Mouse).sit(table, [0])
    step = table.command(1, "hand-to-bot", seat=1).raise_for_status().json()["step"]
    page.wait_for_function("step => document.body.dataset.step >= step", arg=step)
    expect(page.get_by_label("Say something")).to_be_visible()
