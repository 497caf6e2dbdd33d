"""What is special to The Void, in real Chromium."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.conftest import LAPTOP, PHONE
from tests.browser.driver import Finger, Mouse, Player
from tests.serving import Table

pytestmark = pytest.mark.browser

CROSSING_AT_A1 = 15


def seated(visit, server, hand, seats=("human", "normal")):
    player = Player(visit(device=PHONE if hand is Finger else LAPTOP), server, hand)
    player.sit(Table(server.http, seats, "void", seed=CROSSING_AT_A1))
    player.look()
    return player


def test_four_explorers_fit_a_laptop_and_e_ends_the_actions(visit, server):
    page = seated(visit, server, Mouse, ["human", *["random"] * 3]).page
    for part in ("html", ".panels"):
        assert page.locator(part).evaluate("part => part.scrollHeight <= part.clientHeight")
    page.keyboard.press("e")
    expect(page.locator("#headline")).to_contain_text("Finish your turn")


def test_on_a_phone_the_whole_board_stays_in_sight_while_a_card_is_chosen(visit, server):
    player = seated(visit, server, Finger)
    page = player.page
    player.take("end")
    player.hand.press('[data-cell="c3"]')
    menu = page.locator(".menu[data-open]")
    expect(menu).to_contain_text("Lay which card face down?")
    lowest = page.locator('[data-cell="a1"]').bounding_box()
    assert menu.bounding_box()["y"] >= lowest["y"] + lowest["height"]
    assert_accessible(page)

    player.hand.press(".menu[data-open] [data-act]")
    expect(page.locator("#log")).to_contain_text("lays a card face down at c3")


def test_a_double_click_makes_one_move(visit, server):
    player = seated(visit, server, Mouse)
    page = player.page
    page.locator('[data-cell="a1"]').click()
    for count in (1, 2):  # the first discovers the corner, and the second comes when that is showing
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        expect(page.locator('[data-act="advance a1"]')).to_be_attached()
    expect(page.locator('[data-act="advance a1"]')).to_be_hidden()
    expect(page.locator("body[data-sending]")).to_have_count(0)
    assert player.look().view(0)["explorers"][0]["cell"] == "outside"
