"""What is special to Exodus from Reynoldsworld, in real Chromium."""

import re

import pytest
from playwright.sync_api import expect

import startable
from tests.browser.accessibility import assert_accessible
from tests.browser.conftest import PHONE
from tests.browser.driver import Finger, Keys, Mouse, Player
from tests.games.previews import clickable, drawn
from tests.games.reynoldsworld.positions import play
from tests.serving import Table, eventually

pytestmark = pytest.mark.browser

GAME = "reynoldsworld"
SKIFF = ("build engine 1a", "build tank 1b", "build hold 1c", "finish building")
WIDE_ARK = (
    *(f"build {system}" for n in "123" for system in (f"engine {n}a", f"tank {n}b", f"hold {n}c")),
    *("finish building", "launch", "fill supplies", "depart"),
)
GOAL = "j3"
"""On the Maze, it lies 6 hexes from R, behind one light and two dark hexes."""


def square(page, name):
    return page.locator(f'[data-square="{name}"]')


def test_painting_taking_back_loading_and_flying_a_whole_route(visit, server):
    player = Player(page := visit(), server, Mouse)
    player.sit(Table(server.http, ["human"], GAME, seed=3, options={"map": "cakewalk"}))
    square(page, "3c").click()
    expect(square(page, "3b")).to_have_attribute("aria-label", re.compile("3b: Tank"))
    square(page, "3d").click()
    page.keyboard.press("s")
    square(page, "3e").click()
    expect(square(page, "3e")).to_have_attribute(
        "aria-label", "3e: Shield.\nTakes 2 impacts. Put it at the top of a column."
    )
    page.get_by_role("button", name="Undo").click()
    expect(square(page, "3e")).to_have_attribute("aria-label", "3e: Blank.")
    page.keyboard.press("r")
    square(page, "3e").click()
    expect(square(page, "3e")).to_have_attribute("aria-label", re.compile("3e: Reactor"))

    anyway = "Do it anyway"
    for name in ("Finish building", anyway, "Launch at speed 6", anyway, "rest: supplies", "Depart", anyway):
        page.get_by_role("button", name=name).click()
        page.wait_for_timeout(400)  # the next may come up in the same place, and this is no double click
    expect(page.locator("#headline")).to_contain_text("a hex to fly there")
    far = page.locator('[data-key="j15"]')
    far.hover()
    expect(page.locator("#tip")).to_contain_text("Fly 6 hexes.\nNo impacts.")
    assert page.locator("#tip").bounding_box()["x"] >= page.locator(".ledger").bounding_box()["x"]
    assert len(page.locator("#preview polyline").get_attribute("points").split()) == 7
    far.click()
    expect(page.locator("#headline")).to_contain_text("1 boost left")
    sheet = player.look().view(0)["sheets"][0]
    assert (sheet["hex"], sheet["ship"]["3c"]["cargo"]) == ("j15", "supplies")


def test_six_ships_fit_a_laptop_and_a_rivals_card_opens_its_sheet(visit, server):
    table = Table(server.http, ["human"] * 6, GAME, seed=3)
    table.play(1, *SKIFF)
    for seat in (0, 2, 3, 4, 5):
        table.play(seat, "finish building")
    player = Player(page := visit(), server, Mouse)
    player.sit(table, [0])
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    player.hand.press(".rival.seat-1")
    expect(page.locator("#sheet-1").get_by_text("It has 1 hold,")).to_be_visible()
    assert_accessible(page)


def test_a_phone_puts_the_ship_first_to_load_and_the_map_first_to_fly(visit, server):
    table = Table(server.http, ["human"], GAME, seed=3)
    table.play(0, *SKIFF, "launch")
    player = Player(page := visit(device=PHONE), server, Finger)
    player.sit(table)
    expect(page.locator(".pad .blueprint")).to_be_in_viewport(ratio=0.99)
    player.take("fill evenly")
    player.take("depart")
    expect(page.locator("#viewport")).to_be_in_viewport(ratio=0.99)
    assert page.locator("#viewport").bounding_box()["height"] > 340
    expect(page.locator("#viewport")).to_have_class(re.compile("zoomed"))
    for part in (".legend:not(.systems)", ".glance .portrait", "#stage"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    player.hand.press('#tabs [value="panels Ship"]')
    expect(square(page, "1c")).to_be_in_viewport()
    assert player.hand.effort["scrolls"] == 0


def test_a_phone_shows_the_map_with_its_coordinates_while_building(visit, server):
    table = Table(server.http, ["human", "human"], GAME, seed=3)
    player = Player(page := visit(device=PHONE), server, Finger)
    player.sit(table, seats=[0])
    viewport, ship = page.locator("#viewport"), page.locator(".pad .blueprint")
    assert viewport.bounding_box()["height"] > PHONE["viewport"]["height"] / 4
    expect(page.locator(".coordinates text").first).to_be_in_viewport()
    before = ship.bounding_box()
    table.play(1, *SKIFF)
    square(page, "3c").tap()
    expect(square(page, "3b")).to_have_attribute("aria-label", re.compile("3b: Tank"))
    assert ship.bounding_box()["y"] == before["y"], "the squares stay under the finger"
    player.hand.press('#tabs [value="panels Map"]')
    assert viewport.bounding_box()["height"] > 340
    expect(page.locator(".coordinates text").nth(1)).to_be_in_viewport()


def test_a_lesson_closes_the_tab_that_it_opened(visit, server):
    table = Table(server.http, ["human"], GAME, seed=3)
    table.play(0, *SKIFF, "launch")
    player = Player(page := visit(device=PHONE), server, Finger)
    player.sit(table)
    page.locator("#explain").tap()
    expect(page.locator("#coach")).to_have_attribute("data-lesson", "load")
    while page.locator("#coach").get_attribute("data-lesson") != "prices":
        player.hand.press("#lesson-back")
    expect(page.locator(".ledger")).to_be_visible()
    player.hand.press("#lesson-back")
    expect(page.locator(".pad")).to_be_visible()


@pytest.mark.parametrize("speed", ["instant", "normal"])
def test_a_route_goes_on_after_a_miss_and_one_tap_resumes_it_after_a_hit(visit, server, speed):
    seed, dice = first_deal_with_a_miss_and_then_a_hit()
    table = Table(server.http, ["human"], GAME, seed=seed, options={"map": "maze"})
    table.play(0, *WIDE_ARK)
    page = visit(device=PHONE)
    page.add_init_script(f'try {{ localStorage["startable.wish.speed"] = "{speed}"; }} catch {{}}')
    player = Player(page, server, Finger)
    player.sit(table)
    fly_on, goal = page.locator("[data-resume]"), page.locator(f'[data-key="{GOAL}"]')
    expect(fly_on).to_be_hidden()
    player.take(*goal.get_attribute("data-act").split("|"))
    assert player.look().view(0)["sheets"][0]["impacts"] == dice[:2]
    expect(page.locator("#moment")).to_contain_text("enters dark nebula")
    assert page.locator("#route").get_attribute("points") == goal.get_attribute("data-path")

    expect(fly_on).to_be_visible()
    page.reload()
    expect(fly_on).to_be_visible()
    player.hand.effort.clear()
    player.hand.press("[data-resume]")
    eventually(lambda: f"fly {GOAL}" in player.sent())
    assert player.hand.effort == {"presses": 1}
    expect(fly_on).to_be_hidden()


def first_deal_with_a_miss_and_then_a_hit():
    """The ark stands in columns 1 to 3. The third die misses too."""
    game = startable.load(GAME, players=1, map="maze")
    for seed in range(200):
        state = play(game.new(seed=seed), *WIDE_ARK)
        (route,) = clickable(drawn(state).board[GOAL])
        dice = play(state, *route.actions[:-1]).view(0)["sheets"][0]["impacts"]
        if [die <= 3 for die in dice] == [False, True, False]:
            return seed, dice
    raise AssertionError("One deal in eight should have these dice.")


def test_play_solo_starts_a_game_for_one(visit, server):
    player = Player(page := visit(), server, Mouse)
    player.start(f'[data-solo="{GAME}"]')
    assert player.game.players == 1
    expect(page.locator(".rivals.solo")).to_contain_text("Your verdict so far")


def test_two_players_at_one_screen_see_nothing_of_each_others_building(visit, server):
    table = Table(server.http, ["human", "human"], GAME, seed=3)
    table.play(0, *SKIFF)
    player = Player(page := visit(), server, Keys)
    player.sit(table)
    player.take("build engine 2a", "build tank 2b")
    expect(page.locator(".rival.seat-0")).to_contain_text("0 holds")
    expect(page.locator(".rival.seat-0 .portrait use")).to_have_count(0)
    assert "builds" not in page.locator("#log").inner_text()

    player.take("finish building")
    player.take("keep building")
    expect(page.locator("#log li", has_text="builds")).to_have_count(2)
