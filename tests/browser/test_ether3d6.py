"""ETHER3D6 Takedown in real Chromium."""

import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

import startable
from tests.browser.conftest import PHONE
from tests.browser.hands import by_mouse, by_touch, caught_up, play_by_hand, set_table, stored, take
from tests.browser.test_void import assert_accessible

pytestmark = pytest.mark.browser

SOLO = startable.load("ether3d6", players=1, clock="real")


def actions_of(server):
    with closing(sqlite3.connect(server.database)) as connection:
        query = "SELECT text FROM steps WHERE kind = 'action' AND seat = 0 ORDER BY step"
        return [text for (text,) in connection.execute(query)]


def play_with_bots(server, game, page, until):
    """Lets the bots finish their part of each phase first, so that the page is settled before each click."""
    bot = startable.bot("greedy", seed=1)
    while True:
        step, state = stored(server, game)
        if not state.over and state.to_act != [0]:
            page.wait_for_timeout(5)
            continue
        caught_up(page, step)
        if until(state):
            return state
        done = len(actions_of(server))
        take(page, [bot.choose(state, 0)], by_mouse)
        while len(actions_of(server)) == done:
            page.wait_for_timeout(5)


def start_solo(visit):
    page = visit()
    set_table(page, ["human"], "ether3d6")
    page.locator(".reading").get_by_role("button", name="Continue").click()
    expect(page.locator("#headline")).to_contain_text("Put a die on each symbol")
    return page


def test_a_whole_game_by_clicks_with_two_bots_on_the_real_clock(visit, server):
    game = startable.load("ether3d6", clock="real")
    page = visit()
    page.emulate_media(reduced_motion="reduce")  # or each click would wait for the dice to stop tumbling
    set_table(page, ["human", "normal", "normal"], "ether3d6")
    expect(page.locator(".reading")).to_contain_text("Replication")
    assert_accessible(page)

    play_with_bots(server, game, page, lambda state: state.view(0)["phase"] == "mark")
    expect(page.locator(".digits")).to_contain_text("13:")
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    assert_accessible(page)

    assert play_with_bots(server, game, page, lambda state: state.over).result.ending == "outcome1"
    expect(page.locator(".end")).to_contain_text("All four housings shipped")
    expect(page.locator(".story")).to_contain_text("Outcome 1")
    expect(page.locator(".production")).to_contain_text("7 of 7")


def test_five_quick_clicks_over_a_slow_link_all_land_in_order(visit, server):
    page = start_solo(visit)
    dice = stored(server, SOLO)[1].view(0)["hands"][0]["loose"]
    moves = [
        f"place {symbol} {face}"
        for symbol, face in zip(["core", "spark", "core", "wave", "spark"], dice[::2], strict=False)
    ]
    boxes = [page.locator(f'.pad[data-act="{move}"]').bounding_box() for move in moves]
    link = page.context.new_cdp_session(page)
    link.send("Network.enable")
    slow = {"offline": False, "latency": 200, "downloadThroughput": -1, "uploadThroughput": -1}
    link.send("Network.emulateNetworkConditions", slow)
    for box in boxes:
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    assert len(actions_of(server)) < 6
    expect(page.locator(".die.placed")).to_have_count(5)
    assert actions_of(server) == ["continue", *moves]


def test_keys_flags_picking_up_a_die_and_letting_go_of_a_held_one(visit, server):
    page = start_solo(visit)
    page.keyboard.press("u")
    expect(page.get_by_label("Flag: work on efficiency")).to_have_attribute("aria-pressed", "true")

    dice = stored(server, SOLO)[1].view(0)["hands"][0]["loose"]
    page.locator(".die").first.click()
    expect(page.locator(".research [data-shown]").first).to_have_text(f"+{dice[0]}")
    page.get_by_label("The wave row").click()
    page.keyboard.press("asdfgh"[dice[-1] - 1])
    expect(page.locator(".die.placed")).to_have_count(2)
    assert actions_of(server)[1:] == [f"place wave {dice[0]}", f"place core {dice[-1]}"]
    page.keyboard.press("v")
    expect(page.locator(".die.placed")).to_have_count(9)

    play_with_bots(server, SOLO, page, lambda state: state.view(0)["phase"] == "roll")
    page.locator(".die").first.click()
    page.locator(".die.held").click()
    expect(page.locator(".die.loose")).to_have_count(12)


def test_two_people_at_one_phone_get_the_paced_clock_and_a_curtain_in_stage_1(visit, server):
    page = visit(device=PHONE)
    set_table(page, ["human", "human"], "ether3d6")
    for me, other in ((1, 2), (2, 1)):
        page.get_by_role("button", name=f"I am Player {me}").tap()
        expect(page.get_by_label(f"Player {other}'s dice: secret dice")).to_be_visible()
        assert min(page.locator(".pad").first.bounding_box()[side] for side in ("width", "height")) >= 40
        page.get_by_role("button", name="Fill the rest").tap()
    expect(page.locator("#board")).to_contain_text("Highest:")
    assert stored(server, startable.load("ether3d6", players=2, clock="paced"))[1].view(0)["round"] == 2
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_a_short_game_on_a_phone_is_lost(visit, server):
    options = {"clock": "paced", "round_seconds": "180", "tempo": "2"}
    page = visit(device=PHONE)
    page.emulate_media(reduced_motion="reduce")
    set_table(page, ["human"], "ether3d6", options=options)
    play_by_hand(server, startable.load("ether3d6", players=1, **options), {0: (page, by_touch)})
    expect(page.locator(".end")).to_contain_text("The game is lost")
