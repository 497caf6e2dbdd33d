"""Exodus from Reynoldsworld in real Chromium."""

import re

import pytest
from playwright.sync_api import expect

import startable
from tests.browser.accessibility import assert_accessible
from tests.browser.conftest import PHONE
from tests.browser.hands import by_keys, by_mouse, by_touch, caught_up, set_table, stored

pytestmark = pytest.mark.browser

GAME = "reynoldsworld"


def square(page, name):
    return page.locator(f'[data-square="{name}"]')


def take(page, action, press):
    """Clicks what sends that action first. Returns how many actions the click sends."""
    verb, *rest = action.split()
    if verb == "fly":
        target = page.locator(f'[data-hex="{rest[0]}"]')
    elif rest and rest[-1][0].isdigit():
        target = square(page, rest[-1])
        tool = page.locator(f'[data-tool="{rest[0]}"][aria-pressed="false"]')
        if tool.count():
            press(tool)
    else:
        target = page.locator(f'button[data-act="{action}"]')
    sent, warned = target.evaluate(
        "({dataset}, tool) => [dataset.act ?? JSON.parse(dataset.uses)[tool], dataset.warn]", rest and rest[0]
    )
    if press is by_touch and verb != "build":
        # Two quick taps close together are a double tap, and the page ignores the second.
        page.locator("#headline").tap(position={"x": 2, "y": 2})
    press(target)
    if verb == "fly" and press is by_touch:
        expect(page.locator("#tip")).to_contain_text("Tap again")
        press(target)
    if warned:
        press(page.get_by_role("button", name="Do it anyway"))
    return len((sent or action).split("|"))


def play_by_hand(server, game, hands, until=lambda state: state.over):
    """`hands` gives the page and the way of pressing for each seat that a person plays. Bots choose first."""
    bot = startable.bot("greedy", seed=1)
    while True:
        step, state = stored(server, game)
        if not set(state.to_act) <= set(hands):
            next(iter(hands.values()))[0].wait_for_timeout(20)
            continue
        for page, _ in hands.values():
            caught_up(page, step)
        if until(state):
            return state
        seat = state.to_act[0]
        page, press = hands[seat]
        expect(page.locator("body.my-turn, #curtain[open]").first).to_be_attached()
        if page.locator("#curtain[open]").count():
            press(page.get_by_role("button", name=f"I am Player {seat + 1}"))
            expect(page.locator("body.my-turn")).to_be_attached()
        caught_up(page, step + take(page, bot.choose(state, seat), press))


def in_phase(phase, round=1):
    return lambda state: (seen := state.view(None))["phase"] == phase and seen["round"] >= round


@pytest.mark.encore
def test_a_whole_game_by_mouse_against_five_bots(visit, server):
    game = startable.load(GAME, players=6)
    page = visit()
    set_table(page, ["human", "normal", *["random"] * 4], GAME)
    hands = {0: (page, by_mouse)}
    for phase in ("load", "travel"):
        play_by_hand(server, game, hands, until=lambda state, phase=phase: in_phase(phase, 3)(state))
        assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    assert_accessible(page)

    page.locator(".rival.seat-1 > button").click()
    expect(page.locator("#sheet-1 .blueprint")).to_be_visible()
    page.keyboard.press("Escape")

    result = play_by_hand(server, game, hands).result
    assert result.scores[0] > 0
    expect(page.locator(".ledger .sum")).to_have_text(str(result.scores[0]))
    expect(page.locator(".end li").first.locator(f".seat-{result.winners[0]}")).to_be_visible()


def test_a_whole_solo_game_on_a_phone_ends_in_a_verdict(visit, server):
    game = startable.load(GAME, players=1, map="sieve")
    page = visit(device=PHONE)
    set_table(page, ["human"], GAME, options={"map": "sieve"})
    assert square(page, "1a").bounding_box()["width"] >= 40
    assert_accessible(page)
    score = play_by_hand(server, game, {0: (page, by_touch)}).result.scores[0]
    expect(page.locator(".end")).to_contain_text(f"{score} points is verdict")
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_painting_taking_back_loading_and_flying_a_whole_route(visit, server):
    game = startable.load(GAME, players=1, map="cakewalk")
    page = visit()
    set_table(page, ["human"], GAME, options={"map": "cakewalk"})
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
    caught_up(page, 7)

    for name in ("Finish building", "Do it anyway", "Launch at speed 6", "Do it anyway", "Half each", "Depart"):
        page.get_by_role("button", name=name).click()
    expect(page.locator("#headline")).to_contain_text("Round 2: click a hex")
    far = page.locator('[data-hex="j15"]')
    far.hover()
    expect(page.locator("#tip")).to_contain_text("Fly 6 hexes.\nNo impacts.")
    assert len(page.locator("#preview polyline").get_attribute("points").split()) == 7
    far.click()
    expect(page.locator("#headline")).to_contain_text("You have 1 boost left")
    sheet = stored(server, game)[1].view(0)["sheets"][0]
    assert (sheet["hex"], sheet["ship"]["3e"]["kind"]) == ("j15", "reactor")


def test_two_players_at_one_screen_by_keyboard_see_nothing_of_each_others_building(visit, server):
    game = startable.load(GAME)
    page = visit()
    set_table(page, ["human", "human"], GAME)
    hands = dict.fromkeys((0, 1), (page, by_keys))
    state = play_by_hand(server, game, hands, until=lambda state: state.to_act == [1])
    assert len(state.view(0)["sheets"][0]["ship"]) == 10
    by_keys(page.get_by_role("button", name="I am Player 2"))
    expect(page.locator("body.my-turn")).to_be_attached()
    rival = page.locator(".rival.seat-0 > button > svg rect")
    expect(rival).to_have_count(1)  # only the background
    assert "builds" not in page.locator("#log").inner_text()

    play_by_hand(server, game, hands, until=in_phase("launch"))
    expect(page.locator("#log li", has_text="builds")).to_have_count(2)
